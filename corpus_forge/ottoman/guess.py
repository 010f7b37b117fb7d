"""The likeliest analysis of a word that the lexicon does not have."""

import re
from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter

from corpus_forge.morphology.analyser import Analyser, Analysis
from corpus_forge.morphology.chains import Chain
from corpus_forge.morphology.lexicon import Stem
from corpus_forge.morphology.sounds import VOWELS, Ending, ending_of
from corpus_forge.morphology.stem_forms import StemForm, lookup_key, softened_spelling, start_states
from corpus_forge.ottoman.spelling import with_izafet
from corpus_forge.ottoman.stem_model import StemModel, shipped_model
from corpus_forge.store.memo import Memo
from corpus_forge.text.casing import lower

GUESSED = "guessed"

_ALIKE = str.maketrans("bcdgğıüöâîû", "pçtkkiuoaiu", "'")
_DOUBLED = re.compile(r"([^aeiou\n])\1")
_IZAFET = re.compile("y?[ıiuü]")
_SHORTEST_STEM = 3
_UNKNOWN_STEM_COST = 2.5
_UNKNOWN_VERB_COST = 1.5
_RESPELLED_COST = 1.5
_NO_HARMONY_COST = 1.5
_RUN_TOGETHER_COST = -0.5
_LINKED_COST = -1.0
_SUFFIXED_NAME_COST = 1.0


class Guesser:
    def __init__(self, analyser: Analyser, model: StemModel | None = None) -> None:
        self._analyser = analyser
        self._model = model or shipped_model()
        self._spell = Memo(self._model.spell, 30_000)

    def guess(self, word: str) -> Analysis:
        """A known stem in another orthography, two known words run together, or a new stem with known suffixes."""
        written = lower(word).replace("iyy", "iy")
        key = lookup_key(written)
        name, apostrophe, ending = written.rpartition("'")
        if (
            word[0].isupper()
            and apostrophe
            and len(name) > 1
            and (chain := detached_suffixes(self._analyser, ending, name))
        ):
            known = [
                found.form
                for found in self._analyser.analyses(word[: len(name)])
                if not found.suffixes and not found.head
            ]
            return Analysis(chain.cost, known[0] if known else self._new_form(name, "name"), chain.morphs)
        cost, length, word_class, chain = min(self._new_stems(key, word[0].isupper()), key=lambda stem: stem[0])
        near = min((*self._respelled(key), *self._run_together(key)), key=lambda found: found.cost, default=None)
        if near and near.cost < cost:
            return near
        return Analysis(
            cost, self._new_form(_first_letters(written, length), word_class, bool(chain.morphs)), chain.morphs
        )

    def _new_stems(self, key: str, capital: bool) -> Iterator[tuple[float, int, str, Chain]]:
        read = self._analyser.chains.read
        for length, (cost, is_loan) in enumerate(self._model.stem_costs(key), 1):
            stem, rest = key[:length], key[length:]
            if not rest:
                yield _UNKNOWN_STEM_COST + cost, length, "noun", Chain(0.0, ())
            elif length >= _SHORTEST_STEM:
                cost += _UNKNOWN_STEM_COST + _SUFFIXED_NAME_COST * capital
                ending = ending_of(stem)
                if chain := read(("noun", "loan") if is_loan else ("noun",), ending, rest):
                    yield cost + chain.cost, length, "noun", chain
                if not is_loan and (chain := read(("long-verb",), ending, rest)):
                    yield cost + chain.cost + _UNKNOWN_VERB_COST, length, "verb", chain

    def _new_form(self, written: str, word_class: str, suffixed: bool = False) -> StemForm:
        key = lookup_key(written)
        softened = suffixed and word_class == "noun" and key.endswith("ğ")
        latin = written[:-1] + "k" if softened else written
        ottoman = self._spell[latin]
        if word_class == "verb" and key.endswith("a"):
            ottoman = ottoman[:-1] + "ا"
        stem = Stem(latin, ottoman, word_class, kind=GUESSED)
        return StemForm(
            key,
            stem,
            softened_spelling(ottoman) if softened else ottoman,
            (word_class,),
            ending_of(key),
            "anything",
            0.0,
        )

    def _respelled(self, key: str) -> Iterator[Analysis]:
        """Transcriptions differ in voicing, doubling and the dots of vowels, and writers in harmony."""
        alike = key.translate(_ALIKE)
        for length in range(_SHORTEST_STEM + 1, len(key) + 1):
            for stem in self._by_skeleton.get(_undoubled(alike[:length]), ()):
                letters, rest = key[:length], key[length:]
                states = start_states(stem, letters)
                chain = self._analyser.chains.read(states, ending_of(letters), rest)
                cost = 9 - stem.frequency + _RESPELLED_COST + _NO_HARMONY_COST * (chain is None)
                if chain := chain or _in_any_harmony(self._analyser, states, letters[-1], rest):
                    ottoman = softened_spelling(stem.ottoman) if letters[-1] == "ğ" else stem.ottoman
                    form = StemForm(letters, stem, ottoman, states, ending_of(letters), "anything", cost)
                    yield Analysis(cost + chain.cost, form, chain.morphs)

    def _run_together(self, key: str) -> Iterator[Analysis]:
        """Two words, or two loans and the izafet between them: hüsnüniyet."""
        for head in self._analyser.forms(key):
            rest = key[len(head.letters) :]
            if len(head.letters) < _SHORTEST_STEM or head.stem.word_class == "verb":
                continue
            yield from self._after(head, rest, _RUN_TOGETHER_COST)
            if head.stem.is_loan and (link := _IZAFET.match(rest)):
                linked = head._replace(letters=head.letters + link[0], ottoman=with_izafet(head.ottoman, head.letters))
                yield from (
                    found for found in self._after(linked, rest[link.end() :], _LINKED_COST) if found.stem.is_loan
                )

    def _after(self, head: StemForm, rest: str, cost: float) -> Iterator[Analysis]:
        for found in self._analyser.analyses_of_guess(rest)[:1] if len(rest) >= _SHORTEST_STEM else ():
            if found.head is None and len(found.form.letters) >= _SHORTEST_STEM:
                yield found._replace(cost=head.cost + found.cost + cost, head=head)

    @cached_property
    def _by_skeleton(self) -> dict[str, list[Stem]]:
        stems = [stem for stem in self._analyser.stems if stem.word_class not in ("verb", "phrase", "prefix")]
        index: dict[str, list[Stem]] = {}
        for skeleton, stem in zip(
            _undoubled(lower("\n".join(stem.latin for stem in stems)).translate(_ALIKE)).split("\n"), stems, strict=True
        ):
            index.setdefault(skeleton, []).append(stem)
        return index


def detached_suffixes(analyser: Analyser, letters: str, after: str = "") -> Chain | None:
    """Suffixes after a number, a quotation or a foreign name, whose letters do not tell how it sounds."""
    lasts = "at" if not after or after[-1] in VOWELS else "ta"
    chains = (
        _in_any_harmony(analyser, (state,), last, lookup_key(letters))
        for last in lasts
        for state in ("numeral", "third")
    )
    return min(filter(None, chains), key=lambda chain: chain.cost, default=None) if letters else None


def _in_any_harmony(analyser: Analyser, states: tuple[str, ...], last: str, letters: str) -> Chain | None:
    return next(filter(None, (analyser.chains.read(states, Ending(vowel, last), letters) for vowel in "iıüu")), None)


def _undoubled(letters: str) -> str:
    return _DOUBLED.sub(itemgetter(1), letters)


def _first_letters(written: str, count: int) -> str:
    end = count
    while len(written[:end].replace("'", "")) < count and end < len(written):
        end += 1
    return written[:end]
