"""The stems that a text needs and the lexicon lacks, and those that it reads in several ways."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.morphology.lexicon import CLASSES, Stem
from corpus_forge.ottoman.chunks import Chunk
from corpus_forge.ottoman.guess import GUESSED
from corpus_forge.ottoman.ottomanizer import ottomanizer_for
from corpus_forge.text.casing import capitalize, lower
from corpus_forge.text.characters import normalize
from corpus_forge.text.script import bare_letters
from corpus_forge.text.sheets import write_sheet

_EXAMPLE_WORDS = 6
_FORMS_SHOWN = 5
_AMBIGUOUS_SHARE = 0.1
_COLUMNS = {
    "latin": 20,
    "ottoman": 20,
    "guess": 20,
    "class": 10,
    "flags": 10,
    "status": 10,
    "tokens": 8,
    "forms": 40,
    "example": 80,
}


class Wanted(NamedTuple):
    """`status` is `missing` or `ambiguous`; an ambiguous stem's `guess` lists its readings, the usual one first."""

    latin: str
    guess: str
    word_class: str
    status: str
    tokens: int
    forms: str
    example: str


def missing_stems(
    lines: Iterable[str], count: int = 500, lexicons: Sequence[Path | str] = (), suffixes: Sequence[Path | str] = ()
) -> list[Wanted]:
    """The `count` missing stems that would gain the most tokens, then a tenth as many ambiguous ones."""
    ottomanizer = ottomanizer_for(load_analyser(lexicons, suffixes))
    uses: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for line in lines:
        chunks = normalize(line).split()
        uses.update(chunks)
        for at, chunk in enumerate(chunks):
            if chunk not in examples:
                examples[chunk] = " ".join(chunks[max(at - _EXAMPLE_WORDS, 0) : at + _EXAMPLE_WORDS + 1])
    found: dict[tuple[str, str], Wanted] = {}
    forms: dict[tuple[str, str], dict[str, None]] = {}
    for text, tokens in uses.most_common():
        for status, stem, form in _wants(ottomanizer.chunk(text)):
            key = status, lower(stem.latin)
            wanted = found.get(key, Wanted(stem.latin, stem.ottoman, stem.word_class, status, 0, "", examples[text]))
            forms.setdefault(key, {})[form] = None
            found[key] = wanted._replace(tokens=wanted.tokens + tokens, forms=" ".join(list(forms[key])[:_FORMS_SHOWN]))
    ranked = sorted(found.values(), key=lambda wanted: -wanted.tokens)
    return [
        *[wanted for wanted in ranked if wanted.status == "missing"][:count],
        *[wanted for wanted in ranked if wanted.status == "ambiguous"][: int(count * _AMBIGUOUS_SHARE)],
    ]


def write_missing(wanted: Iterable[Wanted], sheet: Path | str) -> None:
    rows = [(each.latin, "", each.guess, each.word_class, "", *each[3:]) for each in wanted]
    write_sheet(Path(sheet), _COLUMNS, rows, {"class": CLASSES[:9]})


def _wants(chunk: Chunk) -> Iterable[tuple[str, Stem, str]]:
    for word in chunk.words:
        if word.source != "guess":
            continue
        new = [analysis.stem for analysis in word.analyses if analysis.stem.kind == GUESSED]
        for stem in new:
            yield (
                "missing",
                stem._replace(latin=capitalize(stem.latin)) if stem.word_class == "name" else stem,
                word.latin,
            )
        if not new and len(word.analyses) == 1:  # Another orthography of a known stem, or two stems run together.
            forms = [form for form in (word.analyses[0].head, word.analyses[0].form) if form]
            stem = Stem("".join(form.letters for form in forms), " ".join(form.ottoman for form in forms))
            yield "missing", stem._replace(word_class=forms[-1].stem.word_class), word.latin
    if chunk.rivals:
        first = chunk.rivals[0].analyses[0]
        rivals = [word.analyses[0] for word in chunk.rivals]
        spellings = {
            bare_letters(rival.stem.ottoman): rival.stem.ottoman
            for rival in rivals
            if rival.form.letters == first.form.letters
        }
        if len(spellings) > 1:
            yield "ambiguous", first.stem._replace(ottoman=" / ".join(spellings.values())), chunk.rivals[0].latin
