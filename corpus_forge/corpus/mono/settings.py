"""What a user may choose about the monolingual corpus, apart from its filters."""

from dataclasses import dataclass


@dataclass(frozen=True)
class MonoSettings:
    """`field` holds the text in JSONL and Parquet. `text` also writes plain text beside the shards."""

    field: str = "text"
    near_duplicates: bool = False
    text: bool = False
