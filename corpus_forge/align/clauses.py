"""Cutting long pairs at the clause boundaries on which both sides agree."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from corpus_forge.align.editions import Pair
from corpus_forge.align.glossary import load_glossary
from corpus_forge.align.settings import AlignSettings
from corpus_forge.align.word_links import WordLinks, link_words
from corpus_forge.stats.arrays import Flags, Floats, spread, sums
from corpus_forge.text.characters import fold
from corpus_forge.text.files import shipped
from corpus_forge.text.sentences import split_sentences
from corpus_forge.text.tables import read_shipped

_PAUSE = re.compile(r"[,;:] (?=\S)")
_MOST_CROSSING = 0.4
_WORDS_AT_A_CUT = 2
_LEAST_HOLD = 0.5
_MOST_STRAY = 2.0


class _Cut(NamedTuple):
    """After this many clauses of each side, and whether the last word before it has a counterpart."""

    old: int
    modern: int
    old_is_linked: bool = True
    modern_is_linked: bool = True


def cut_pairs(pairs: Sequence[Pair], settings: AlignSettings) -> list[list[Pair]]:
    """The pieces of each pair, in order; a pair that is not cut is its own only piece."""
    olds, moderns = [_clauses(pair.old.text) for pair in pairs], [_clauses(pair.modern.text) for pair in pairs]
    links = link_words(olds, moderns, load_glossary(settings.glossaries))
    ratio = links.modern.letters.sum() / max(1, links.old.letters.sum())
    pieces = []
    for pair, old, modern, cuts in zip(pairs, olds, moderns, _clean_cuts(links), strict=True):
        bounds = [_Cut(0, 0), *_chosen(old, modern, cuts, ratio, settings), _Cut(len(old), len(modern))]
        sides = [(" ".join(old[a.old : b.old]), " ".join(modern[a.modern : b.modern])) for a, b in pairwise(bounds)]
        cut = [
            Pair(pair.old._replace(text=left), pair.modern._replace(text=right), pair.score) for left, right in sides
        ]
        pieces.append(cut if len(cut) > 1 else [pair])
    return pieces


def _clauses(text: str) -> list[str]:
    """Cut after sentences, colons, semicolons and commas, but never inside brackets."""
    clauses = []
    for sentence in split_sentences(text):
        start = 0
        for pause in _PAUSE.finditer(sentence):
            clause = sentence[start : pause.end() - 1]
            if clause.count("(") <= clause.count(")"):
                clauses.append(clause)
                start = pause.end()
        clauses.append(sentence[start:])
    return clauses


def _is_a_clause_boundary(cut: _Cut, old: list[str], modern: list[str]) -> bool:
    """One side may vouch for the other, unless the other's last word is unanswered: it may open the next clause."""
    old_ends, modern_ends = _ends_a_clause(old[cut.old - 1]), _ends_a_clause(modern[cut.modern - 1])
    return (old_ends or modern_ends) and (old_ends or cut.old_is_linked) and (modern_ends or cut.modern_is_linked)


def _ends_a_clause(text: str) -> bool:
    """Most commas do not: they follow a subject, or an item of a list."""
    last = text.rpartition(" ")[2]
    return not last.endswith(",") or (last.islower() and f" {fold(last[:-1])}".endswith(_clause_endings()))


@cache
def _clause_endings() -> tuple[str, ...]:
    endings = (fold(row["ending"]) for _, row in read_shipped(shipped("lexicons") / "clause_endings.tsv"))
    return tuple(ending[1:] if ending.startswith("-") else f" {ending}" for ending in endings)


def _clean_cuts(links: WordLinks) -> list[list[_Cut]]:
    """For each pair, the cuts that no word link crosses and that linked words hold in place from both sides."""
    old, modern, (at, to, probability) = links.old, links.modern, links.links
    pair, old_clause = spread(
        old.first_segments[:-1] + 1, np.maximum(old.first_segments[:-1] + 1, old.first_segments[1:])
    )
    firsts = modern.first_segments[pair] + 1
    owner, modern_clause = spread(firsts, np.maximum(firsts, modern.first_segments[pair + 1]))
    pair, old_clause = pair[owner], old_clause[owner]
    link_starts = np.searchsorted(at, old.starts)
    cut, link = spread(link_starts[pair], link_starts[pair + 1])
    old_gap, modern_gap = (
        at[link] - old.segment_starts[old_clause][cut],
        to[link] - modern.segment_starts[modern_clause][cut],
    )

    def total(is_counted: Flags, weights: Floats) -> Floats:
        return sums(cut, is_counted * weights[link], len(pair))

    is_clean = total((old_gap < 0) != (modern_gap < 0), probability) < _MOST_CROSSING
    nearest, farthest = np.minimum(old_gap, modern_gap), np.maximum(old_gap, modern_gap)
    is_clean &= total((farthest < 0) & (nearest >= -1 - _WORDS_AT_A_CUT), probability) > _LEAST_HOLD
    is_clean &= total((nearest >= 0) & (farthest <= _WORDS_AT_A_CUT), probability) > _LEAST_HOLD
    cuts: list[list[_Cut]] = [[] for _ in old.starts[1:]]
    counts = old_clause - old.first_segments[pair], modern_clause - modern.first_segments[pair]
    are_linked = (
        np.r_[0, words.linked][words.segment_starts[clause]] > _LEAST_HOLD
        for words, clause in ((old, old_clause), (modern, modern_clause))
    )
    for number, *after in np.column_stack((pair, *counts, *are_linked))[is_clean].tolist():
        cuts[number].append(_Cut(*after))
    return cuts


def _chosen(old: list[str], modern: list[str], cuts: list[_Cut], ratio: float, settings: AlignSettings) -> list[_Cut]:
    """A piece is halved, as evenly as its cuts allow, for as long as it is too long."""
    cuts = [cut for cut in cuts if _is_a_clause_boundary(cut, old, modern)]
    if not cuts:
        return []
    words = [[0, *accumulate(len(clause.split()) for clause in side)] for side in (old, modern)]
    letters = [[0, *accumulate(sum(map(str.isalnum, clause)) for clause in side)] for side in (old, modern)]

    def shorter_side(start: _Cut, end: _Cut) -> int:
        return min(words[0][end.old] - words[0][start.old], words[1][end.modern] - words[1][start.modern])

    def is_sound(start: _Cut, end: _Cut) -> bool:
        expected = ratio * (letters[0][end.old] - letters[0][start.old])
        found = letters[1][end.modern] - letters[1][start.modern]
        return (
            shorter_side(start, end) >= settings.shortest_clause
            and (found - expected) ** 2 <= _MOST_STRAY**2 * (found + expected) / 2
        )

    def halve(start: _Cut, end: _Cut) -> list[_Cut]:
        sound = [cut for cut in cuts if is_sound(start, cut) and is_sound(cut, end)]
        if not sound or words[0][end.old] - words[0][start.old] <= settings.cut_above:
            return []
        middle = max(sound, key=lambda cut: min(shorter_side(start, cut), shorter_side(cut, end)))
        return [*halve(start, middle), middle, *halve(middle, end)]

    return halve(_Cut(0, 0), _Cut(len(old), len(modern)))
