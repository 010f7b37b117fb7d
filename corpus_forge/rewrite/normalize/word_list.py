"""wordfreq's word lists, as a lexicon of the modern language."""

from collections.abc import Mapping
from functools import cache

from corpus_forge.errors import InputError

_COMMONEST_WORDS = 300
_LEAST_SHARE = 0.5


@cache
def listed_words(language: str) -> dict[str, float]:
    """Case-folded words with their frequencies. No language has no words."""
    if not language:
        return {}
    import wordfreq

    if language not in (languages := wordfreq.available_languages()):
        raise InputError(f"no word list for the language {language!r}; use auto, none, {', '.join(sorted(languages))}")
    bins = wordfreq.read_cBpack(languages[language])
    frequencies: dict[str, float] = {}
    for centibels, words in enumerate(bins):
        frequencies.update(dict.fromkeys(words, 9 - centibels / 100))
    return frequencies


def find_language(counts: Mapping[str, int]) -> str:
    """The language whose list has most of the commonest words, or "" if none has half."""
    import wordfreq

    words = sorted(filter(str.isalpha, counts), key=counts.__getitem__, reverse=True)[:_COMMONEST_WORDS]
    common = {word.casefold() for word in words}
    found = {
        language: sum(len(common.intersection(words)) for words in wordfreq.read_cBpack(path))
        for language, path in sorted(wordfreq.available_languages("small").items())
    }
    best = max(found, key=found.__getitem__)
    return best if found[best] > _LEAST_SHARE * len(common) else ""
