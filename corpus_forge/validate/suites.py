"""Suite files: the shipped rules, with a user's laid over them by name."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from corpus_forge.errors import InputError
from corpus_forge.store.hashes import hash_file
from corpus_forge.text.files import read_text, shipped, source_name

TABLES = ("files", "corpus", "pairs", "mono")

Suite = dict[str, Any]

_OUTCOMES = {"critical": "error", "error": "error", "warning": "warning", "info": "warning", "off": "off"}
_KEYS = {"id": str, "type": str, "kwargs": dict, "severity": str, "description": str, "notes": str, "meta": dict}
_LARGEST_FILE = 1_000_000


class Rule(NamedTuple):
    """One expectation. `outcome` is what breaking it counts as; `place` is empty unless a user wrote or changed it."""

    name: str
    table: str
    type: str
    kwargs: dict[str, Any]
    outcome: str
    description: str
    fix: str
    forgiven: int
    is_shipped: bool
    place: str

    @property
    def label(self) -> str:
        return f"{self.place or 'the shipped suites'}: the rule {self.name}"


def read_suites(paths: Iterable[Path]) -> list[Suite]:
    """As plain values that a verdict can keep. A YAML file may hold several suites, with `---` between them."""
    return [suite for path in paths for suite in _read(path)]


def rules_with(own: Sequence[Suite]) -> list[Rule]:
    """A rule that has a shipped rule's id changes only the keys, and the kwargs, that it gives."""
    ours = read_suites(sorted(shipped("validation").glob("*.yaml")))
    entries = {(suite["name"], entry["id"]): entry | {"line": 0} for suite in ours for entry in suite["expectations"]}
    columns, places = {key: entry["kwargs"].get("column") for key, entry in entries.items()}, {}
    for suite in own:
        for entry in suite["expectations"]:
            key = suite["name"], entry["id"]
            places[key], under = f"{suite['file']}, line {entry['line']}", entries.get(key, {})
            if "type" not in entry and not under:
                raise InputError(f"{places[key]}: {key[0]} has no rule {key[1]} to change, and a new one needs a type")
            kept = under["kwargs"] if under and entry.get("type", under["type"]) == under["type"] else {}
            entries[key] = under | entry | {"kwargs": kept | entry.get("kwargs", {})}
    unmoved = {key for key, column in columns.items() if entries[key]["kwargs"].get("column") == column}
    rules = [_rule(key[0], entry, key in unmoved, places.get(key, "")) for key, entry in entries.items()]
    return sorted((rule for rule in rules if rule.outcome != "off"), key=lambda rule: TABLES.index(rule.table))


def _rule(table: str, entry: dict[str, Any], is_shipped: bool, place: str) -> Rule:
    outcome = _OUTCOMES[entry.get("severity", "critical")]
    texts = entry.get("description", ""), entry.get("notes", "")
    forgiven = entry.get("meta", {}).get("forgive", 0)
    return Rule(entry["id"], table, entry["type"], entry["kwargs"], outcome, *texts, forgiven, is_shipped, place)


def _read(path: Path) -> list[Suite]:
    if path.stat().st_size > _LARGEST_FILE:
        raise InputError(f"{path}: larger than 1 MB, so it is not a suite")
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)(read_text(path))
    suites = []
    try:
        while loader.check_node():
            node = loader.get_node()
            if node and (suite := loader.construct_document(node)) is not None:
                suites.append(_suite(suite, node, path))
    except yaml.MarkedYAMLError as error:
        raise InputError(
            f"{path}, line {error.problem_mark.line + 1 if error.problem_mark else 1}: {error.problem}"
        ) from error
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise InputError(f"{path}: not a suite in YAML or JSON ({str(error).splitlines()[0]})") from error
    if not suites:
        raise InputError(f"{path}: holds no suite")
    return suites


def _suite(suite: Any, node: yaml.Node, path: Path) -> Suite:
    if not (isinstance(suite, dict) and suite.get("name") in TABLES and isinstance(suite.get("expectations"), list)):
        raise InputError(
            f"{path}, line {node.start_mark.line + 1}: a suite needs a name, one of {', '.join(TABLES)},"
            " and a list of expectations"
        )
    nodes = {key.value: value for key, value in node.value}["expectations"].value
    entries: dict[str, dict[str, Any]] = {}
    for given, line in zip(suite["expectations"], (each.start_mark.line + 1 for each in nodes), strict=True):
        entry = _entry(given, f"{path}, line {line}")
        name = entry.setdefault("id", f"{path.stem}-line-{line}")
        if name in entries:
            raise InputError(f"{path}, line {line}: the rule {name} stands twice")
        entries[name] = entry | {"line": line}
    origin = {"file": source_name(path, path), "hash": hash_file(path), "line": node.start_mark.line + 1}
    return {**origin, "name": suite["name"], "expectations": list(entries.values())}


def _entry(given: Any, place: str) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise InputError(f"{place}: an expectation needs keys such as id, type and kwargs")
    entry = {key: value for key, value in given.items() if value is not None}
    if "severity" in entry:  # YAML reads a bare `off` as false.
        entry["severity"] = "off" if entry["severity"] is False else str(entry["severity"]).lower()
    for key, value in entry.items():
        if key not in _KEYS:
            raise InputError(f"{place}: unknown key {key}; an expectation has {', '.join(_KEYS)}")
        if not isinstance(value, _KEYS[key]):
            raise InputError(f"{place}: {key} must be {'text' if _KEYS[key] is str else 'keys with values'}")
    if entry.get("severity", "off") not in _OUTCOMES:
        raise InputError(f"{place}: severity is {entry['severity']}; use critical, warning or off")
    if not isinstance(entry.get("meta", {}).get("forgive", 0), int):
        raise InputError(f"{place}: forgive must be a number of rows")
    return dict(json.loads(json.dumps(entry, default=str)))
