"""Footnotes: lines at the foot of a page that begin with a mark which the text above also carries."""

import re

from corpus_forge.cleanup.lines import STAGE, Lines
from corpus_forge.text.records import Reject

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(_RAISED, "0123456789")
_RAISE = str.maketrans("0123456789", _RAISED)
_NOTE = re.compile(
    rf"(?:[(\[](\d{{1,3}}|\*{{1,3}}|x)[)\]]|([{_RAISED}]+|\*{{1,3}})|(\d{{1,3}})[ )]) ?(?=[\"“«]?[^\W\d_])"
)
_RULE = re.compile(r"[-_—–]{4,}")
_LONGEST_NOTE = 12


def take_out_footnotes(page: dict[int, str], lines: Lines) -> None:
    """The notes go to the rejects, and their marks leave the text."""
    indexes = list(page)
    notes: dict[int, str] = {}
    end = len(indexes)
    for at in range(end - 1, 0, -1):
        if end - at > _LONGEST_NOTE:
            break
        if match := _NOTE.match(page[indexes[at]]):
            mark = (match[1] or match[2] or match[3]).translate(_LOWERED)
            is_plain = bool(match[3])
            if is_plain and page[indexes[at]][match.end()].islower():
                continue
            if _take_out_call(mark, is_plain, indexes[:at], lines) or (
                not is_plain and _RULE.fullmatch(page[indexes[at - 1]])
            ):
                notes[indexes[at]] = " ".join(page[index] for index in indexes[at:end])
                end = at
    for index, note in reversed(notes.items()):
        lines.rejects.append(Reject(" ".join(note.split()), STAGE, "footnote", *lines.place(index)))
    for index in indexes[end:]:
        lines.texts[index] = None


def _take_out_call(mark: str, is_plain: bool, above: list[int], lines: Lines) -> bool:
    """A plain number counts as a call only where it touches the end of a word."""
    plain = re.escape(mark)
    calls = [rf"(?:(?<=[^\W\d_]{{3}})|(?<=[^\W\d_]{{2}}[.,;:!?”\"»)])){plain}(?![\w*'’]|[.,/]\d)"]
    if mark.isdigit():
        calls.append(rf"(?<![{_RAISED}]){mark.translate(_RAISE)}(?![{_RAISED}])")
    if not is_plain:
        # `(2) numaralı` and `(2) nci` refer to an article, not to a note.
        calls.append(rf"(?<=\S) ?[(\[]{plain}[)\]](?! ?(?:numara|sayılı|[iıuü]?nc[iıuü]))")
    call = re.compile("|".join(calls[mark == "x" :] or ["$^"]))
    for index in above:
        text = lines.texts[index] or ""
        if match := call.search(text):
            word = text[: match.start()].rpartition(" ")[2]
            lines.log(index, word + match[0], word, "footnote mark")
            lines.texts[index] = text[: match.start()] + text[match.end() :]
            return True
    return False
