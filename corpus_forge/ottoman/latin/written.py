"""A reading in Latin letters, with the capitals, circumflexes, apostrophes and hyphens of a careful transcription."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import dropwhile
from pathlib import Path

from corpus_forge.morphology.sounds import FRONT, VOWELS, ending_of
from corpus_forge.morphology.stem_forms import StemForm, forms_of
from corpus_forge.ottoman.latin.readings import Reading
from corpus_forge.text.casing import capitalize, lower
from corpus_forge.text.characters import fold
from corpus_forge.text.files import shipped
from corpus_forge.text.tables import read_shipped

_INFLECTIONS = ("accusative", "dative", "locative", "ablative", "genitive", "instrumental", "equative", "is", "was")
_LONG_VOWELS = {"nisba": ("i", "î"), "manner": ("a", "â"), "doer": ("a", "â"), "place": ("a", "â")}
_SUN_LETTERS = "dnrsştz"
_CANNOT_STAND_ALONE = re.compile(r"[^aeıioöuü]?[aeıioöuü](?:([^aeıioöuü])\1|[^aeıioöuü][rlmn]|[hky][sdb])")


def usual_file() -> Path:
    return shipped("lexicons") / "latin_forms.tsv"


@cache
def shipped_usual() -> dict[str, str]:
    return {cells["reading"]: cells["written"] for _, cells in read_shipped(usual_file())}


def word_key(reading: Reading) -> str:
    return f"{reading.analysis.stem.latin}:{reading.letters}" + "-i" * reading.izafet


def stem_key(reading: Reading) -> str:
    return f"{reading.analysis.stem.latin}:{reading.analysis.form.letters}+"


def pair_key(before: Reading, reading: Reading) -> str:
    return f"{before.analysis.stem.latin} {reading.analysis.stem.latin}"


def cased(word: str, reading: Reading, is_name: bool) -> str:
    """The end of a name has a capital, and an apostrophe before its case: Garp Cephesi'ne, but düşman cephesine."""
    suffixes = dropwhile(lambda morph: not morph.suffix.name.startswith(_INFLECTIONS), reading.analysis.suffixes)
    ending = "".join(morph.letters for morph in suffixes)
    if not word.endswith(ending):
        return word
    base = word.removesuffix(ending).rstrip("'")
    return capitalize(base) + "'" * bool(ending) + ending if is_name else lower(base) + ending


def written(reading: Reading, usual: Mapping[str, str]) -> str:
    """`usual` has the words and stems that transcribers write otherwise than the lexicon does."""
    if word := usual.get(word_key(reading)):
        return word
    _, form, suffixes, head = reading.analysis
    if reading.izafet and not suffixes and form.needs == "anything":
        form = next((each for each in forms_of(form.stem) if each.needs.startswith("vowel")), form)  # emr-i
    word = (form is reading.analysis.form and usual.get(stem_key(reading))) or with_marks(form)
    ending = "".join(morph.letters.replace(*_LONG_VOWELS.get(morph.suffix.name, ("", ""))) for morph in suffixes)
    word += (
        "'" * (form.stem.word_class == "name" and bool(ending) and suffixes[0].suffix.name not in ("with", "plural"))
        + ending
    )
    if reading.izafet:
        is_front = (ending or form.ending.harmony)[-1] in FRONT or form.ending.harmony in FRONT
        is_long = fold(word)[-1] in VOWELS - FRONT and form.ottoman[-1] in "اوی"
        word += "-" + "y" * is_long + ("i" if is_front or form.ottoman.endswith("ه") else "ı")
    if head is None:
        return word
    if head.ottoman.endswith("ال"):
        return f"{head.stem.latin[:-1]}'{word[0] if word[0] in _SUN_LETTERS else 'l'}-{word}"
    return f"{head.stem.latin}-{word}"


def in_harmony(clitic: Reading, before: Reading) -> str | None:
    """ده and می have one spelling each, and take their vowels from the word before."""
    if clitic.analysis.stem.word_class != "particle" or clitic.analysis.stem.ottoman not in ("ده", "می"):
        return None
    suffixes = "".join(morph.letters for morph in before.analysis.suffixes)
    harmony = ending_of(f"{before.analysis.form.ending.harmony}{suffixes}").harmony
    low = "e" if harmony in FRONT else "a"
    return re.sub("[ae]", low, re.sub("[ıiuü]", harmony, clitic.letters))


def before_auxiliary(noun: Reading, verb: Reading) -> str | None:
    """A noun of one syllable that ends in two consonants is written with etmek: hissetmek, emrolunmak."""
    is_auxiliary = verb.analysis.stem.word_class == "verb" and verb.letters.startswith(("et", "ed", "olun"))
    if (
        not is_auxiliary
        or noun.izafet
        or noun.analysis.suffixes
        or noun.analysis.head
        or not noun.analysis.stem.is_loan
    ):
        return None
    forms = (form for form in forms_of(noun.analysis.stem) if _CANNOT_STAND_ALONE.fullmatch(form.letters))
    return next(map(with_marks, forms), None)


def with_marks(form: StemForm) -> str:
    """The form's letters, as the lexicon writes them as far as the two agree."""
    latin, done = form.stem.latin, 0
    for at, letter in enumerate(latin):
        plain = fold(letter).strip("-")
        if plain == "y" and fold(latin[: at + 1]).endswith("iyy"):
            continue
        if not form.letters.startswith(plain, done):
            return latin[:at] + form.letters[done:]
        done += len(plain)
    return latin.rstrip("'") + form.letters[done:]
