"""Runs rules over tables with great_expectations, a batch of rows at a time."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import great_expectations as gx
import polars as pl
from great_expectations.data_context.data_context.context_factory import project_manager
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)
from great_expectations.expectations import expectation as kinds
from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

from corpus_forge.corpus.manifest import SIDES
from corpus_forge.errors import InputError
from corpus_forge.validate.suites import Rule
from corpus_forge.validate.verdict import Finding, row_place

_EXAMPLES = 10
_LONGEST_TEXT = 600
_ROW_BY_ROW = (kinds.ColumnMapExpectation, kinds.ColumnPairMapExpectation, kinds.MulticolumnMapExpectation)
_COMPARES_ROWS = re.compile("unique$|increasing|decreasing|z_scores")


@dataclass
class _Tally:
    """A rule about single rows is decided on the sums of all batches, so `mostly` means the whole table."""

    rule: Rule
    expectation: Any
    ran: bool = False
    whole_failed: bool = False
    count: int = 0
    checked: int = 0
    examples: list[dict[str, Any]] = field(default_factory=list)

    def add(self, outcome: Any, batch: pl.DataFrame) -> None:
        result, self.ran = outcome.result, True
        if "unexpected_count" not in result:
            self.whole_failed, self.checked = not outcome.success, 1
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
        if self.whole_failed or (self.count > rule.forgiven and met < getattr(self.expectation, "mostly", 1)):
            return Finding(*about, rule.outcome, self.count, self.checked, self.examples)
        return Finding(*about, "passed", self.count, self.checked)


class Judge:
    """Its context lives in memory: no project folder, no data docs, no analytics."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._tallies = [_Tally(rule, _expectation(rule)) for rule in rules]
        config = DataContextConfig(
            store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
            progress_bars=ProgressBarsConfig(globally=False),
            analytics_enabled=False,
        )
        self._context = gx.data_context.EphemeralDataContext(config)
        asset = self._context.data_sources.add_pandas("corpus").add_dataframe_asset("table")
        self._batches = asset.add_batch_definition_whole_dataframe("rows")

    def check(self, table: str, batches: Iterable[pl.DataFrame]) -> None:
        for batch in batches:
            tallies = [tally for tally in self._tallies if tally.rule.table == table and _applies(tally.rule, batch)]
            if tallies and len(batch):
                with _current(self._context):
                    self._check(tallies, batch)

    def findings(self) -> list[Finding]:
        return [tally.finding() for tally in self._tallies]

    def _check(self, tallies: list[_Tally], batch: pl.DataFrame) -> None:
        named = set(re.findall(r"\w+", json.dumps([tally.rule.kwargs for tally in tallies])))
        needs_all = any(not _columns(tally.rule) for tally in tallies)
        frame = batch.select(name for name in batch.columns if needs_all or name in named).to_pandas()
        by_name = {tally.rule.name: tally for tally in tallies}
        suite = gx.ExpectationSuite("rules")
        # Set directly, as the suite would drop a rule that differs from another in its severity alone.
        suite.expectations = [tally.expectation for tally in tallies]
        detail = {"result_format": "SUMMARY", "partial_unexpected_count": _EXAMPLES}
        for outcome in self._batches.get_batch({"dataframe": frame}).validate(suite, result_format=detail).results:
            tally = by_name.pop(outcome.expectation_config.meta["rule"])
            if cause := _exception(outcome.exception_info):
                raise InputError(f"{_named(tally.rule)} cannot be run: {cause}")
            tally.add(outcome, batch)
        assert not by_name, f"great_expectations left out {list(by_name)}"


@contextmanager
def _current(context: Any) -> Iterator[None]:
    """great_expectations works in one global context, and a notebook may have set its own."""
    try:
        before = project_manager.get_current_project()
    except gx.exceptions.DataContextRequiredError:
        before = None
    project_manager.set_project(context)
    try:
        yield
    finally:
        project_manager.set_project(before)


def _expectation(rule: Rule) -> Any:
    # pandas would evaluate such a condition as Python, and a corpus from a stranger brings its suites along.
    if rule.kwargs.get("row_condition") is not None:
        raise InputError(f"{_named(rule)} has a row_condition, which is not supported")
    try:
        expectation = ExpectationConfiguration(rule.type, dict(rule.kwargs), meta={"rule": rule.name}).to_domain_obj()
    except (gx.exceptions.GreatExpectationsError, ValueError, TypeError) as error:
        raise InputError(f"{_named(rule)} is not a valid expectation: {' '.join(str(error).split())}") from error
    if rule.table == "mono" and (not isinstance(expectation, _ROW_BY_ROW) or _COMPARES_ROWS.search(rule.type)):
        raise InputError(f"{_named(rule)} needs all rows at once, and mono is read in batches; use a rule on each row")
    return expectation


def _columns(rule: Rule) -> list[str]:
    single = [rule.kwargs[key] for key in ("column", "column_A", "column_B") if key in rule.kwargs]
    return single if rule.type.startswith("expect_table") else [*single, *rule.kwargs.get("column_list", ())]


def _applies(rule: Rule, batch: pl.DataFrame) -> bool:
    """A shipped rule waits for a corpus that has its column. A user's own may be misspelled."""
    absent = [name for name in _columns(rule) if name not in batch.columns]
    if absent and not rule.is_shipped:
        raise InputError(f"{_named(rule)} names the column {absent[0]}; {rule.table} has {', '.join(batch.columns)}")
    return not absent


def _named(rule: Rule) -> str:
    return f"{rule.place or 'the shipped suites'}: the rule {rule.name}"


def _exception(info: dict[str, Any]) -> str | None:
    for entry in [info] if "raised_exception" in info else info.values():
        if entry["raised_exception"]:
            return " ".join(str(entry["exception_message"]).split())
    return None


def _example(row: dict[str, Any], columns: Sequence[str]) -> dict[str, Any]:
    texts = {side: (row[side] or "")[:_LONGEST_TEXT] for side in (*SIDES, "latin") if side in row}
    values = [(name, row[name]) for name in columns if name not in texts]
    shown = [value if isinstance(value, str) else f"{name} is {_shown(value)}" for name, value in values]
    return {"place": row_place(row), "value": ", ".join(shown)[:_LONGEST_TEXT], "texts": texts}


def _shown(value: object) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return "missing"
    return (f"{value:.3g}" if isinstance(value, float) else str(value))[:_LONGEST_TEXT]
