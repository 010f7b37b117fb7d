"""The verdict on a corpus, which holds only while its files and the rules stay as they were."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from corpus_forge import __version__
from corpus_forge.corpus.manifest import MANIFEST, REPORT, VERDICT, Manifest, find_manifest, read_manifest
from corpus_forge.errors import InputError
from corpus_forge.store.hashes import hash_file, hash_value
from corpus_forge.text.files import shipped
from corpus_forge.text.records import place

FORMAT = 1
MAKER = "corpus-forge"

_EXAMPLES_ON_TERMINAL = {"error": 3, "warning": 1}
_LONGEST_TEXT_ON_TERMINAL = 100


@dataclass(frozen=True)
class Finding:
    """One rule's outcome: `passed`, `error`, `warning`, or `not run` where the corpus lacks what it checks.

    `count` of the `checked` rows broke it. Each example has a `place`, a `value` and the row's `texts` by side.
    """

    rule: str
    table: str
    description: str
    fix: str
    outcome: str = "not run"
    count: int = 0
    checked: int = 0
    examples: list[dict[str, Any]] = field(default_factory=list)

    @property
    def extent(self) -> str:
        return f"{self.count:,} of {self.checked:,} rows of {self.table}" if self.checked > 1 else self.table


@dataclass(frozen=True)
class Verdict:
    """`files` has the hash of each file judged, `rules` that of the shipped suites; `suites` are the user's, whole."""

    findings: list[Finding]
    files: dict[str, str]
    rules: str
    suites: list[dict[str, Any]]

    def having(self, outcome: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.outcome == outcome]

    @property
    def passed(self) -> bool:
        return not self.having("error")

    @property
    def summary(self) -> str:
        errors, warnings, passed = (len(self.having(outcome)) for outcome in ("error", "warning", "passed"))
        counts = f"{errors} error{'s' * (errors != 1)}, {warnings} warning{'s' * (warnings != 1)}, {passed} rules met"
        own = ", ".join(dict.fromkeys(suite["file"] for suite in self.suites))
        return counts + (f"; judged by the shipped rules and {own}" if own else "")

    def lines(self) -> list[str]:
        """For the terminal: warnings, errors, then the verdict."""
        lines = []
        for finding in (*self.having("warning"), *self.having("error")):
            asked = f" Expected: {finding.description}" if finding.description else ""
            lines.append(f"{finding.outcome}: {finding.rule} ({finding.extent}).{asked}")
            for example in finding.examples[: _EXAMPLES_ON_TERMINAL[finding.outcome]]:
                lines.append("  " + ": ".join(filter(None, (example["place"], example["value"]))))
                lines += [f"    {side}: {_shortened(text)}" for side, text in example["texts"].items()]
            if finding.fix:
                lines.append(f"  To fix: {finding.fix}")
        lines.append(f"Validation {'passed' if self.passed else 'FAILED'}: {self.summary}.")
        return [visible(line) for line in lines]

    def as_json(self) -> str:
        head = {"format": FORMAT, "maker": MAKER, "passed": self.passed}
        return json.dumps(head | asdict(self), ensure_ascii=False, indent=1) + "\n"


def current_verdict(folder: Path | str) -> Verdict | None:
    """The verdict that validating by the build's suites would give, if the folder has it and its report."""
    folder = Path(folder)
    verdict, manifest = stored_verdict(folder), find_manifest(folder)
    if verdict is None or manifest is None or not (folder / REPORT).is_file():
        return None
    if {suite["hash"] for suite in verdict.suites} != {digest for _, digest in input_files(manifest, "suites")}:
        return None
    return None if _changed(verdict, folder, manifest) else verdict


def require_valid(folder: Path | str) -> Manifest:
    """The manifest of a corpus that passed validation as it now stands."""
    folder = Path(folder)
    manifest, verdict = read_manifest(folder), stored_verdict(folder)
    again = f"run corpus-forge validate {folder}"
    if verdict is None:
        raise InputError(f"{folder}: not validated; {again}")
    if changed := _changed(verdict, folder, manifest):
        raise InputError(f"{folder}: {changed} changed after validation; {again}")
    if not verdict.passed:
        broken = ", ".join(finding.rule for finding in verdict.having("error"))
        raise InputError(f"{folder}: failed validation ({broken}); see {folder / REPORT}")
    return manifest


def stored_verdict(folder: Path) -> Verdict | None:
    """The last verdict, current or not. None if there is none, or if the file of that name is another program's."""
    try:
        stored = json.loads((folder / VERDICT).read_bytes())
        if stored["maker"] != MAKER:
            return None
        if stored["format"] != FORMAT:
            raise InputError(f"{folder / VERDICT}: has format {stored['format']}, not {FORMAT}; upgrade corpus-forge")
        findings = [Finding(**finding) for finding in stored["findings"]]
        return Verdict(findings, dict(stored["files"]), stored["rules"], stored["suites"])
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
        return None


def hash_corpus(folder: Path, manifest: Manifest) -> dict[str, str]:
    """The manifest, the files that it lists, and any other shard, which a reader of the folder would take in."""
    shards = (path.relative_to(folder).as_posix() for path in folder.glob("mono/part-*.parquet"))
    names = sorted({MANIFEST, *manifest["outputs"], *shards})
    return {name: hash_file(folder / name) if (folder / name).is_file() else "" for name in names}


def input_files(manifest: Manifest, kind: str) -> list[tuple[str, str]]:
    """The name and hash of each of the build's `suites`, `lexicons` or `suffixes`."""
    return [file for given in manifest["inputs"].get(kind, ()) for file in given.items()]


def hash_rules() -> str:
    return hash_value(__version__, [hash_file(path) for path in sorted(shipped("validation").glob("*.yaml"))])


def row_place(row: dict[str, Any]) -> str:
    """Where each side of a row stands in its source, and the row's id."""
    places = [
        place(row[f"{prefix}source"] or "", row.get(f"{prefix}page") or 0, row.get(f"{prefix}line") or 0)
        for prefix in ("", "ottoman_", "old_", "modern_")
        if f"{prefix}source" in row
    ]
    return "; ".join(places) + (f" ({row['id']})" if row.get("id") else "")


def visible(text: str) -> str:
    """Control and direction marks by their code, so that they can be seen and cannot act."""
    return "".join(
        character if character.isprintable() or character == "\u200c" else f"<U+{ord(character):04X}>"
        for character in text
    )


def _changed(verdict: Verdict, folder: Path, manifest: Manifest) -> str | None:
    if verdict.rules != hash_rules():
        return "the shipped rules"
    return min((name for name, _ in hash_corpus(folder, manifest).items() ^ verdict.files.items()), default=None)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT_ON_TERMINAL else f"{text[:_LONGEST_TEXT_ON_TERMINAL]}…"
