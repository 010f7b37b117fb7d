"""New stems from sentences whose Ottoman spelling is known."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.morphology.lexicon import COLUMNS, Stem
from corpus_forge.morphology.stem_forms import lookup_key
from corpus_forge.ottoman.compare import compare
from corpus_forge.ottoman.extend.edit import Outcome, merge_rows
from corpus_forge.ottoman.gold import read_gold
from corpus_forge.ottoman.letters import align_letters
from corpus_forge.ottoman.ottomanizer import ottomanizer_for
from corpus_forge.ottoman.spelling import with_izafet, with_suffixes
from corpus_forge.ottoman.words import Word
from corpus_forge.text.casing import capitalize, lower
from corpus_forge.text.script import NON_JOINER, bare_letters, ottoman_problem, standard_letters


def learn_stems(
    pairs: Path | str,
    to: Path | str,
    lexicons: Sequence[Path | str] = (),
    suffixes: Sequence[Path | str] = (),
    *,
    dry_run: bool = False,
) -> list[Outcome]:
    """Only words that would be guessed are learned, each in the spelling that most of its uses have."""
    own = [to] if Path(to).exists() and Path(to).stat().st_size else []
    ottomanizer = ottomanizer_for(load_analyser([*lexicons, *own], suffixes))
    votes: dict[tuple[str, str], Counter[str]] = {}
    for sentence in read_gold(Path(pairs)):
        for gold, ours, _ in compare(sentence.words, ottomanizer.words(sentence.latin)):
            if (
                gold
                and len({word.latin for word in ours}) == 1
                and ours[0].source == "guess"
                and len(ours[0].analyses) == 1
            ):
                true = standard_letters(unicodedata.normalize("NFKC", " ".join(gold)))
                for stem in _stems(
                    ours[0], "".join(letter for letter in true if letter.isalpha() or letter in f" {NON_JOINER}\u064b")
                ):
                    votes.setdefault((stem.latin, stem.word_class), Counter())[stem.ottoman] += 1
                    break
    rows = [
        (str(pairs), dict(zip(COLUMNS, (latin, spellings.most_common(1)[0][0], word_class, "", ""), strict=True)))
        for (latin, word_class), spellings in sorted(votes.items(), key=lambda vote: -vote[1].total())
    ]
    return merge_rows(rows, Path(to), dry_run=dry_run)


def _stems(word: Word, true: str) -> Iterator[Stem]:
    """The stems that give the true spelling with our suffixes; those with the most suffixes first."""
    (analysis,) = word.analyses
    latin = (analysis.head.letters if analysis.head else "") + analysis.form.letters
    word_class = analysis.stem.word_class
    for kept in range(len(analysis.suffixes) + 1 if word_class != "verb" else 1):
        key = latin + "".join(morph.letters for morph in analysis.suffixes[:kept])
        for end in range(len(true), 0, -1):
            form = analysis.form._replace(letters=key, ottoman=true[:end].rstrip(f" {NON_JOINER}"))
            spelled = with_suffixes(form, analysis.suffixes[kept:]) if form.ottoman else ""
            if bare_letters(with_izafet(spelled, key) if word.izafet else spelled) != bare_letters(true):
                continue
            if align_letters(key, form.ottoman) and not ottoman_problem(form.ottoman):
                written = analysis.stem.latin if lookup_key(analysis.stem.latin) == key else key
                yield Stem(capitalize(written) if word_class == "name" else lower(written), form.ottoman, word_class)
