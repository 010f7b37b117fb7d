"""Rules as expectations, run by great_expectations on one batch of rows. This module is slow to import."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import great_expectations as gx
import polars as pl
from great_expectations.data_context.data_context.context_factory import project_manager
from great_expectations.data_context.data_context.ephemeral_data_context import EphemeralDataContext
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)
from great_expectations.exceptions.exceptions import DataContextRequiredError, GreatExpectationsError
from great_expectations.expectations import expectation as kinds
from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

from corpus_forge.errors import InputError
from corpus_forge.validate.suites import Rule

_ROW_BY_ROW = (kinds.ColumnMapExpectation, kinds.ColumnPairMapExpectation, kinds.MulticolumnMapExpectation)
_COMPARES_ROWS = re.compile("unique$|increasing|decreasing|z_scores")


def evaluate(rules: Sequence[Rule], rows: pl.DataFrame, examples: int) -> list[dict[str, Any]]:
    """Each rule's result, with its `success`. With no rows there are none, but a malformed rule is still refused."""
    expectations = [_expectation(rule) for rule in rules]
    if rows.is_empty():
        return []
    context, batches = _context()
    with _current(context):
        suite = gx.ExpectationSuite("rules")
        # Set directly, as the suite would drop a rule that differs from another in its severity alone.
        suite.expectations = expectations
        detail = {"result_format": "SUMMARY", "partial_unexpected_count": examples}
        results = batches.get_batch({"dataframe": rows.to_pandas()}).validate(suite, result_format=detail).results
    by_name = {outcome.expectation_config.meta["rule"]: outcome for outcome in results}
    for rule in rules:
        if cause := _exception(by_name[rule.name].exception_info):
            raise InputError(f"{rule.label} cannot be run: {cause}")
    return [by_name[rule.name].result | {"success": by_name[rule.name].success} for rule in rules]


@cache
def _context() -> tuple[Any, Any]:
    """It lives in memory: no project folder, no data docs, no analytics."""
    config = DataContextConfig(
        store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        progress_bars=ProgressBarsConfig(globally=False),
        analytics_enabled=False,
    )
    context = EphemeralDataContext(config)
    asset = context.data_sources.add_pandas("corpus").add_dataframe_asset("table")
    return context, asset.add_batch_definition_whole_dataframe("rows")


@contextmanager
def _current(context: Any) -> Iterator[None]:
    """great_expectations works in one global context, and a notebook may have set its own."""
    try:
        before = project_manager.get_current_project()
    except DataContextRequiredError:
        before = None
    project_manager.set_project(context)
    try:
        yield
    finally:
        project_manager.set_project(before)


def _expectation(rule: Rule) -> Any:
    # pandas would evaluate such a condition as Python, and a corpus from a stranger brings its suites along.
    if rule.kwargs.get("row_condition") is not None:
        raise InputError(f"{rule.label} has a row_condition, which is not supported")
    try:
        expectation = ExpectationConfiguration(rule.type, dict(rule.kwargs), meta={"rule": rule.name}).to_domain_obj()
    except (GreatExpectationsError, ValueError, TypeError) as error:
        raise InputError(f"{rule.label} is not a valid expectation: {' '.join(str(error).split())}") from error
    if rule.table == "mono" and (not isinstance(expectation, _ROW_BY_ROW) or _COMPARES_ROWS.search(rule.type)):
        raise InputError(f"{rule.label} needs all rows at once, and mono is read in batches; use a rule on each row")
    return expectation


def _exception(info: dict[str, Any]) -> str | None:
    for entry in [info] if "raised_exception" in info else info.values():
        if entry["raised_exception"]:
            return " ".join(str(entry["exception_message"]).split())
    return None
