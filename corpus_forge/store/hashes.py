"""Content hashes of values, files and our own code."""

import hashlib
import json
from functools import cache
from pathlib import Path

from corpus_forge.text.files import files_under, shipped, source_name

_PACKAGE = Path(__file__).parent.parent


def hash_value(*parts: object) -> str:
    """SHA-256 of values that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def hash_code(*names: str) -> str:
    """The version of the named folders or files of the package, such as `align` or `ocr/layout.py`."""
    paths = [_PACKAGE / name for name in names]
    sources = [source for path in paths for source in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
    return hash_value([hash_file(source) for source in sources])


def hash_input(path: Path) -> dict[str, str]:
    """The hash of a file, or of each file in a folder, by the name that places in it are given."""
    return {source_name(file, path): hash_file(file) for file in files_under(path)}


def hash_tables(*patterns: str) -> str:
    """The version of the shipped files in `lexicons` that match."""
    return hash_value([hash_file(path) for pattern in patterns for path in sorted(shipped("lexicons").glob(pattern))])
