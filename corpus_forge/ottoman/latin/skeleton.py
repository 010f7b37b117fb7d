"""How far apart two spellings of a word are. Print varies in its vowel letters, so consonants find a word."""

from rapidfuzz.distance import Levenshtein

from corpus_forge.text.script import IZAFET_HAMZA, NON_JOINER

_NO_SPACES = str.maketrans("", "", f" {NON_JOINER}")
_LOOSE = str.maketrans("آأإةؤئگڭ", "اااهویكك", f"ء\u064b {IZAFET_HAMZA}{NON_JOINER}")
_SKELETON = str.maketrans("غدطچپص", "قتتجبس", "اویه")


def loose(spelling: str) -> str:
    """Without hamzas, maddas, tanwin, spaces and the forms of kaf."""
    return spelling.translate(_LOOSE)


def skeleton(loose_spelling: str) -> str:
    return loose_spelling.translate(_SKELETON)


def mark_edits(first: str, second: str) -> int:
    """The edits between two spellings that `loose` would hide."""
    exact = Levenshtein.distance(first.translate(_NO_SPACES), second.translate(_NO_SPACES))
    return max(exact - Levenshtein.distance(loose(first), loose(second)), 0)
