"""Tasks, and presets: how the data is prepared, how long it is trained on, and OpenNMT's own options."""

import re
from pathlib import Path
from typing import Any, Literal, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from corpus_forge.errors import InputError
from corpus_forge.pipeline.schema import find_yaml, read_checked
from corpus_forge.text.files import shipped

TASKS = ("ottoman-old", "old-modern", "ottoman-modern")

_SET_BY_US = {
    *("data", "src_vocab", "tgt_vocab", "share_vocab", "src_vocab_size", "tgt_vocab_size", "save_model", "save_data"),
    *("train_from", "train_steps", "save_checkpoint_steps", "keep_checkpoint", "save_format", "seed", "config"),
    *("learning_rate", "src_embeddings", "tgt_embeddings", "gpu_ranks", "world_size", "log_file", "save_config"),
}
_RECKONED_WITH = ("batch_size", "hidden_size", "word_vec_size", "warmup_steps", "accum_count")


class Preset(BaseModel):
    """docs/nmt.md explains each key."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    base: str | None = None
    units: Literal["words", "subwords", "characters"] = "words"
    morphemes: bool = False
    vocabulary: int = Field(50_000, ge=200)
    window: int = Field(0, ge=0)
    passes: int = Field(1, ge=1, le=1000)
    respaced: float = Field(0, ge=0, le=1)
    lexicon: float = Field(0, ge=0, le=100)
    synthetic: float = Field(0, ge=0, le=100)
    augment: tuple[Literal["content-words", "reversed"], ...] = ()
    vectors: Literal["none", "frozen", "tuned"] = "none"
    epochs: int = Field(40, ge=1)
    steps: int | None = Field(None, ge=1)
    peak_rate: float = Field(0.001, gt=0)
    checkpoints: int = Field(10, ge=1)
    average: int = Field(1, ge=1)
    ensemble: int = Field(1, ge=1)
    beam: int = Field(5, ge=1, le=100)
    seed: int = Field(1, ge=1)
    opennmt: dict[str, Any] = {}

    @field_validator("opennmt")
    @classmethod
    def _typed(cls, options: dict[str, Any]) -> dict[str, Any]:
        if ours := sorted(_SET_BY_US & options.keys()):
            raise ValueError(f"{ours[0]} is set by corpus-forge, from the preset's own keys")
        options = {name: _typed(value) for name, value in options.items()}
        for name in _RECKONED_WITH:
            if not isinstance(value := options.get(name, 1), int) or value < 1:
                raise ValueError(f"{name} must be a whole number from 1 up")
        return options

    @model_validator(mode="after")
    def _vectors_need_words(self) -> Self:
        if self.vectors != "none" and (self.units != "words" or self.morphemes):
            raise ValueError("word vectors need `units: words` and no morphemes; set `vectors: none`")
        return self

    def changed(self, changes: dict[str, Any], where: object = "the preset") -> "Preset":
        """With other values. OpenNMT's options are laid over the present ones, key by key."""
        options = {**self.opennmt, **changes.get("opennmt", {})}
        try:
            return Preset.model_validate({**self.model_dump(), **changes, "opennmt": options, "base": None})
        except ValidationError as error:
            fault = error.errors()[0]
            cause = [*map(str, fault["loc"]), fault["msg"].removeprefix("Value error, ")]
            raise InputError(f"{where}: {': '.join(cause)}") from error


def _typed(value: Any) -> Any:
    """Our YAML reader leaves scalars as text."""
    if isinstance(value, list):
        return [_typed(item) for item in value]
    is_plain = isinstance(value, str) and re.fullmatch(r"(?i)-?\d+(\.\d+)?|true|false", value)
    return yaml.safe_load(value) if is_plain else value


def sides_of(task: str) -> tuple[str, str]:
    if task not in TASKS:
        raise InputError(f"{task}: not a task; choose {', '.join(TASKS)}")
    source, target = task.split("-")
    return source, target


def preset_name(name_or_file: str | Path) -> str:
    return Path(name_or_file).name.removesuffix(".yaml").removesuffix(".yml")


def load_preset(name_or_file: str | Path) -> Preset:
    """A shipped preset by its name, or a file. Its `base` names the shipped preset that it changes."""
    path = find_yaml(name_or_file, shipped("pipelines") / "nmt", "preset")
    preset = read_checked(path, Preset)
    if not preset.model_fields_set:
        raise InputError(f"{path}: sets nothing; start it with a line such as `base: cpu`")
    if preset.base is None:
        return preset
    names = sorted(file.stem for file in (shipped("pipelines") / "nmt").glob("*.yaml"))
    if preset.base not in names:
        raise InputError(f"{path}: base: {preset.base} is not a shipped preset; they are {', '.join(names)}")
    return load_preset(preset.base).changed(preset.model_dump(exclude_unset=True), path)
