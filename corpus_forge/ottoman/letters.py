"""Letter by letter: whether a spelling can be read as a Latin form, and how an unknown Turkish stem is spelled."""

import re
from functools import cache

from corpus_forge.morphology.sounds import FRONT, VOWELS
from corpus_forge.text.files import shipped
from corpus_forge.text.script import NON_JOINER
from corpus_forge.text.tables import read_shipped


def align_letters(key: str, ottoman: str) -> list[str] | None:
    """The Ottoman letters behind each Latin one, or None if the spelling cannot be read that way."""
    readings = _readings()
    ottoman = ottoman.replace(NON_JOINER, "").replace(" ", "")

    @cache
    def rest(at: int, used: int) -> tuple[str, ...] | None:
        if at == len(key):
            return () if used == len(ottoman) else None
        doubled = [""] if at and key[at] == key[at - 1] else []
        for silent in ("", *readings["'"]) if at == 0 else [""]:
            for letters in (*readings.get(key[at], ()), *doubled):
                for after in ("", *readings["'"]):
                    written = silent + letters + after
                    if ottoman.startswith(written, used) and (tail := rest(at + 1, used + len(written))) is not None:
                        return (written, *tail)
        return None

    found = rest(0, 0)
    return None if found is None else list(found)


def spell_by_rules(key: str) -> str:
    pattern, spellings = _rules()
    vowels = [(at, letter) for at, letter in enumerate(key) if letter in VOWELS] or [(0, "a")]

    def spelled(match: re.Match[str]) -> str:
        back, front = spellings[(match.lastindex or 1) - 1]
        if back == front:
            return back
        _, vowel = min(vowels, key=lambda vowel: abs(vowel[0] - match.start() - 0.25))
        return front if vowel in FRONT else back

    return pattern.sub(spelled, key)


@cache
def _readings() -> dict[str, list[str]]:
    rows = read_shipped(shipped("suffix_tables") / "letters.tsv")
    return {cells["latin"]: [letters.strip("-") for letters in cells["ottoman"].split()] for _, cells in rows}


@cache
def _rules() -> tuple[re.Pattern[str], list[tuple[str, str]]]:
    rows = [cells for _, cells in read_shipped(shipped("suffix_tables") / "letter_rules.tsv")]
    pattern = re.compile("|".join(f"({row['latin']})" for row in rows))
    return pattern, [(row["ottoman"].strip("-"), (row["front"] or row["ottoman"]).strip("-")) for row in rows]
