"""Cutting long pairs at the clause boundaries on which both sides agree."""

import re
from collections.abc import Sequence

from corpus_forge.align.editions import Pair
from corpus_forge.align.settings import AlignSettings


def cut_pairs(pairs: Sequence[Pair], settings: AlignSettings) -> list[list[Pair]]:
    """The pieces of each pair, in order; a pair that is not cut is its own only piece."""
    return [_pieces(pair, settings) for pair in pairs]


def _pieces(pair: Pair, settings: AlignSettings) -> list[Pair]:
    old, modern = (re.split(r"(?<=[;:]) ", side.text) for side in (pair.old, pair.modern))
    if len(old) != len(modern) or min(len(piece.split()) for piece in old + modern) < settings.shortest_clause:
        return [pair]
    return [
        pair._replace(old=pair.old._replace(text=a), modern=pair.modern._replace(text=b))
        for a, b in zip(old, modern, strict=True)
    ]
