"""The stage cache: results as JSON or bytes, named by the hash of everything they were made from."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from corpus_forge.store.atomic import write_atomically
from corpus_forge.store.hashes import hash_value


@dataclass
class Cache:
    """With no folder nothing is kept. `ran` lists the stages that had to be computed."""

    folder: Path | None = None
    ran: list[str] = field(default_factory=list)

    def get(self, stage: str, key: object) -> Any:
        """The stored result, or None. Tuples come back as lists."""
        try:
            return json.loads(self.get_bytes(stage, key, ".json"))
        except ValueError:
            return None

    def put(self, stage: str, key: object, result: object) -> None:
        self.put_bytes(stage, key, json.dumps(result, ensure_ascii=False).encode() if self.folder else b"", ".json")

    def get_bytes(self, stage: str, key: object, suffix: str = "") -> bytes:
        """Empty if nothing is stored."""
        try:
            return (self.folder / stage / f"{hash_value(key)}{suffix}").read_bytes() if self.folder else b""
        except FileNotFoundError:
            return b""

    def put_bytes(self, stage: str, key: object, result: bytes, suffix: str = "") -> None:
        if stage not in self.ran:
            self.ran.append(stage)
        if self.folder is not None:
            write_atomically(self.folder / stage / f"{hash_value(key)}{suffix}", result)

    def keep_only(self, stage: str, keys: Iterable[object]) -> None:
        """For a stage whose results are too large to pile up."""
        wanted = set(map(hash_value, keys))
        for file in (self.folder / stage).glob("*") if self.folder else ():
            if file.stem not in wanted:
                file.unlink()
