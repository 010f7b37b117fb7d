"""Chooses between the readings of a word by its neighbours."""

from collections.abc import Iterable, Sequence

from corpus_forge.morphology.analyser import Analysis
from corpus_forge.morphology.lexicon import Stem
from corpus_forge.morphology.stem_forms import lookup_key
from corpus_forge.ottoman.chunks import Chunk
from corpus_forge.ottoman.words import Word
from corpus_forge.store.memo import Memo
from corpus_forge.text.script import bare_letters

_IN_PHRASE = 6.0
_NAME_BEFORE_TITLE = 4.0
_NAME_BY_CAPITAL = 1.5
_LOAN_AFTER_IZAFET = 2.5
_LOAN_BEFORE_AUXILIARY = 2.0

_KEYS = Memo(lookup_key, 25_000)


def neighbour(chunks: Sequence[Chunk], at: int, step: int) -> Word | None:
    """The next word (step 1) or the last one (step -1), unless punctuation stands between."""
    if not 0 <= at + step < len(chunks):
        return None
    first, second = (chunks[at], chunks[at + 1]) if step > 0 else (chunks[at - 1], chunks[at])
    if first.signs[-1] or second.signs[0] or not (first.words and second.words):
        return None
    return second.words[0] if step > 0 else first.words[-1]


class Chooser:
    def __init__(self, stems: Iterable[Stem]) -> None:
        self._phrases = {
            tuple(lookup_key(word.split("-")[0]) for word in stem.latin.split()): [
                bare_letters(word) for word in stem.ottoman.split()
            ]
            for stem in stems
            if stem.word_class == "phrase"
        }
        self._in_phrases = {key for keys in self._phrases for key in keys}

    def choose(self, chunks: Sequence[Chunk], at: int) -> Word:
        before, after = neighbour(chunks, at, -1), neighbour(chunks, at, 1)
        return min(chunks[at].rivals, key=lambda word: word.analyses[0].cost - self._support(word, before, after))

    def _support(self, word: Word, before: Word | None, after: Word | None) -> float:
        analysis = word.analyses[0]
        stem = analysis.form.stem
        following = after.analyses[0] if after and after.analyses else None
        support = 0.0
        if before and before.izafet:
            support += _LOAN_AFTER_IZAFET * stem.is_loan
        if stem.word_class == "name" and word.latin[0].isupper():
            if following and "title" in following.stem.flags and not analysis.suffixes:
                support += _NAME_BEFORE_TITLE
            elif not word.latin.isupper() and (before or (after and after.latin[0].isupper())):
                support += _NAME_BY_CAPITAL
        if following and following.form.stem.latin in ("et", "eyle") and not following.head:
            support += _LOAN_BEFORE_AUXILIARY * (stem.is_loan and not analysis.suffixes)
        if _KEYS[stem.latin] not in self._in_phrases:
            return support
        if before and before.analyses:
            support += self._phrase_support(before.analyses[-1], analysis, 1)
        return support + (self._phrase_support(analysis, following, 0) if following else 0.0)

    def _phrase_support(self, first: Analysis, second: Analysis, side: int) -> float:
        spellings = self._phrases.get((_KEYS[first.stem.latin], _KEYS[second.stem.latin]))
        return _IN_PHRASE if spellings and spellings[side] == bare_letters((first, second)[side].stem.ottoman) else 0.0
