"""How likely a word is in Turkish. Costs are -log10 of probabilities."""

import re
from functools import cached_property, lru_cache
from math import inf, log10

from corpus_forge.cleanup.letter_model import LetterModel
from corpus_forge.morphology.analyser import Analyser
from corpus_forge.morphology.lexicon import Stem
from corpus_forge.store.memo import Memo
from corpus_forge.text.casing import lower
from corpus_forge.text.characters import fold

REMEMBERED_WORDS = 100_000

# The frequency list holds every word that is commoner than this.
UNLISTED_COST = 6.0

_SURELY_WHOLE, _SHORTEST_LISTED = 7, 5
_COMMON = 5.3
_CIRCUMFLEX_COST, _ODD_CIRCUMFLEX_COST = 0.3, 2.0
_NATIVE = ("turkish", "verbs", "grammar")
_NEVER_NATIVE = re.compile("[îûÎÛ]")
_APOSTROPHE = re.compile("['’]")
_CIRCUMFLEX = re.compile("[âîû]")


def bare_letters(lower_case: str) -> str:
    for marked, bare in zip("çğıöşü", "cgiosu", strict=True):
        lower_case = lower_case.replace(marked, bare)
    return lower_case


def _may_have(stem: Stem, at: int, mark: str) -> bool:
    """Editions mark â and û in loans as they please; î mostly where it ends an adjective."""
    first = len(stem.latin) - 1 if mark == "î" else 0
    return stem.latin[at : at + 1] == mark or (stem.is_loan and first <= at <= len(stem.latin))


def is_well_formed(word: str) -> bool:
    """Letters in lower case, in capitals, or with one capital first; a suffix after an apostrophe may be lower case."""
    if not word.isalpha():
        head, *suffixes = _APOSTROPHE.split(word)
        rest = "".join(suffixes)
        fits = rest.islower() or (rest.isupper() and head.isupper())
        return head.isalpha() and all(map(str.isalpha, suffixes)) and fits and is_well_formed(head)
    return len(word) == 1 or word[1:].islower() or word.isupper()


class WordModel:
    """The analyser says what is a word, helped by the commonest of wordfreq's list; the list says how common it is."""

    def __init__(self, analyser: Analyser) -> None:
        self.analyser = analyser
        self._costs = Memo(self._cost, REMEMBERED_WORDS)
        self.cost = self._costs.__getitem__

    @cached_property
    def _frequencies(self) -> dict[str, float]:
        from wordfreq import get_frequency_dict

        return dict(get_frequency_dict("tr"))

    @cached_property
    def letters(self) -> LetterModel:
        return LetterModel([*self._frequencies, *(stem.latin for stem in self.analyser.stems)])

    @cached_property
    def by_bare_letters(self) -> dict[str, str]:
        """The commonest listed word that each spelling without dots, cedillas and breves may stand for."""
        listed = list(self._frequencies)[::-1]
        return dict(zip(bare_letters("\n".join(listed)).split("\n"), listed, strict=True))

    def knows(self, word: str) -> bool:
        return self.cost(word) < inf

    def cost_of_guess(self, text: str) -> float:
        """As `cost`, but what is no word is not remembered."""
        if text in self._costs or lower(text) in self._frequencies:
            return self.cost(text)
        return self.cost(text) if self.analyser.analyses_of_guess(text) else inf

    def is_plainly_right(self, word: str) -> bool:
        """Spares the analyser a long listed word that can have lost neither a letter's mark nor its capital."""
        if len(word) < _SURELY_WHOLE or word[0] in "çiöşü" or not word[1:].islower():
            return False
        return self._is_fully_marked(word)

    def _is_fully_marked(self, word: str) -> bool:
        written = lower(word)
        return written in self._frequencies and self.by_bare_letters[bare_letters(written)] == written

    def listed_cost(self, word: str) -> float:
        """By the frequency list alone, which also holds names, foreign words and common misspellings."""
        frequency = self._frequencies.get(lower(word).replace("’", "'"))
        return -log10(frequency) if frequency else inf

    def may_have_circumflexes(self, word: str) -> bool:
        """Whether each of the word's circumflexes stands where its stem may have one."""
        written = lower(word)
        marks = [mark.start() for mark in _CIRCUMFLEX.finditer(written)]
        stems = [(reading.head or reading.form).stem for reading in self.analyser.analyses(word)]
        return any(all(_may_have(stem, at, written[at]) for at in marks) for stem in stems)

    def is_auxiliary(self, word: str) -> bool:
        """A form of a verb such as etmek, which old spelling writes together with its noun."""
        return any("auxiliary" in reading.stem.flags and not reading.head for reading in self.analyser.analyses(word))

    def _cost(self, word: str) -> float:
        """Infinite for what is not a word. A name in lower case is not."""
        if not is_well_formed(word):
            return inf
        readings, listed = self.analyser.analyses(word), self.listed_cost(word)
        if not readings:
            is_gap_in_lexicon = len(word) >= _SHORTEST_LISTED and listed < _COMMON and self._is_fully_marked(word)
            return listed + 1 if is_gap_in_lexicon else inf
        reading = next((one for one in readings if word[0].isupper() or one.stem.word_class != "name"), None)
        if reading is None:
            return inf
        if listed == inf and _CIRCUMFLEX.search(lower(word)):
            fits = self.may_have_circumflexes(word)
            if not fits and reading.stem.kind in _NATIVE and _NEVER_NATIVE.search(word, 0, len(word) - 1):
                return inf
            listed = self.listed_cost(fold(word)) + (_CIRCUMFLEX_COST if fits else _ODD_CIRCUMFLEX_COST)
        return listed if listed < inf else max(reading.cost, UNLISTED_COST)


@lru_cache(2)
def word_model_for(analyser: Analyser) -> WordModel:
    return WordModel(analyser)
