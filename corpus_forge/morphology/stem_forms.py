"""The shapes that a stem takes in Latin letters: kitap and kitab-, fikir and fikr-, başla and başlı-."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from corpus_forge.morphology.lexicon import Stem
from corpus_forge.morphology.sounds import BACKED, FRONTED, VOWELS, Ending, Needs, ending_of, narrowed, syllables
from corpus_forge.text.characters import fold

_SOFTENED = {"p": "b", "ç": "c", "t": "d", "k": "ğ"}
_VOICED_LETTER = {"p": "ب", "ç": "ج", "t": "د"}
_VOICELESS_LETTER = {"p": "پ", "ç": "چ"}
_SOFTENED_LETTER = {"ق": "غ", "ك": "گ", "ت": "د", "چ": "ج", "پ": "ب"}
_DEVOICED = {"b": "p", "c": "ç", "d": "t"}
_GLOTTAL = ("ع", "ء", "أ")
_TANWIN = "\u064b"
_VARIANT_COST = 0.3


class StemForm(NamedTuple):
    letters: str
    stem: Stem
    ottoman: str
    states: tuple[str, ...]
    ending: Ending
    needs: Needs
    cost: float


def lookup_key(word: str) -> str:
    """Folded, and with the doubled y of scholarly transcription (milliyye) single."""
    return fold(word).replace("-", "").replace("iyy", "iy")


def forms_of(stem: Stem) -> Iterator[StemForm]:
    key = lookup_key(stem.latin)
    states = start_states(stem, key)
    cost = 9 - stem.frequency + ("rare" in stem.flags)
    for variant in _spellings(stem, key):
        harmonies, form_cost = _harmonies(stem, variant), cost + _VARIANT_COST * (variant != key)
        for letters, ottoman, needs in _shapes(stem, variant):
            lasts = [letters[-1]]
            if letters[-1] in VOWELS and ottoman.endswith(_GLOTTAL):
                lasts.append("'")  # mevki-i as well as mevki-si
            elif letters[-1] in _DEVOICED and needs != "vowel":
                lasts.append(_DEVOICED[letters[-1]])  # mektub-tan as well as mektub-dan
            for harmony in [ending_of(letters).harmony] if needs == "y" else harmonies:
                for last in lasts:
                    yield StemForm(letters, stem, ottoman, states, Ending(harmony, last), needs, form_cost)


def start_states(stem: Stem, key: str) -> tuple[str, ...]:
    if "bare" in stem.flags:
        return ("end",)
    if stem.ottoman.endswith(_TANWIN):  # seria-nın, not serian-ın
        return ("particle",)
    if "possessed" in stem.flags:
        return ("third",)
    if stem.word_class != "verb":
        return (stem.word_class, "loan") if stem.is_loan and stem.word_class != "prefix" else (stem.word_class,)
    if syllables(key) > 1 and "soft" not in stem.flags:
        return ("long-verb",)
    return ("verb", "aorist-ir" if "ir" in stem.flags else "aorist-ar")


def softened_spelling(ottoman: str) -> str:
    return ottoman[:-1] + _SOFTENED_LETTER.get(ottoman[-1], ottoman[-1])


def _spellings(stem: Stem, key: str) -> list[str]:
    """Old and new orthography: Ahmed and Ahmet, ictima and içtima. The Ottoman spelling tells which letters vary."""
    variants = [key]
    if stem.word_class != "verb":
        if stem.ottoman[-1] == _VOICED_LETTER.get(key[-1]):
            variants.append(key[:-1] + _SOFTENED[key[-1]])
        elif key[-1] in _DEVOICED and len(key) > 2:
            variants.append(key[:-1] + _DEVOICED[key[-1]])
    if stem.kind != "turkish" and stem.word_class != "verb":
        for hard, letter in _VOICELESS_LETTER.items():
            if letter not in stem.ottoman and _VOICED_LETTER[hard] in stem.ottoman:
                soft = _SOFTENED[hard]
                variants += [re.sub(f"(?<=.){hard}(?=.)", soft, variant) for variant in variants]
                variants += [re.sub(f"{soft}(?=[çfhkpsşt])", hard, variant) for variant in variants]
    return list(dict.fromkeys(variants))


def _harmonies(stem: Stem, key: str) -> list[str]:
    """Writers disagree on the harmony of Arabic stems: müracaatı and müracaati, tatbiki and tatbikı."""
    harmony = ending_of(key).harmony
    if stem.kind == "arabic" and key.endswith(("aat", "kat")):
        return ["i", "ı"] if "front" in stem.flags else ["ı", "i"]
    if "front" in stem.flags:
        return [FRONTED.get(harmony, harmony)]
    if stem.kind == "arabic" and harmony in BACKED and stem.ottoman[-1] == "ق":
        return [harmony, BACKED[harmony]]
    return [harmony]


def _softens(stem: Stem, key: str) -> bool:
    if key[-1] not in _SOFTENED or "hard" in stem.flags:
        return False
    if "soft" in stem.flags:
        return True
    if stem.word_class == "verb":
        return False
    if key[-1] == "k":
        return stem.kind != "arabic" and syllables(key) > 1 and key[-2] in VOWELS
    return stem.ottoman[-1] == _VOICED_LETTER[key[-1]]


def _shapes(stem: Stem, key: str) -> Iterator[tuple[str, str, Needs]]:
    if "before-y" in stem.flags:
        yield key, stem.ottoman, "y"
        return
    if stem.word_class == "verb" and key[-1] in "ae" and syllables(key) > 1:
        for vowel in narrowed(ending_of(key[:-1])):
            yield key[:-1] + vowel, stem.ottoman, "y"
    letters, ottoman = key, stem.ottoman
    if _softens(stem, key):
        letters = key[:-1] + ("g" if key.endswith("nk") else _SOFTENED[key[-1]])
        ottoman = ottoman if stem.kind == "arabic" and key[-1] != "k" else softened_spelling(ottoman)
    if "drop" in stem.flags and len(key) > 3 and key[-2] in VOWELS:
        letters = letters[:-2] + letters[-1]
        ottoman = ottoman if stem.is_loan else re.sub("[یو](?=.$)", "", ottoman)
    if "double" in stem.flags:
        letters += letters[-1]
    # A name keeps its letters before a suffix (Ahmet'e); so do many stems that can drop a vowel (şehiri).
    unchanged_before_vowel = letters == key or stem.word_class == "name" or "drop" in stem.flags
    yield key, stem.ottoman, "anything" if unchanged_before_vowel else "no vowel"
    if letters != key:
        stands_alone = stem.is_loan and ("drop" in stem.flags or "double" in stem.flags)  # fikr, hiss
        yield letters, ottoman, "vowel or end" if stands_alone else "vowel"
