"""A network now and then drops or changes a digit, and no reader could tell. So its numbers are checked."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from corpus_forge.nmt.windows import Example, Tokens
from corpus_forge.text.script import ARABIC_SCRIPT

_DIGITS = re.compile("[0-9]+")
_NUMBER = re.compile("([0-9]+(?:[.,/-][0-9]+)*)")


def _numbers(tokens: Tokens) -> Counter[str]:
    return Counter(_DIGITS.findall(" ".join(tokens)))


def learn_converted(pairs: Iterable[Example]) -> list[str]:
    """The numbers that the target mostly writes as others, as the year 1335 becomes 1919."""
    balance: Counter[str] = Counter()
    for source, target in pairs:
        before, after = _numbers(source), _numbers(target)
        balance.subtract(before & after)
        balance.update(before - after if after - before else ())
    return sorted(number for number, count in balance.items() if count > 1)


def keeps_numbers(source: Tokens, output: Tokens, converted: Collection[str]) -> bool:
    before, after = _numbers(source), _numbers(output)
    return not before or (before.total() == after.total() and all(number in converted for number in before - after))


def around_numbers(window: Tokens) -> list[Tokens | str]:
    """Numbers to copy, and windows to translate between them. A suffix in Ottoman letters cannot be copied."""
    parts: list[Tokens | str] = []
    for token in window:
        for piece in filter(None, _NUMBER.split(token) if ARABIC_SCRIPT.search(token) else [token]):
            if _DIGITS.search(piece):
                parts.append(piece)
            elif parts and isinstance(parts[-1], list):
                parts[-1].append(piece)
            else:
                parts.append([piece])
    return parts
