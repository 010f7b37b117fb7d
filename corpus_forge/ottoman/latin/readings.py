"""The words that an Ottoman spelling can be: the lexicon turned round."""

from collections.abc import Iterator
from functools import cache, lru_cache
from heapq import nsmallest
from operator import attrgetter, itemgetter
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from corpus_forge.morphology.analyser import LONGEST_WORD, Analyser, Analysis
from corpus_forge.morphology.chains import Morph
from corpus_forge.morphology.lexicon import Stem
from corpus_forge.morphology.sounds import VOWELS, ending_of
from corpus_forge.morphology.stem_forms import StemForm, forms_of
from corpus_forge.ottoman.guess import GUESSED
from corpus_forge.ottoman.latin.endings import EndingReader
from corpus_forge.ottoman.latin.skeleton import loose, mark_edits, skeleton
from corpus_forge.ottoman.spelling import spell, with_izafet
from corpus_forge.ottoman.stem_model import shipped_model
from corpus_forge.text.script import plain_kaf

_EDIT_COST = 1.8
_LOAN_EDIT_COST = 1.5  # On top of that: a loanword has one spelling.
_LAST_LETTER_COST = 1.0
_MARK_COST = 1.0
_IZAFET_COST = 0.7
_PREFIX_COST = 1.0
_NEW_STEM_COST = 4.0
_RIVAL_COST = 3.5
_ANALYSES_SPELLED = 8
_READINGS_KEPT = 8
_REMEMBERED = 200_000


class Reading(NamedTuple):
    cost: float
    analysis: Analysis
    izafet: bool = False

    @property
    def letters(self) -> str:
        head, form, suffixes = self.analysis.head, self.analysis.form, self.analysis.suffixes
        return (head.letters if head else "") + form.letters + "".join(morph.letters for morph in suffixes)


class WordReader:
    def __init__(self, analyser: Analyser) -> None:
        self.endings = EndingReader(analyser.chains)
        stems = [stem for stem in analyser.stems if stem.word_class != "phrase"]
        self._stems: dict[str, list[Stem]] = {}
        for stem, key in zip(
            stems, skeleton(loose("\n".join(stem.ottoman for stem in stems))).split("\n"), strict=True
        ):
            self._stems.setdefault(key, []).append(stem)
        self._prefixes = {loose(stem.ottoman) for stem in stems if stem.word_class == "prefix"}
        self._with_skeleton = cache(self._stems_with_skeleton)
        self._forms = lru_cache(_REMEMBERED)(self._forms_near)
        self.readings = lru_cache(_REMEMBERED)(self._readings)
        self.guess = lru_cache(_REMEMBERED)(self._guess)

    def _readings(self, word: str, marks_kaf: bool) -> list[Reading]:
        """The likeliest first. `marks_kaf` says whether the text tells گ and ڭ from ك."""
        letters = loose(word)
        if len(letters) > LONGEST_WORD:
            return []
        found = list(self._analyses(letters, None))
        if letters.endswith(("ای", "وی")):
            found += [(cost, each) for cost, each in self._analyses(letters[:-1], None) if _takes_izafet(each)]
        readings: dict[tuple[str, bool, str], Reading] = {}
        for _, analysis in nsmallest(_ANALYSES_SPELLED, found, key=itemgetter(0)):
            for reading in _weighed(analysis, word, marks_kaf):
                key = reading.letters, reading.izafet, analysis.stem.latin
                if key not in readings or reading.cost < readings[key].cost:
                    readings[key] = reading
        best = nsmallest(_READINGS_KEPT, readings.values(), key=attrgetter("cost"))
        return [reading for reading in best if reading.cost < best[0].cost + _RIVAL_COST]

    def _analyses(self, letters: str, head: StemForm | None) -> Iterator[tuple[float, Analysis]]:
        """Each with its cost as far as the search can tell, before it is spelled and compared whole."""
        head_cost = head.cost + _PREFIX_COST if head else 0.0
        for end in range(1, len(letters) + 1):
            rest = letters[end:]
            may_end = self.endings.may_be_ending(rest)
            if not may_end and (head or letters[:end] not in self._prefixes):
                continue
            for edits, form in self._forms(letters[:end]):
                if form.stem.word_class == "prefix":
                    if head is None and not edits and len(rest) > 1:
                        yield from self._analyses(rest, form)
                elif may_end and (head is None or form.stem.is_loan):
                    cost = head_cost + form.cost + _LOAN_EDIT_COST * edits * form.stem.is_loan
                    for searched, chain in self.endings.read(form.states, form.ending, form.needs, rest):
                        if chain.morphs and _is_unusual(form, chain.morphs[0]):
                            continue
                        yield (
                            cost + _EDIT_COST * edits + searched,
                            Analysis(cost + chain.cost, form, chain.morphs, head),
                        )

    def _forms_near(self, letters: str) -> list[tuple[int, StemForm]]:
        most = 1 if len(letters) > 1 else 0
        most += len(letters) > 4
        near = (
            stem
            for spelling, stem in self._with_skeleton(skeleton(letters))
            if Levenshtein.distance(spelling, letters) <= most + 1
        )
        forms = (
            (Levenshtein.distance(loose(form.ottoman), letters), form) for stem in near for form in _plain_forms(stem)
        )
        return [(edits, form) for edits, form in forms if edits <= most - (form.stem.is_loan and most > 1)]

    def _stems_with_skeleton(self, key: str) -> list[tuple[str, Stem]]:
        return [(loose(stem.ottoman), stem) for stem in self._stems.get(key, ())]

    def _guess(self, word: str) -> Reading:
        """A new stem, read by the letter model, with known suffixes."""
        letters, found = loose(word)[:LONGEST_WORD], []
        for end, (cost, key) in enumerate(shipped_model().read(letters), 1):
            if key and (end > 2 or end == len(letters)):
                form = StemForm(
                    key,
                    Stem(key, letters[:end], kind=GUESSED),
                    letters[:end],
                    ("noun",),
                    ending_of(key),
                    "anything",
                    cost,
                )
                for searched, chain in self.endings.read(form.states, form.ending, form.needs, letters[end:]):
                    found.append(Reading(_NEW_STEM_COST + cost + searched, Analysis(cost, form, chain.morphs)))
        return min(found, key=attrgetter("cost"))


@lru_cache(50_000)
def _plain_forms(stem: Stem) -> list[StemForm]:
    """In the lexicon's own orthography, and with one harmony."""
    forms: dict[tuple[str, str, bool], StemForm] = {}
    for form in forms_of(stem):
        forms.setdefault((form.ottoman, form.needs, form.ending.last == "'"), form)
    return list(forms.values())


def _is_unusual(form: StemForm, first: Morph) -> bool:
    """Shapes that the analyser accepts in a text, but that we would not write: başlıyan, akılı."""
    if form.needs == "y":
        return first.suffix.name != "present-yor" and "before-y" not in form.stem.flags
    return "drop" in form.stem.flags and form.needs == "anything" and first.letters[0] in VOWELS


def _takes_izafet(analysis: Analysis) -> bool:
    is_nominal = analysis.stem.word_class not in ("verb", "particle", "pronoun", "pronoun-n", "copula")
    return is_nominal and analysis.stem.is_loan and all("loan" in morph.suffix.follows for morph in analysis.suffixes)


def _weighed(analysis: Analysis, word: str, marks_kaf: bool) -> Iterator[Reading]:
    plain = Reading(analysis.cost, analysis)
    spellings = {plain: spell(analysis)}
    if _takes_izafet(analysis):
        spellings[Reading(analysis.cost + _IZAFET_COST, analysis, True)] = with_izafet(spellings[plain], plain.letters)
    theirs = loose(word)
    for reading, spelling in spellings.items():
        ours = loose(spelling)
        edits = _EDIT_COST * Levenshtein.distance(ours, theirs) + _LAST_LETTER_COST * (ours[-1:] != theirs[-1:])
        marks = _MARK_COST * mark_edits(spelling if marks_kaf else plain_kaf(spelling), word)
        yield reading._replace(cost=reading.cost + edits + marks)
