"""The data card of a Hugging Face folder, made from the manifest."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

import jinja2
import polars as pl
import yaml

from corpus_forge.corpus.manifest import Manifest

HUB_SPLITS = {"train": "train", "valid": "validation", "test": "test"}

_MOST_SOURCES = 20
_BREAKS_A_CELL = re.compile(r"[`|\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def data_card(manifest: Manifest, validation: str, files: Mapping[str, Mapping[str, str]], pairs: pl.DataFrame) -> str:
    """`files` has the path of each split of each configuration; `pairs` are those exported, if any."""
    configurations = [
        {
            "config_name": name,
            "default": at == 0,
            "data_files": [{"split": HUB_SPLITS[split], "path": path} for split, path in splits.items()],
        }
        for at, (name, splits) in enumerate(files.items())
    ]
    metadata = {
        "language": ["ota", "tr"],
        "license": "unknown",
        "task_categories": ["translation"],
        "language_creators": ["found", "machine-generated"],
        "tags": ["ottoman-turkish", "corpus-forge"],
        "configs": configurations,
    }
    kinds = [*(("old", "modern") if "parallel" in files else ()), *(("mono",) if "mono" in files else ())]
    sources = {kind: [file for given in manifest["inputs"][kind] for file in given.items()] for kind in kinds}
    statistics = [
        row
        for row in manifest.get("statistics", ())
        if row["split"] in files.get("parallel", ()) and row["side"] in pairs.columns
    ]
    environment = jinja2.Environment(trim_blocks=True, keep_trailing_newline=True, undefined=jinja2.StrictUndefined)
    environment.filters["code"] = lambda text: f"`{_BREAKS_A_CELL.sub(' ', text)}`"
    return environment.from_string(Path(__file__).with_suffix(".md").read_text("utf-8")).render(
        metadata=yaml.safe_dump(metadata, sort_keys=False),
        manifest=manifest,
        configurations=files,
        columns=pairs.columns,
        statistics=[*statistics, *(manifest["mono"]["statistics"] if "mono" in files else ())],
        hub_splits=HUB_SPLITS,
        guessed=pairs["guessed"].mean() if "guessed" in pairs.columns else None,
        corrected=(pairs["ottoman_by"] == "review").sum() if "ottoman_by" in pairs.columns else 0,
        sources=sources,
        most_sources=_MOST_SOURCES,
        settings=[(name, json.dumps(values, ensure_ascii=False)) for name, values in manifest["settings"].items()],
        validation=validation,
    )
