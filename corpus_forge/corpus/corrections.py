"""A user's decisions on pairs, read from the sheet that `review` writes."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corpus_forge.corpus.manifest import SIDES
from corpus_forge.corpus.rows import Row, digest
from corpus_forge.errors import InputError
from corpus_forge.text.characters import fold
from corpus_forge.text.script import ARABIC_SCRIPT, standard_letters
from corpus_forge.text.tables import read_table

DECISIONS = ("accept", "reject", "edit", "pin")


class Correction(NamedTuple):
    """`texts` has the sides that the user changed; for a pin, the two sentences."""

    id: str
    decision: str
    texts: dict[str, str]
    place: str


def fingerprint(text: str) -> str:
    """What the sheet keeps of each cell as it was, to tell an edit from a spelling that has since changed."""
    return f"c{digest(_tidy(text))[:6]}"


def read_corrections(paths: Sequence[Path]) -> list[Correction]:
    """On one pair, a later sheet overrules an earlier one."""
    decided: dict[str, Correction] = {}
    for path in paths:
        in_sheet: dict[str, Correction] = {}
        for line, cells in read_table(path, ["decision"], ["id", *SIDES, "check"]):
            try:
                correction = _parsed(cells, f"{path.name}, line {line}")
            except ValueError as error:
                raise InputError(f"{path}, line {line}: {error}") from error
            if correction:
                key = digest(*correction.texts.values()) if correction.decision == "pin" else correction.id
                if (first := in_sheet.setdefault(key, correction))[:3] != correction[:3]:
                    raise InputError(f"{path}, line {line}: the same pair is decided otherwise at {first.place}")
        decided |= in_sheet
    return list(decided.values())


def corrected(row: Row, correction: Correction) -> Row:
    texts = correction.texts
    old = row.old._replace(text=texts.get("old", row.old.text))
    modern = row.modern._replace(text=texts.get("modern", row.modern.text))
    changed = {"ottoman": "ottoman" in texts, "old": old != row.old, "modern": modern != row.modern}
    review = " ".join(side for side in SIDES if changed[side]) or "accepted"
    return row._replace(old=old, modern=modern, ottoman=texts.get("ottoman", ""), review=review)


def _parsed(cells: dict[str, str], place: str) -> Correction | None:
    decision = fold(cells["decision"]).replace("ı", "i")
    if decision not in ("", *DECISIONS):
        raise ValueError(f"unknown decision {cells['decision']!r}; use {', '.join(DECISIONS)}")
    texts = {side: _tidy(cells[side]) for side in SIDES if cells[side]}
    if decision == "pin":
        if not {"old", "modern"} <= texts.keys():
            raise ValueError("a pin needs a sentence under old and one under modern")
        return Correction("", decision, {side: texts[side] for side in ("old", "modern")}, place)
    unchanged = cells["check"].lower().split()
    edits = {side: text for side, text in texts.items() if fingerprint(text) not in unchanged}
    if not (decision or edits):
        return None
    if not cells["id"]:
        raise ValueError("has no id; to join two sentences that are not a pair yet, use the decision pin")
    if decision == "reject":
        return Correction(cells["id"].lower(), decision, {}, place)
    if "ottoman" in edits:
        edits["ottoman"] = standard_letters(edits["ottoman"])
        if "??" in edits["ottoman"] or not ARABIC_SCRIPT.search(edits["ottoman"]):
            raise ValueError("the Ottoman cell has lost its letters; save the sheet as .xlsx or CSV UTF-8")
    if ruined := [side for side, text in edits.items() if text.startswith("#") and text[-1] in "?!"]:
        raise ValueError(f"the {ruined[0]} cell is {edits[ruined[0]]}: the spreadsheet lost its text")
    return Correction(cells["id"].lower(), "edit" if edits else "accept", edits, place)


def _tidy(text: str) -> str:
    return " ".join(text.split())
