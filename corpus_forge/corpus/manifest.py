"""The manifest: what a folder was built from, and the hashes of what it holds."""

import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

from corpus_forge import __version__
from corpus_forge.errors import InputError
from corpus_forge.store.hashes import hash_file

FORMAT = 1
MANIFEST, VERDICT, REPORT = "manifest.json", "validation.json", "report.html"
SIDES = ("ottoman", "old", "modern")
SPLITS = ("train", "valid", "test")

Manifest = dict[str, Any]

_LIBRARIES_THAT_SHAPE_OUTPUT = ("polars", "numpy", "rapidfuzz", "wordfreq")


def find_manifest(folder: Path) -> Manifest | None:
    """None if there is none, or if the file of that name is another program's."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if "corpus-forge" not in manifest["versions"] or not {"format", "key", "outputs"} <= set(manifest):
            return None
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
        return None
    if manifest["format"] != FORMAT:
        raise InputError(
            f"{folder}: has format {manifest['format']}, and this version reads {FORMAT}; upgrade corpus-forge"
        )
    return dict(manifest)


def read_manifest(folder: Path) -> Manifest:
    manifest = find_manifest(folder)
    if manifest is None:
        raise InputError(f"{folder}: not a finished corpus (no readable {MANIFEST}); run corpus-forge build")
    return manifest


def changed_outputs(folder: Path, manifest: Manifest) -> list[str]:
    """The files that are missing, or are not as they were written."""
    outputs = manifest["outputs"].items()
    return [name for name, digest in outputs if not (folder / name).is_file() or hash_file(folder / name) != digest]


def versions() -> dict[str, str]:
    return {"corpus-forge": __version__, **{name: version(name) for name in _LIBRARIES_THAT_SHAPE_OUTPUT}}
