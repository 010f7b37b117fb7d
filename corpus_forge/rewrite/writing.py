"""A model's lower-case tokens as ordinary text, in the capitals and apostrophes of its training corpus."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from corpus_forge.text.casing import capitalize, lower, upper
from corpus_forge.text.characters import normalize
from corpus_forge.text.tokens import tokenize

_ENDS_SENTENCE = (".", "!", "?", "...", "…")
_STARTS_ANEW = (*_ENDS_SENTENCE, ":", '"', "“", "«", "-", "—", "–")
_NO_SPACE_BEFORE = (*_ENDS_SENTENCE, ",", ";", ":", "/")
_NO_SPACE_AFTER = ("/", "%")
_APOSTROPHE = "'"


def learn_forms(lines: Iterable[str]) -> dict[str, str]:
    """The usual form of each token that has capitals, and of each that takes another after a certain token."""
    met, apostrophes = Counter[tuple[str, str, str]](), Counter[str]()
    for line in lines:
        apostrophes.update(re.findall("['’]", line))
        met.update(each for each in _forms_inside_sentences(line) if each[1] != _APOSTROPHE)
    alone = Counter({(_APOSTROPHE, form): count for form, count in apostrophes.items()})
    for (_, token, form), count in met.items():
        alone[token, form] += count
    usual = dict(key for key, _ in reversed(alone.most_common()))
    after = {(before, token): form for (before, token, form), _ in reversed(met.most_common())}
    forms = {token: form for token, form in usual.items() if form != token}
    return forms | {f"{before} {token}": form for (before, token), form in after.items() if form != usual[token]}


def _forms_inside_sentences(line: str) -> Iterator[tuple[str, str, str]]:
    """Each token with the one before it and its form in the line, unless its place may explain a capital."""
    text = normalize(line)
    small, at, before = lower(text), 0, "."
    for token in tokenize(text) if len(small) == len(text) and not text.isupper() else ():
        at = small.index(token, at) + len(token)
        if before not in _STARTS_ANEW:
            yield before, token, text[at - len(token) : at]
        before = token


def as_text(tokens: Sequence[str], source: str, forms: dict[str, str]) -> str:
    """A word that the source has too keeps the source's capitals."""
    kept = {token: form for _, token, form in _forms_inside_sentences(source)}
    words, starts = [], not source.lstrip()[:1].islower()
    quotations_go_on = any(letter.islower() for letter in re.findall(r'[.!?…]["”»] +(\w)', source))
    for before, token in zip(["", *tokens], tokens, strict=False):
        usual = forms.get(token, capitalize(token) if _APOSTROPHE in token else token)
        word = token if token == _APOSTROPHE else kept.get(token) or forms.get(f"{before} {token}", usual)
        words.append(capitalize(word) if starts else word)
        is_ordinal = token == "." and before[-1:].isdigit()
        starts = (token in _ENDS_SENTENCE and not is_ordinal) or (starts and not token[0].isalnum())
        if quotations_go_on and (token in ("”", "»") or (token == '"' and words.count('"') % 2 == 0)):
            starts = False
    text = _joined(words).replace(_APOSTROPHE, forms.get(_APOSTROPHE, _APOSTROPHE))
    return (
        upper(text) if source.isupper() and not any(unicodedata.category(letter) == "Lo" for letter in source) else text
    )


def _joined(words: Sequence[str]) -> str:
    text, is_tight, open_quotes = "", True, set[str]()
    for word in words:
        kind = unicodedata.category(word[0])
        opens, closes = kind in ("Ps", "Pi"), kind in ("Pe", "Pf")
        if word == _APOSTROPHE and word not in open_quotes and text.endswith(("”", "»", '"', ")", ".")):
            opens = closes = True  # It joins a suffix to a quotation or an abbreviation.
        elif word in ('"', _APOSTROPHE):
            open_quotes ^= {word}
            opens, closes = word in open_quotes, word not in open_quotes
        text += word if is_tight or closes or word in _NO_SPACE_BEFORE else f" {word}"
        is_tight = opens or word in _NO_SPACE_AFTER
    return text
