"""Judges tables by rules, a batch of rows at a time, and sums the results into findings."""

import json
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from corpus_forge.corpus.manifest import SIDES
from corpus_forge.errors import InputError
from corpus_forge.validate.engine import evaluate
from corpus_forge.validate.suites import Rule
from corpus_forge.validate.verdict import Finding, row_place

_EXAMPLES = 10
_LONGEST_TEXT = 600


@dataclass
class _Tally:
    """A rule about single rows is decided on the sums of all batches, so `mostly` means the whole table."""

    rule: Rule
    ran: bool = False
    whole_failed: bool = False
    count: int = 0
    checked: int = 0
    examples: list[dict[str, Any]] = field(default_factory=list)

    def add(self, result: dict[str, Any], batch: pl.DataFrame) -> None:
        self.ran = True
        if "unexpected_count" not in result:
            self.whole_failed, self.checked = not result["success"], 1
            self.count = int(self.whole_failed)
            value = _shown(result.get("observed_value"))
            self.examples = [{"place": "", "value": f"observed {value}", "texts": {}}]
            return
        self.count += result["unexpected_count"]
        self.checked += result["element_count"] - (result.get("missing_count") or 0)
        rows = (result.get("partial_unexpected_index_list") or [])[: _EXAMPLES - len(self.examples)]
        self.examples += [_example(batch.row(at, named=True), _columns(self.rule)) for at in rows]

    def finding(self) -> Finding:
        rule = self.rule
        about = rule.name, rule.table, rule.description, rule.fix
        if not self.ran:
            return Finding(*about)
        met = (self.checked - self.count) / max(self.checked, 1)
        if self.whole_failed or (self.count > rule.forgiven and met < float(rule.kwargs.get("mostly", 1))):
            return Finding(*about, rule.outcome, self.count, self.checked, self.examples)
        return Finding(*about, "passed", self.count, self.checked)


def judge(rules: Sequence[Rule], batches: Iterable[tuple[str, pl.DataFrame]]) -> list[Finding]:
    """Each batch comes with the name of its table."""
    if own := [rule for rule in rules if rule.place]:
        evaluate(own, pl.DataFrame(), _EXAMPLES)
    tallies = [_Tally(rule) for rule in rules]
    for table, batch in batches:
        due = [tally for tally in tallies if tally.rule.table == table and _applies(tally.rule, batch)]
        if due and len(batch):
            asked = [tally.rule for tally in due]
            for tally, result in zip(due, evaluate(asked, _needed(asked, batch), _EXAMPLES), strict=True):
                tally.add(result, batch)
    return [tally.finding() for tally in tallies]


def _needed(rules: Sequence[Rule], batch: pl.DataFrame) -> pl.DataFrame:
    if not all(map(_columns, rules)):
        return batch
    named = set(re.findall(r"\w+", json.dumps([rule.kwargs for rule in rules])))
    return batch.select(name for name in batch.columns if name in named)


def _columns(rule: Rule) -> list[str]:
    single = [rule.kwargs[key] for key in ("column", "column_A", "column_B") if key in rule.kwargs]
    return single if rule.type.startswith("expect_table") else [*single, *rule.kwargs.get("column_list", ())]


def _applies(rule: Rule, batch: pl.DataFrame) -> bool:
    """A shipped rule waits for a corpus that has its column. A user's own may be misspelled."""
    absent = [name for name in _columns(rule) if name not in batch.columns]
    if absent and not rule.is_shipped:
        raise InputError(f"{rule.label} names the column {absent[0]}; {rule.table} has {', '.join(batch.columns)}")
    return not absent


def _example(row: dict[str, Any], columns: Sequence[str]) -> dict[str, Any]:
    texts = {side: (row[side] or "")[:_LONGEST_TEXT] for side in (*SIDES, "latin") if side in row}
    values = [(name, row[name]) for name in columns if name not in texts]
    shown = [value if isinstance(value, str) else f"{name} is {_shown(value)}" for name, value in values]
    return {"place": row_place(row), "value": ", ".join(shown)[:_LONGEST_TEXT], "texts": texts}


def _shown(value: object) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return "missing"
    return (f"{value:.3g}" if isinstance(value, float) else str(value))[:_LONGEST_TEXT]
