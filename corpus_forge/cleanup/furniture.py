"""Page furniture: page numbers, running heads and footnotes."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from rapidfuzz import fuzz, process

from corpus_forge.cleanup.footnotes import take_out_footnotes
from corpus_forge.cleanup.lines import Lines
from corpus_forge.text.characters import fold

Page = dict[int, str]

_DASH = r"[-–—~=_•*\[\]() ]"
_NUMBER = re.compile(rf"({_DASH}*)(?:(?:[Ss]ayfa|[Ss]ahife|[Ss]\.) ?:? ?)?(\d(?: ?\d){{0,3}})({_DASH}*)")
_DASHED = re.compile(r"[-–—]+ ?[\dlIİıîOS ]{1,7}[-–—]+|[-–—]+ ?[ivxlcIVXLC]{1,6} ?[-–—]+")
_OUTER_NUMBER = re.compile(r"(\d{1,4}) .*|.* (\d{1,4})")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_NOT_DIGITS = re.compile(r"\D+")
# Sitting, date and session, as the Assembly's minutes have them: `B : 12  3.5.1336  C : 1`.
_SITTING = re.compile(r"(?:T\. ?B\. ?M\. ?M\.? )?\S{1,2} ?: ?\S{1,3} [\d .,]{8,14} \S ?: ?\S{1,2}")

_LONGEST_NUMBER_LINE = 16
_LONGEST_HEAD = 90
_TOP_LINES, _BOTTOM_LINES = 4, 2
_NEARBY_PAGES = 4
_SHORTEST_PAGE, _LONGEST_PAGE = 8, 150
_ALIKE = 82


def take_out_furniture(lines: Lines) -> None:
    starts = lines.page_starts if lines.has_pages else _pages_by_their_numbers(lines)
    if len(starts) > 1:
        pages = [page for span in pairwise([*starts, len(lines.texts)]) if (page := lines.filled(*span))]
        found = _page_numbers(pages) if lines.has_pages else {}
        found = _running_heads([_without(page, found) for page in pages]) | found
        for index, reason in found.items():
            lines.take_out(index, reason)
        for page in pages:
            take_out_footnotes(_without(page, found), lines)


def _without(page: Page, found: dict[int, str]) -> Page:
    return {index: text for index, text in page.items() if index not in found}


def _edges(page: Page) -> list[int]:
    indexes = list(page)
    return indexes[:_TOP_LINES] + indexes[_TOP_LINES:][-_BOTTOM_LINES:]


def _number_in(text: str) -> int | None:
    match = _NUMBER.fullmatch(text) if len(text) <= _LONGEST_NUMBER_LINE else None
    return int(match[2].replace(" ", "")) if match else None


def _pages_by_their_numbers(lines: Lines) -> list[int]:
    """Without form feeds, lone numbers that count upwards a page apart end the pages. They are taken out."""
    texts = lines.texts
    numbers = [
        (index, number)
        for index, text in enumerate(texts)
        if text and len(text) <= _LONGEST_NUMBER_LINE and (number := _number_in(text.strip())) is not None
    ]
    runs: list[list[int]] = []
    open_runs: dict[int, list[int]] = {}
    for index, number in numbers:
        for step in (1, 2):
            run = open_runs.get(number - step)
            if run and index - run[-1] <= step * _LONGEST_PAGE:
                del open_runs[number - step]
                break
        else:
            runs.append(run := [])
        run.append(index)
        open_runs[number] = run
    ends = {index for run in runs if _are_pages(run, texts) for index in run}
    ends.update(index for index, _ in numbers if _interrupts_sentence(texts, index))
    for index in sorted(ends):
        lines.take_out(index, "page number")
    return [0, *sorted(ends)]


def _are_pages(run: list[int], texts: list[str | None]) -> bool:
    """Numbered sections count upwards too, but they never begin inside a sentence."""
    spread = len(run) > 2 and run[-1] - run[0] >= _SHORTEST_PAGE * (len(run) - 1)
    return spread and any(_next_text(texts, index)[:1].islower() for index in run)


def _next_text(texts: list[str | None], index: int) -> str:
    return "".join(filter(None, texts[index + 1 : index + 4])).lstrip()


def _interrupts_sentence(texts: list[str | None], index: int) -> bool:
    stands_apart = index > 1 and texts[index - 1 : index + 2 : 2] == ["", ""]
    before = (texts[index - 2] or "").rstrip()[-1:] if stands_apart else ""
    return (before.isalpha() or before in (",", "-", "\xad")) and _next_text(texts, index)[:1].islower()


def _page_numbers(pages: list[Page]) -> dict[int, str]:
    """A number at the edge of a page that has dashes around it, or keeps step with those of the pages nearby."""
    offsets: list[dict[int, int]] = [{} for _ in pages]
    for at, page in enumerate(pages):
        for index in _edges(page):
            number = _number_in(page[index])
            if number is None and index == min(page) and (match := _OUTER_NUMBER.fullmatch(page[index])):
                number = int(match[1] or match[2]) if _is_title(page[index]) else None
            if number is not None:
                offsets[at].setdefault(number - at, index)
    found = {}
    for at, page in enumerate(pages):
        nearby = offsets[max(at - _NEARBY_PAGES, 0) : at] + offsets[at + 1 : at + 1 + _NEARBY_PAGES]
        in_step = [index for offset, index in offsets[at].items() if any(offset in other for other in nearby)]
        dashed = [index for index in _edges(page) if _DASHED.fullmatch(page[index])]
        outermost = [index for index in (max(page), min(page)) if _number_in(page[index]) is not None]
        if len(pages) > 2 or len(page) == 1:
            outermost = [index for index in outermost if not page[index].isdigit()]
        for index in (dashed or in_step or outermost)[:1]:
            is_number = dashed or _number_in(page[index]) is not None
            found[index] = "page number" if is_number else "running head"
    return found


def _is_title(text: str) -> bool:
    words = [word for word in text.split() if len(word) > 3 and word.isalpha()]
    return len(text) <= _LONGEST_HEAD and bool(words) and all(word[0].isupper() for word in words)


def _head_key(text: str) -> str:
    """What stays the same from page to page."""
    letters = fold(_NOT_LETTERS.sub("", text)).replace("ı", "i")
    return letters if len(letters) > 1 or (letters and len(text) < 8) else letters + _NOT_DIGITS.sub("", text)


def _may_be_head(text: str) -> bool:
    """Not a part of a sentence, nor a speaker's line."""
    is_sentence = text[-1] in ",;!?\xad" or (text[-1] in ".:-" and text[-4:-1].islower())
    return len(text) <= _LONGEST_HEAD and not text[0].islower() and not is_sentence


def _running_heads(pages: list[Page]) -> dict[int, str]:
    """Short lines that return at the edge of page after page, and seldom stand anywhere else."""
    keys = [{index: _head_key(page[index]) for index in _edges(page) if _may_be_head(page[index])} for page in pages]
    on_pages: defaultdict[str, list[int]] = defaultdict(list)
    forms: dict[str, str] = {}
    for at, page_keys in enumerate(keys):
        forms.update((pages[at][index], key) for index, key in page_keys.items())
        for key in set(page_keys.values()) - {""}:
            on_pages[key].append(at)
    uses = [Counter([forms[text] for text in page.values() if text in forms]) for page in pages]
    repeated_within = Counter(key for counts in uses for key, count in counts.items() if count > 1)
    fewest = 1 if len(pages) <= _NEARBY_PAGES else 2
    heads = [
        key
        for key, found_on in on_pages.items()
        if sum(later - at <= 2 for at, later in pairwise(found_on)) >= max(fewest, len(found_on) / 3)
        and 4 * repeated_within[key] < len(found_on)
    ]
    found = {}
    for page, page_keys in zip(pages, keys, strict=True):
        indexes = list(page)
        for inwards in (indexes[:_TOP_LINES], indexes[: -_BOTTOM_LINES - 1 : -1]):
            for index in inwards:
                if _SITTING.fullmatch(page[index]) or _is_head(page_keys.get(index, ""), heads):
                    found[index] = "running head"
                elif len(page[index]) > 2:
                    break
    found = found if sum(map(len, pages)) > 2 * len(found) else {}
    return found | _second_column_heads(pages, found)


def _is_head(key: str, heads: list[str]) -> bool:
    return key in heads or (
        len(key) > 3 and key.isalpha() and bool(process.extractOne(key, heads, scorer=fuzz.ratio, score_cutoff=_ALIKE))
    )


def _second_column_heads(pages: list[Page], found: dict[int, str]) -> dict[int, str]:
    """The part of a head above the second column comes in mid-page, between blank lines."""
    counts = Counter(text.replace(" ", "") for page in pages for index, text in page.items() if index in found)
    more = {}
    for page in pages:
        taken = {text.replace(" ", "") for index, text in page.items() if index in found}
        for index, text in page.items() if taken else ():
            if index - 1 not in page and index + 1 not in page:
                form = text.replace(" ", "")
                if counts[form] > 2 and form not in taken:
                    more[index] = "running head"
                    taken.add(form)
    return more
