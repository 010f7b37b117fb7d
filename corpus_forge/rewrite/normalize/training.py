"""Training: tables from all the pairs, and rankers from parts of them that those tables were kept from."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress

import numpy as np

from corpus_forge.errors import InputError
from corpus_forge.rewrite.normalize.automaton import learn_automaton
from corpus_forge.rewrite.normalize.candidates import Candidates
from corpus_forge.rewrite.normalize.context import Casing, case_choices, word_choices
from corpus_forge.rewrite.normalize.letter_links import LONGEST_WORD, link_letters
from corpus_forge.rewrite.normalize.normalizer import Normalizer
from corpus_forge.rewrite.normalize.pairs import WordPair
from corpus_forge.rewrite.normalize.ranker import learn_ranker
from corpus_forge.rewrite.normalize.running_text import TOKEN
from corpus_forge.rewrite.normalize.silver import by_learned_rules, by_written_rules
from corpus_forge.rewrite.normalize.transducer import learn_transducer
from corpus_forge.rewrite.normalize.word_list import find_language, load_word_list
from corpus_forge.text.characters import normalize

_FOLDS = 5
_RUN = 25
_ENOUGH_HELD_OUT = 50_000
_LETTER_ORDER = 6
_MOST_EXTRA_WORDS = 100_000
_MOST_SILVER_WORDS = 20_000
_TURKISH_SHARE = 0.02


def train(
    pairs: Sequence[WordPair],
    target_text: Iterable[str] = (),
    silver_text: Iterable[str] = (),
    rules: Sequence[WordPair] = (),
    language: str = "auto",
) -> Normalizer:
    """From (old, modern) words in running order. Silver pairs, made of `silver_text`, teach the transducer only."""
    if not pairs or not all(normalize(word).strip() for pair in set(pairs) for word in pair):
        raise InputError("training needs pairs, each with an old word and a modern one")
    has_turkish_letters = sum("ı" in new or "İ" in new for _, new in pairs) > _TURKISH_SHARE * len(pairs)
    plain = Casing(has_turkish_letters if language in ("auto", "none") else language == "tr", {})
    extra = _commonest(target_text, _MOST_EXTRA_WORDS)
    keys = {pair: (plain.key(pair[0]), plain.key(pair[1])) for pair in dict.fromkeys(pairs)}
    artificial = _silver(silver_text, rules, keys.values(), plain)
    links = link_letters(list(dict.fromkeys([*keys.values(), *artificial])))
    if language == "auto":
        language = find_language(Counter(keys[pair][1] for pair in pairs))
    listed = load_word_list(language := "" if language == "none" else language)

    def tables(part: Sequence[WordPair]) -> tuple[Candidates, Casing]:
        seen: dict[str, dict[str, int]] = {}
        counts = Counter(keys[pair] for pair in part)
        for (old, new), count in counts.items():
            seen.setdefault(old, {})[new] = count
        known, case = _known_words(Counter(new for _, new in part) + Counter(extra), plain)
        linked = [pair for pair in dict.fromkeys([*counts, *artificial]) if pair in links]
        transducer = learn_transducer((pair[0], links[pair]) for pair in linked)
        letters = learn_automaton((word for word in known if len(word) <= LONGEST_WORD), _LETTER_ORDER)
        return Candidates(seen, known, language, listed, transducer, letters), case

    words, capitals = [], []
    folds = np.arange(len(pairs)) // min(_RUN, 1 + len(pairs) // _FOLDS**2) % _FOLDS
    for fold in range(min(folds.max() + 1, 1 + _ENOUGH_HELD_OUT * _FOLDS // len(pairs))):
        candidates, case = tables(list(compress(pairs, folds != fold)))
        held_out = list(compress(pairs, folds == fold))
        olds, news = zip(*map(keys.__getitem__, held_out), strict=True)
        choices, texts = word_choices(olds, candidates)
        words.append((choices, np.array(texts, object)[choices.lines] == np.array(news, object)[choices.groups]))
        choices, texts = case_choices([old for old, _ in held_out], news, case, candidates.known)
        capitals.append((choices, np.array(texts, object) == np.array(held_out, object)[choices.groups, 1]))
    return Normalizer(*tables(pairs), learn_ranker(words), learn_ranker(capitals))


def _commonest(lines: Iterable[str], count: int) -> dict[str, int]:
    return dict(Counter(token for line in lines for token in TOKEN.findall(line)).most_common(count))


def _silver(text: Iterable[str], rules: Sequence[WordPair], pairs: Iterable[WordPair], case: Casing) -> list[WordPair]:
    words = dict.fromkeys(case.key(word) for word in _commonest(text, _MOST_SILVER_WORDS) if word.isalpha())
    if rules:
        return by_written_rules(words, [(case.key(old), case.key(new)) for old, new in rules])
    return by_learned_rules(words, pairs) if words else []


def _known_words(forms: Mapping[str, int], plain: Casing) -> tuple[dict[str, int], Casing]:
    known, capitals = Counter[str](), dict[str, tuple[str, int]]()
    for form in sorted(forms, key=forms.__getitem__, reverse=True):
        known[key := plain.key(form)] += forms[form]
        if form != form.lower():
            commonest, count = capitals.get(key, (form, 0))
            capitals[key] = commonest, count + forms[form]
    return dict(known), plain._replace(capitals=capitals)
