"""Words as stems and suffixes, and back: kitaplarına <-> kitap +plural +its +dative."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from corpus_forge.morphology.analyser import LONGEST_WORD, Analyser
from corpus_forge.morphology.chains import Morph
from corpus_forge.morphology.sounds import ending_of
from corpus_forge.morphology.stem_forms import lookup_key
from corpus_forge.rewrite.inflection import Inflector, reshaped
from corpus_forge.text.casing import upper

Morphemes = tuple[str, ...]

_REMEMBERED_WORDS = 200_000
_MOST_SUFFIXES = 16
_READINGS_TRIED = 3
_APOSTROPHES = ("+'", "+’")
_AS_WRITTEN = (*_APOSTROPHES, "+-")

_WORD = r"\w+(?:['’-]\w+)*"
_SUFFIX = re.compile(rf"\+(?:['’-]?{_WORD}|['’])")
_WORD_OR_PLUS = re.compile(rf"{_WORD}|(?<= )\+")
_MORPHEMES_OR_PLUS = re.compile(rf"({_WORD})?((?: {_SUFFIX.pattern})+)|{_WORD}|(?<= )\+\+")
_IZAFET = re.compile("(.+)(-y?[ıiuü])")
_AFTER_APOSTROPHE = re.compile(r"(.+)(['’])(\w+)")


def is_suffix(token: str) -> bool:
    return token[:1] == "+" and _SUFFIX.fullmatch(token) is not None


def grouped(tokens: Iterable[str]) -> list[Morphemes]:
    """Each stem with its suffixes. A suffix that follows no word is left out."""
    words: list[Morphemes] = []
    for token in tokens:
        if not is_suffix(token):
            words.append((token,))
        elif words and words[-1][0][-1:].isalnum():
            words[-1] += (token,)
    return words


class Segmenter:
    """A word is split only in a way that joins back to it. The reverse map holds the spellings of `words`."""

    def __init__(self, analyser: Analyser, words: Iterable[str] = ()) -> None:
        self.analyser = analyser
        self.inflector = Inflector(analyser)
        self.split = lru_cache(_REMEMBERED_WORDS)(self._split)
        self.form = lru_cache(_REMEMBERED_WORDS)(self._form)
        self._reverse_map: dict[Morphemes, str] = {}
        for word, _ in Counter(word for text in words for word in re.findall(_WORD, text)).most_common():
            for morphemes in self._readings(word):
                self._reverse_map.setdefault(morphemes, word)

    def segment(self, tokens: Iterable[str]) -> list[str]:
        return [morpheme for token in tokens for morpheme in self.split(token)]

    def join(self, tokens: Iterable[str]) -> list[str]:
        return [self.word(morphemes) for morphemes in grouped(tokens)]

    def segment_line(self, line: str) -> str:
        """Spacing, capitals and punctuation stay. A plus sign after a space is doubled."""
        return _WORD_OR_PLUS.sub(lambda match: "++" if match[0] == "+" else " ".join(self.split(match[0])), line)

    def join_line(self, line: str) -> str:
        def joined(match: re.Match[str]) -> str:
            return "".join(self.join(match[0].split())) if match[2] else match[0].replace("++", "+")

        return _MORPHEMES_OR_PLUS.sub(joined, line)

    def word(self, morphemes: Morphemes) -> str:
        """Trailing suffixes are dropped until the rest forms a word."""
        forms = (self.form(morphemes[:end]) for end in range(min(len(morphemes), _MOST_SUFFIXES + 1), 1, -1))
        return next(filter(None, forms), morphemes[0])

    def _form(self, morphemes: Morphemes) -> str | None:
        """The word of exactly these morphemes: from the reverse map, or else by the suffix table."""
        stem, *suffixes = morphemes
        if not suffixes or morphemes in self._reverse_map:
            return self._reverse_map.get(morphemes, stem)
        if suffixes[-1].startswith(_AS_WRITTEN):
            before = self.form(morphemes[:-1])
            return before + suffixes[-1][1:] if before and suffixes[-1] not in _APOSTROPHES else None
        own = list(takewhile(lambda suffix: suffix not in _APOSTROPHES, suffixes))
        features = [suffix[1:] for suffix in suffixes if suffix not in _APOSTROPHES]
        word = self.inflector.word(stem, features, suffixes[0][1:] if not own else "")
        if word and own and own != suffixes:  # Meclisi'ne
            name = self.form((stem, *own)) or word
            word = name + suffixes[len(own)][1:] + word[len(name) :]
        return upper(word) if word and len(stem) > 1 and stem.isupper() else word

    def _split(self, word: str) -> Morphemes:
        return next((morphemes for morphemes in self._readings(word) if self.form(morphemes) == word), (word,))

    def _readings(self, word: str) -> Iterator[Morphemes]:
        if len(word) > LONGEST_WORD or not word[:1].isalnum():
            return
        if izafet := _IZAFET.fullmatch(word):
            yield *self.split(izafet[1]), f"+{izafet[2]}"
            return
        marked = _AFTER_APOSTROPHE.fullmatch(word)
        for analysis in self.analyser.analyses(word)[:_READINGS_TRIED]:
            if not analysis.suffixes:
                yield (word,)
                return
            stem, suffixes = self._cut(word, analysis.suffixes)
            usual = reshaped(stem, analysis.form.letters, lookup_key(analysis.stem.latin))
            for each in (usual, stem) if analysis.form.needs != "anything" else (stem,):
                if each[-1:].isalnum():
                    yield upper(each) if word.isupper() else each, *suffixes
        if marked and (key := lookup_key(marked[1])):
            chain = self.analyser.chains.read(("name",), ending_of(key), lookup_key(marked[3]))
            if chain and key.isalpha():
                yield marked[1], *self._cut(word, chain.morphs)[1]
            yield marked[1], f"+{marked[2]}{marked[3]}"

    def _cut(self, word: str, morphs: Sequence[Morph]) -> tuple[str, list[str]]:
        """The stem as it is written, and the tokens of what follows it."""
        suffixes: list[str] = []
        for morph in reversed(morphs):
            word = word[: -len(morph.letters)]
            suffixes.append(f"+{self.inflector.features[morph.suffix]}")
            if f"+{word[-1:]}" in _APOSTROPHES:
                suffixes.append(f"+{word[-1]}")
                word = word[:-1]
        return word, suffixes[::-1]
