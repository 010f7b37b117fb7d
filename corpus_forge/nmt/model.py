"""A model's folder: the record of its training, and what it needs to read and write text."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from corpus_forge.corpus.manifest import Manifest
from corpus_forge.errors import InputError
from corpus_forge.nmt.settings import Preset, preset_name, sides_of
from corpus_forge.store.atomic import write_atomically
from corpus_forge.store.hashes import hash_value

RECORD = "model.json"


class Checkpoint(BaseModel):
    """`member` counts the models of an ensemble; `seconds` is that member's training time so far."""

    member: int
    step: int
    epoch: float
    seconds: float
    bleu: float

    @property
    def file(self) -> str:
        return f"checkpoints/{self.member}_step_{self.step}.pt"


class Model(BaseModel):
    """`bleu`, on the valid split, is None until training has finished."""

    format: Literal[1] = 1
    task: str
    preset: Preset
    corpus: str
    extra_data: str
    steps: int = 0
    checkpoints: list[Checkpoint] = []
    bleu: float | None = None
    alphabet: str = ""
    converted_numbers: list[str] = []
    cutting: dict[str, float] = {}
    forms: dict[str, str] = {}

    @property
    def weights(self) -> list[str]:
        return [f"model-{member}.pt" for member in range(1, self.preset.ensemble + 1)]

    def save(self, folder: Path) -> None:
        write_atomically(folder / RECORD, self.model_dump_json(indent=1) + "\n")


def corpus_key(manifest: Manifest, task: str) -> str:
    """Changes when the text that a task trains and is tuned on does."""
    names = [f"parallel/{split}.{side}" for split in ("train", "valid") for side in sides_of(task)]
    return hash_value([manifest["outputs"].get(name) for name in names])


def model_folder(corpus: Path, task: str, preset: str | Path) -> Path:
    return corpus / "models" / f"{task}.{preset_name(preset)}"


def read_model(folder: Path) -> Model:
    try:
        return Model.model_validate_json((folder / RECORD).read_bytes())
    except ValidationError as error:
        raise InputError(f"{folder / RECORD}: damaged, or not in a format that this version reads") from error


def finished_models(corpus: Path, task: str, preset: str | Path | None = None) -> list[tuple[Path, Model]]:
    """The best by validation score first."""
    sides_of(task)
    folders = [model_folder(corpus, task, preset)] if preset else sorted((corpus / "models").glob(f"{task}.*"))
    models = [(folder, read_model(folder)) for folder in folders if (folder / RECORD).is_file()]
    return sorted((found for found in models if found[1].bleu is not None), key=lambda found: -(found[1].bleu or 0))
