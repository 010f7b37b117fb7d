"""The baseline of the thesis's Figure 3.1: the longest known stem, and the rest looked up among the suffixes."""

from corpus_forge.morphology.analyser import Analysis
from corpus_forge.morphology.stem_forms import lookup_key
from corpus_forge.ottoman.spelling import spell
from corpus_forge.ottoman.words import Word, WordSpeller


class ThesisSpeller(WordSpeller):
    """It has our dictionary and suffixes, but no second try with a shorter stem, no izafet and no context."""

    def readings(self, latin: str) -> list[Word]:
        key = lookup_key(latin)
        forms = list(self._analyser.forms(key))
        longest = sorted((form for form in forms if form.letters == forms[-1].letters), key=lambda form: form.cost)
        for form in longest:
            if chain := self._analyser.chains.read(form.states, form.ending, key[len(form.letters) :]):
                analysis = Analysis(form.cost + chain.cost, form, chain.morphs)
                return [Word(latin, spell(analysis), "lexicon", (analysis,))]
        return [self._guessed(latin.replace("-", ""))._replace(latin=latin)]
