"""The stage cache: results as JSON, named by the hash of everything they were made from."""

import json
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
        if self.folder is None:
            return None
        try:
            return json.loads((self.folder / stage / f"{hash_value(key)}.json").read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def put(self, stage: str, key: object, result: object) -> None:
        if stage not in self.ran:
            self.ran.append(stage)
        if self.folder is not None:
            write_atomically(self.folder / stage / f"{hash_value(key)}.json", json.dumps(result, ensure_ascii=False))
