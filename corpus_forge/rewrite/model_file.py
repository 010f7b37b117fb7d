"""A model on disk: a zip of numpy arrays and one JSON document, with its kind and format version."""

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_forge.errors import InputError
from corpus_forge.store.atomic import replacing

FORMAT = 1

Arrays = Mapping[str, NDArray[Any]]

_DOCUMENT = "corpus-forge.json"
_LARGEST_CONTENT = 2_000_000_000


def check_replaceable(path: Path, kind: str) -> None:
    """Only a model of the same kind is ever overwritten."""
    if path.exists() and (path.is_dir() or path.stat().st_size):
        try:
            with reading_model(path, kind):
                pass
        except InputError as error:
            raise InputError(f"{path}: exists, and is not a {kind} model; choose another name") from error


def write_model(path: Path, kind: str, document: Mapping[str, Any], arrays: Arrays) -> None:
    check_replaceable(path, kind)
    with replacing(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        text = json.dumps({"kind": kind, "format": FORMAT, **document}, ensure_ascii=False, separators=(",", ":"))
        archive.writestr(zipfile.ZipInfo(_DOCUMENT), text, zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as stream:  # Stored, so that it loads at once.
                np.save(stream, array, allow_pickle=False)


@contextmanager
def reading_model(path: Path, kind: str) -> Iterator[tuple[dict[str, Any], Arrays]]:
    """Whatever the block finds missing or misshapen is reported as a damaged file."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _LARGEST_CONTENT:
                raise InputError(f"{path}: holds more than {_LARGEST_CONTENT // 10**9} GB, which no model does")
            document = json.loads(archive.read(_DOCUMENT))
            if document["kind"] != kind:
                raise InputError(f"{path}: is a {document['kind']} model, not a {kind} model")
            if document["format"] != FORMAT:
                raise InputError(f"{path}: has format {document['format']}, and this version reads {FORMAT}")
            names = [name for name in archive.namelist() if name.endswith(".npy")]
            yield document, {name[:-4]: np.load(archive.open(name), allow_pickle=False) for name in names}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, IsADirectoryError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"{path}: not a {kind} model, or damaged") from error
