"""The user's suites and lexicons, remembered so that a later validation judges as the build's did."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corpus_forge.corpus.manifest import Manifest
from corpus_forge.errors import InputError
from corpus_forge.store.atomic import write_atomically
from corpus_forge.store.hashes import hash_file
from corpus_forge.validate.suites import Suite, read_suites
from corpus_forge.validate.verdict import input_files, stored_verdict

_COPIES = ".cache/validate"


class Lexicon(NamedTuple):
    """A user's tables. `difference` says how they differ from those that the corpus was built with."""

    lexicons: Sequence[Path]
    suffixes: Sequence[Path]
    difference: str | None


def own_suites(folder: Path, manifest: Manifest, given: Sequence[Path]) -> list[Suite]:
    """The build's, with those given laid over them. One that is given takes the place of the build's of its name."""
    suites = read_suites(given)
    _keep(folder, manifest, "suites", given)
    replaced = {*(suite["file"] for suite in suites), *(suite["hash"] for suite in suites)}
    verdict = stored_verdict(folder)
    of_build: list[Suite] = []
    known = [*(verdict.suites if verdict else ()), *read_suites(_recall(folder, manifest, "suites"))]
    for name, digest in input_files(manifest, "suites"):
        if replaced.isdisjoint((name, digest)):
            found = {suite["line"]: suite for suite in known if suite["hash"] == digest}
            if not found:
                raise InputError(f"{folder}: was built with the suite {name}, which it no longer holds; add --suite")
            of_build += found.values()
    return of_build + suites


def own_lexicon(folder: Path, manifest: Manifest, lexicons: Sequence[Path], suffixes: Sequence[Path]) -> Lexicon:
    """Those given; or else the build's."""
    tables, differences = [], []
    for kind, given in (("lexicons", lexicons), ("suffixes", suffixes)):
        found = given or _recall(folder, manifest, kind)
        others = _keep(folder, manifest, kind, given)
        used = {hash_file(path) for path in found}
        lost = [name for name, digest in input_files(manifest, kind) if digest not in used]
        differences += [*(f"with {name}" for name in lost), *(f"without {path.name}" for path in others)]
        tables.append(found)
    return Lexicon(tables[0], tables[1], f"built {' and '.join(differences)}" if differences else None)


def _copy(folder: Path, name: str, digest: str) -> Path:
    return folder / _COPIES / Path(digest).name[:16] / Path(name).name


def _keep(folder: Path, manifest: Manifest, kind: str, given: Sequence[Path]) -> list[Path]:
    """Copies the files that the build used, and returns the others."""
    names = {digest: name for name, digest in input_files(manifest, kind)}
    digests = {path: hash_file(path) for path in given}
    for path, digest in digests.items():
        if digest in names:
            write_atomically(_copy(folder, names[digest], digest), path.read_bytes())
    return [path for path, digest in digests.items() if digest not in names]


def _recall(folder: Path, manifest: Manifest, kind: str) -> list[Path]:
    copies = {_copy(folder, name, digest): digest for name, digest in input_files(manifest, kind)}
    return [path for path, digest in copies.items() if path.is_file() and hash_file(path) == digest]
