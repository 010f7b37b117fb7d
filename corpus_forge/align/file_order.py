"""Folders of files: putting both editions' files in one order, by their content."""

from collections.abc import Sequence
from pathlib import PurePath

import numpy as np

from corpus_forge.align.anchors import candidate_anchors
from corpus_forge.align.terms import terms_of
from corpus_forge.stats.arrays import Ints
from corpus_forge.text.records import Passage


def common_order(old: Sequence[Passage], modern: Sequence[Passage]) -> tuple[Ints, Ints]:
    """Each edition's sentence numbers, with its files so arranged that counterparts stand at the same place."""
    orders = np.arange(len(old)), np.arange(len(modern))
    if all(len({sentence.source for sentence in side}) == 1 for side in (old, modern)):
        return orders
    anchors = candidate_anchors(*(terms_of([sentence.text for sentence in side]) for side in (old, modern)))
    if anchors is None:
        return orders
    modern_order = _following(modern, anchors.modern, anchors.old, [sentence.source for sentence in old])
    places = np.argsort(modern_order)[anchors.modern]
    return _following(old, anchors.old, places, [modern[at].source for at in modern_order]), modern_order


def _following(side: Sequence[Passage], anchored: Ints, counterparts: Ints, other_sources: Sequence[str]) -> Ints:
    """A file goes where its anchors point; with none, to its namesake; with neither, after the file before it."""
    numbers: dict[str, int] = {}
    files = np.array([numbers.setdefault(sentence.source, len(numbers)) for sentence in side])
    namesakes = {
        PurePath(source).stem: at
        for source, at in dict(zip(other_sources, range(len(other_sources)), strict=True)).items()
    }
    anchored_files, places = files[anchored], [-1.0]
    for source, number in numbers.items():
        pointed = counterparts[anchored_files == number]
        places.append(float(np.median(pointed)) if len(pointed) else namesakes.get(PurePath(source).stem, places[-1]))
    return np.argsort(np.array(places[1:])[files], kind="stable")
