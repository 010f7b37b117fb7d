"""OCR or PDF text -> clean paragraphs, with a record of all that was changed or left out."""

import re
from bisect import bisect_left
from collections.abc import Container
from math import inf
from operator import attrgetter
from typing import NamedTuple

from corpus_forge.cleanup.candidates import proposer_for
from corpus_forge.cleanup.characters import repair_characters
from corpus_forge.cleanup.confusions import load_confusions
from corpus_forge.cleanup.correction import Corrector, Repair
from corpus_forge.cleanup.draft import Draft
from corpus_forge.cleanup.furniture import take_out_furniture
from corpus_forge.cleanup.hyphens import join_broken_words
from corpus_forge.cleanup.letter_spacing import letter_spaced
from corpus_forge.cleanup.lines import STAGE, Lines
from corpus_forge.cleanup.numbers import number_faults
from corpus_forge.cleanup.paragraphs import join_paragraphs
from corpus_forge.cleanup.settings import CleanupSettings
from corpus_forge.cleanup.spacing import spacing_faults
from corpus_forge.cleanup.word_model import WordModel, word_model_for
from corpus_forge.morphology.analyser import Analyser
from corpus_forge.store.garbage import without_garbage_collection
from corpus_forge.text.records import Change, Passage, Reject
from corpus_forge.text.sentences import split_sentences

_DEFAULTS = CleanupSettings()
_UNREADABLE = "\ufffd"
_PLACE = attrgetter("page", "line")

# Damage is so many plain faults for each character; a word takes about eight.
_SPACING_DAMAGE = 1 / 4_000
_WORD_DAMAGE = 1 / 3_000
_LENIENCE = 3  # where the text as a whole is damaged
_STRETCH = 30_000
_SURE_MARGIN = 2.0
_CERTAIN_MARGIN = 2.75


class Cleaned(NamedTuple):
    """`doubtful` holds the words that are unknown and were left as they are."""

    paragraphs: list[Passage]
    rejects: list[Reject]
    changes: list[Change]
    doubtful: list[Passage]


@without_garbage_collection()
def clean(
    text: str, analyser: Analyser, settings: CleanupSettings = _DEFAULTS, source: str = "", certain: Container[str] = ()
) -> Cleaned:
    """In `text`, a form feed ends a page. Lines count from the top of their page; without pages, the page is 0.

    `certain` holds spellings that are known to be on the page; they are neither corrected nor doubted.
    """
    words = word_model_for(analyser)
    confusions = load_confusions(settings.confusions)
    if "\r" in text:
        text = re.sub("\r\n?", "\n", text)
    lines = Lines(text, source)
    repair_characters(text, lines, words.knows)
    take_out_furniture(lines)
    draft = join_paragraphs(lines)
    join_broken_words(draft, words)
    draft.apply(letter_spaced(draft, words))
    _repair_spacing(draft, words, settings)
    doubtful = []
    if settings.correction != "off":
        repairs, unknown = Corrector(draft, proposer_for(words, confusions), certain).findings()
        repairs = _where_damaged(repairs, len(draft.text), _CERTAIN_MARGIN if settings.correction == "on" else inf)
        # The second half of a split word begins inside its edit.
        mended = {at for edit, _ in repairs for at in (edit.start, draft.text.rfind(" ", edit.start, edit.end) + 1)}
        left = [start for start in unknown if start not in mended]
        doubtful = draft.passages([unknown[start] for start in left], left)
        draft.apply(repair.edit for repair in repairs)
    paragraphs = _readable(draft.paragraphs(), lines.rejects)
    return Cleaned(paragraphs, sorted(lines.rejects, key=_PLACE), sorted(lines.changes, key=_PLACE), doubtful)


def _repair_spacing(draft: Draft, words: WordModel, settings: CleanupSettings) -> None:
    faults = spacing_faults(draft, words)
    if settings.correction != "off":
        faults += number_faults(draft, words)
    if draft.was_wrapped or len(faults) >= _SPACING_DAMAGE * len(draft.text):
        draft.apply(faults)


def _where_damaged(repairs: list[Repair], length: int, margin_elsewhere: float) -> list[Repair]:
    """The repairs in stretches that hold enough sure ones, and elsewhere those of a wide margin."""
    sure = [repair.edit.start for repair in repairs if repair.margin >= _SURE_MARGIN]
    stretch = min(_STRETCH, length)
    enough = _WORD_DAMAGE * stretch
    if len(sure) >= _WORD_DAMAGE * length:
        enough /= _LENIENCE

    def is_damaged(at: int) -> bool:
        start = min(max(at - stretch // 2, 0), length - stretch)
        return bisect_left(sure, start + stretch) - bisect_left(sure, start) >= enough

    return [repair for repair in repairs if repair.margin >= margin_elsewhere or is_damaged(repair.edit.start)]


def _readable(paragraphs: list[Passage], rejects: list[Reject]) -> list[Passage]:
    """A sentence with a character that was lost in decoding, and could not be restored, goes to the rejects."""
    kept = []
    for paragraph in paragraphs:
        if _UNREADABLE in paragraph.text:
            sentences = [paragraph._replace(text=text) for text in split_sentences(paragraph.text)]
            rejects += [lost.rejected(STAGE, "unreadable character") for lost in sentences if _UNREADABLE in lost.text]
            paragraph = paragraph._replace(text=" ".join(text for text, *_ in sentences if _UNREADABLE not in text))
        if paragraph.text.strip():
            kept.append(paragraph)
    return kept
