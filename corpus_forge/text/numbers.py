"""Numbers and dates in a form that two editions share, whatever their digits and calendar."""

import re
from functools import cache

from corpus_forge.text.characters import fold
from corpus_forge.text.files import shipped
from corpus_forge.text.tables import read_shipped

_RUMI_TO_GREGORIAN = 584
_RUMI_YEARS = range(1256, 1343)
_LAST_YEAR_TO_BEGIN_IN_MARCH = 1332
_TWO_DIGIT_YEARS = range(1325, 1343)
_THREE_DIGIT_GREGORIAN_YEARS = range(1900, 1940)
_LONGEST_NUMBER = 18

# Every branch follows one leading digit, which lets the search skip plain text at full speed.
_NUMBER = re.compile(
    rf"""\d(?:
        \d?\ ?[./]\ ?(?P<month>\d\d?)\ ?[./]\ ?(?P<year>\d{{2,4}})(?!\d)
      | (?P<thousands>\d{{0,2}}(?:[.,٬]\d{{3}}){{1,5}})(?!\d)
      | \d{{0,{_LONGEST_NUMBER - 1}}}
    )""",
    re.VERBOSE,
)
_DIGITS = re.compile(r"\d+")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_LOOK_BACK = 16


def numbers(text: str) -> list[int]:
    """The numbers written in digits, Latin or Ottoman, in order. Rumi years are Gregorian: 1336 and 336 give 1920.

    A number that only looks like a year (336 rifles) is converted too. That happens in both editions, so they agree.
    """
    return [number for match in _NUMBER.finditer(text) for number in _values(match)]


def with_comparable_numbers(text: str) -> str:
    """The text with each number written as `numbers` reads it."""
    return _NUMBER.sub(lambda match: " ".join(map(str, _values(match))), text)


def spelled_numbers(text: str) -> set[int]:
    """All that the words could stand for: `on beşinci` gives 10, 5 and 15, and `Eylül` 9.

    Generous on purpose (`onlar` gives 10): it serves to excuse a number in digits that only the other edition has.
    """
    found, folded = set(), fold(text)
    numeral = "|".join(sorted(_numerals(), key=len, reverse=True))
    for run in re.finditer(rf"\b(?:(?:{numeral}) ?)+", folded):
        total = group = 0
        for value in map(_numerals().__getitem__, re.findall(numeral, run[0])):
            if value >= 1000:
                total, group = total + max(group, 1) * value, 0
            else:
                group = max(group, 1) * value if value == 100 else group + value
            found |= {total + group, value}
    letters = _NOT_LETTERS.sub("", folded)
    return found | {month for name, month in month_numbers().items() if name in letters}


@cache
def _numerals() -> dict[str, int]:
    return {row["word"]: int(row["value"]) for _, row in read_shipped(shipped("lexicons") / "numerals.tsv")}


@cache
def month_numbers() -> dict[str, int]:
    """From a month's folded name, old or modern, to its number."""
    return {fold(row["name"]): int(row["month"]) for _, row in read_shipped(shipped("lexicons") / "months.tsv")}


def _values(match: re.Match[str]) -> list[int]:
    parts = _DIGITS.findall(match[0])
    if match["year"] and 1 <= int(match["month"]) <= 12:
        day, month, year = map(int, parts)
        return [day, month, _gregorian(year, month)]
    if match["thousands"]:
        parts = ["".join(parts)]
    return [_gregorian(int(part), _month_before(match) if len(part) > 1 else None) for part in parts]


def _month_before(match: re.Match[str]) -> int | None:
    before = match.string[max(0, match.start() - _LOOK_BACK) : match.start()].rpartition("\n")[2]
    if not before.rstrip()[-1:].isalpha():
        return None
    letters = _NOT_LETTERS.sub("", fold(before))
    return next((month for name, month in month_numbers().items() if letters.endswith(name)), None)


def _gregorian(number: int, month: int | None) -> int:
    if number + 1000 in _THREE_DIGIT_GREGORIAN_YEARS:
        return number + 1000
    if month and number + 1300 in _TWO_DIGIT_YEARS:
        number += 1300
    elif number + 1000 in _RUMI_YEARS:
        number += 1000
    if number not in _RUMI_YEARS:
        return number
    ends_the_rumi_year = month in (1, 2) and number <= _LAST_YEAR_TO_BEGIN_IN_MARCH
    return number + _RUMI_TO_GREGORIAN + ends_the_rumi_year
