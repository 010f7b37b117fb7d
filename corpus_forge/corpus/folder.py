"""The output folder: whose it is, and how a run's files replace the last run's without ever looking half done."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpus_forge.corpus.manifest import FORMAT, MANIFEST, REPORT, VERDICT, changed_outputs, find_manifest
from corpus_forge.errors import InputError
from corpus_forge.store.atomic import PARTIAL, write_atomically
from corpus_forge.store.cache import Cache
from corpus_forge.store.hashes import hash_file
from corpus_forge.text.files import files_under

_CACHE = ".cache"
_LOCK = "corpus-forge.lock"
_JOURNAL = "corpus-forge.written.json"


@dataclass
class OutputFolder:
    """A run writes its files under `staging`, by their final names, and then calls `publish`."""

    path: Path
    cache: Cache

    @property
    def staging(self) -> Path:
        return self.path / _CACHE / "staging"

    def holds(self, key: str) -> bool:
        """Whether a run with this key has finished here, and its files are as it left them."""
        manifest = find_manifest(self.path)
        return manifest is not None and manifest["key"] == key and not changed_outputs(self.path, manifest)

    def publish(self, key: str, description: dict[str, Any]) -> list[str]:
        """Moves the staged files in and writes the manifest. Returns a message for each edited file set aside."""
        staged = {file.relative_to(self.staging).as_posix(): hash_file(file) for file in files_under(self.staging)}
        written = self._written()
        if foreign := [name for name in staged if name not in written and (self.path / name).exists()]:
            raise InputError(f"{self.path / foreign[0]}: not written by corpus-forge, so it is not replaced; move it")
        known = {name: [*written.get(name, []), staged.get(name, "")] for name in (*written, *staged)}
        write_atomically(self.path / _CACHE / _JOURNAL, json.dumps(known))
        for name in (VERDICT, REPORT, MANIFEST):
            (self.path / name).unlink(missing_ok=True)
        messages = [self._set_aside(name) for name in written if self._is_edited(name, known[name])]
        for name in written.keys() - staged.keys():
            self._remove(name)
        for name in staged:
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.staging / name).replace(self.path / name)
        manifest = {"format": FORMAT, "key": key, **description, "outputs": staged}
        write_atomically(self.path / MANIFEST, json.dumps(manifest, ensure_ascii=False, indent=1) + "\n")
        (self.path / _CACHE / _JOURNAL).unlink()
        return messages

    def _written(self) -> dict[str, list[str]]:
        """The hashes that our own files may have: the journal has them while the manifest is being replaced."""
        journal = self.path / _CACHE / _JOURNAL
        manifest = find_manifest(self.path)
        if manifest is None and journal.exists():
            written = dict(json.loads(journal.read_bytes()))
        else:
            written = {name: [digest] for name, digest in (manifest["outputs"] if manifest else {}).items()}
        return {name: digests for name, digests in written.items() if _is_inside(name)}

    def _is_edited(self, name: str, digests: list[str]) -> bool:
        return (self.path / name).is_file() and hash_file(self.path / name) not in digests

    def _set_aside(self, name: str) -> str:
        kept = self.path / "edited" / hash_file(self.path / name)[:8] / name
        kept.parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).replace(kept)
        return f"{self.path / name} had been edited; your version is now {kept}"

    def _remove(self, name: str) -> None:
        file = self.path / name
        file.unlink(missing_ok=True)
        if file.parent != self.path and file.parent.is_dir() and not any(file.parent.iterdir()):
            file.parent.rmdir()


@contextmanager
def open_output(path: Path) -> Iterator[OutputFolder]:
    """A new or empty folder, or one of ours, for one run at a time."""
    from filelock import FileLock, Timeout

    if path.exists() and not path.is_dir():
        raise InputError(f"{path}: is a file; the output must be a folder")
    cache = path / _CACHE
    if path.exists() and not (cache / _LOCK).exists() and not find_manifest(path) and (others := files_under(path)):
        raise InputError(
            f"{path}: holds files that corpus-forge did not write, such as {others[0].name}; use a new folder"
        )
    is_new = not path.exists()
    cache.mkdir(parents=True, exist_ok=True)
    (cache / _LOCK).touch()
    folder = OutputFolder(path, Cache(cache))
    lock = FileLock(cache / "running.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"{path}: another run is writing to this folder") from error
    try:
        shutil.rmtree(folder.staging, ignore_errors=True)
        for partial in [*path.glob(f".*{PARTIAL}"), *cache.rglob(f".*{PARTIAL}")]:
            partial.unlink()
        folder.staging.mkdir()
        yield folder
    finally:
        shutil.rmtree(folder.staging, ignore_errors=True)
        lock.release()
        if is_new and not any(entry.is_dir() for entry in cache.iterdir()) and not files_under(path):
            shutil.rmtree(path)  # Bad input stopped the run before it had anything to keep.


def _is_inside(name: str) -> bool:
    return not Path(name).is_absolute() and ".." not in Path(name).parts
