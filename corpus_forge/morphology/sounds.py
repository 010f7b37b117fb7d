"""The sounds of Turkish, as far as suffixes depend on them."""

from functools import cache
from typing import Literal, NamedTuple

VOWELS = frozenset("aeıioöuü")
FRONT = frozenset("eiöü")
ROUNDED = frozenset("oöuü")
VOICELESS = frozenset("çfhkpsşt")

HIGH_AFTER = dict(zip("aıeiouöü", "ııiiuuüü", strict=True))
FRONTED = dict(zip("aıou", "eiöü", strict=True))
BACKED = dict(zip("eiöü", "aıou", strict=True))

# What a form of a stem or suffix needs next: `kitab-` a vowel, `başlı-` a y, `çocuk` anything but a vowel.
Needs = Literal["anything", "vowel", "no vowel", "vowel or end", "y"]


class Ending(NamedTuple):
    """How a word sounds so far: the high vowel that harmony asks for, and its last letter."""

    harmony: str
    last: str


_ending = cache(Ending)


def ending_of(letters: str, harmony: str = "i") -> Ending:
    vowel = next(filter(VOWELS.__contains__, reversed(letters)), harmony)
    return _ending(HIGH_AFTER[vowel], letters[-1])


def syllables(letters: str) -> int:
    return sum(map(VOWELS.__contains__, letters))


def narrowed(before: Ending) -> list[str]:
    """What a final a or e turns into before y: `olmuyor`, and in older print `olmıyan`."""
    return list(dict.fromkeys([before.harmony, "i" if before.harmony in FRONT else "ı"]))


def satisfies(needs: Needs, rest: str) -> bool:
    if needs == "anything":
        return True
    if needs == "y":
        return rest[:1] == "y"
    vowel = rest[:1] in VOWELS
    return not vowel if needs == "no vowel" else vowel or (not rest and needs == "vowel or end")
