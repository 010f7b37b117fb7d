"""The user's suites and lexicons, remembered so that a later validation judges as the build's did."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corpus_forge.corpus.manifest import Manifest
from corpus_forge.errors import InputError
from corpus_forge.store.atomic import write_atomically
from corpus_forge.store.hashes import hash_file
from corpus_forge.validate.suites import Suite, read_suites
from corpus_forge.validate.verdict import stored_verdict

_COPIES = ".cache/validate"


class Lexicon(NamedTuple):
    """A user's tables. `difference` says how they differ from those that the corpus was built with."""

    lexicons: Sequence[Path]
    suffixes: Sequence[Path]
    difference: str | None


def own_suites(folder: Path, manifest: Manifest, given: Sequence[Path]) -> list[Suite]:
    """Those given; or else those of the last verdict; or else the build's."""
    if given:
        _keep(folder, manifest, "suites", given)
        return read_suites(given)
    if verdict := stored_verdict(folder):
        return verdict.suites
    found, lost = _recall(folder, manifest, "suites")
    if lost:
        raise InputError(f"{folder}: was built with the suite {lost[0]}; give it with --suite, or use --shipped-only")
    return read_suites(found)


def own_lexicon(folder: Path, manifest: Manifest, lexicons: Sequence[Path], suffixes: Sequence[Path]) -> Lexicon:
    """Those given; or else the build's."""
    tables, differences = [], []
    for kind, given in (("lexicons", lexicons), ("suffixes", suffixes)):
        found = given or _recall(folder, manifest, kind)[0]
        others = _keep(folder, manifest, kind, given)
        used = {hash_file(path) for path in found}
        lost = [name for name, digest in _of_build(manifest, kind) if digest not in used]
        differences += [*(f"with {name}" for name in lost), *(f"without {path.name}" for path in others)]
        tables.append(found)
    return Lexicon(tables[0], tables[1], f"built {' and '.join(differences)}" if differences else None)


def _of_build(manifest: Manifest, kind: str) -> list[tuple[str, str]]:
    return [file for given in manifest["inputs"].get(kind, ()) for file in given.items()]


def _copy(folder: Path, name: str, digest: str) -> Path:
    return folder / _COPIES / Path(digest).name[:16] / Path(name).name


def _keep(folder: Path, manifest: Manifest, kind: str, given: Sequence[Path]) -> list[Path]:
    """Copies the files that the build used, and returns the others."""
    names = {digest: name for name, digest in _of_build(manifest, kind)}
    digests = {path: hash_file(path) for path in given}
    for path, digest in digests.items():
        if digest in names:
            write_atomically(_copy(folder, names[digest], digest), path.read_bytes())
    return [path for path, digest in digests.items() if digest not in names]


def _recall(folder: Path, manifest: Manifest, kind: str) -> tuple[list[Path], list[str]]:
    """The copies that are there, and the names of those that are not."""
    copies = {_copy(folder, name, digest): digest for name, digest in _of_build(manifest, kind)}
    found = [path for path, digest in copies.items() if path.is_file() and hash_file(path) == digest]
    return found, [path.name for path in copies if path not in found]
