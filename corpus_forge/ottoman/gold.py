"""Sentences with their true Ottoman spelling, from a table or a CoNLL-U treebank."""

import re
from pathlib import Path
from typing import NamedTuple

from corpus_forge.errors import InputError
from corpus_forge.text.files import read_text, shipped
from corpus_forge.text.script import ARABIC_SCRIPT
from corpus_forge.text.tables import read_table

_TOKEN_LINE = re.compile(r"^\d+(-\d+)?(\t[^\t\n]*){9}$", re.MULTILINE)
_LONGEST_SENTENCE = 5_000


class GoldSentence(NamedTuple):
    id: str
    latin: str
    words: list[str]


def regression_file() -> Path:
    return shipped("validation") / "regression.tsv"


def read_gold(path: Path) -> list[GoldSentence]:
    is_treebank = path.suffix.lower() in (".conllu", ".conll", ".txt") and _TOKEN_LINE.search(read_text(path))
    sentences = _treebank(read_text(path)) if is_treebank else _table(path)
    if not sentences:
        raise InputError(f"{path}: has no sentence with an Ottoman spelling")
    if too_long := [sentence.id for sentence in sentences if len(sentence.latin) > _LONGEST_SENTENCE]:
        raise InputError(
            f"{path}: sentence {too_long[0]} is over {_LONGEST_SENTENCE:,} characters; give a sentence a row"
        )
    return sentences


def _table(path: Path) -> list[GoldSentence]:
    try:
        rows, column = read_table(path, ["latin", "words"], ["id"]), "words"
    except InputError:
        rows, column = read_table(path, ["latin", "ottoman"], ["id"], header=False), "ottoman"
    sentences: list[GoldSentence] = []
    for line, cells in rows:
        latin, ottoman = cells["latin"], cells[column]
        if not ARABIC_SCRIPT.search(ottoman):
            latin, ottoman = ottoman, latin
        if not ARABIC_SCRIPT.search(ottoman) and not sentences and "??" not in latin + ottoman:
            continue  # A title, or a header in other words than ours.
        if not latin or ARABIC_SCRIPT.search(latin) or not ARABIC_SCRIPT.search(ottoman):
            raise InputError(f"{path}, line {line}: needs a sentence in Latin letters and its Ottoman spelling")
        sentences.append(GoldSentence(cells["id"] or str(line), latin, ottoman.split("|" if "|" in ottoman else None)))
    return sentences


def _treebank(text: str) -> list[GoldSentence]:
    """The Ottoman of each token is in its last column, under whatever key; failing that, in a comment."""
    sentences = []
    for number, block in enumerate(re.split(r"\n\s*\n", text), 1):
        comments = dict(re.findall(r"^# *([\w-]+) *= *(.*\S)", block, re.MULTILINE))
        tokens = [token[0].split("\t") for token in _TOKEN_LINE.finditer(block)]
        words, spelled_until = [], 0
        for columns in tokens:
            first, _, last = columns[0].partition("-")
            spellings = [field.split("=")[-1] for field in columns[9].split("|") if ARABIC_SCRIPT.search(field)]
            if spellings and int(first) > spelled_until:
                words.append(spellings[0])
                spelled_until = int(last or first)
        words = words or next((value.split() for value in comments.values() if ARABIC_SCRIPT.search(value)), [])
        latin = comments.get("text") or " ".join(columns[1] for columns in tokens if "-" not in columns[0])
        if words and not ARABIC_SCRIPT.search(latin):
            sentences.append(GoldSentence(comments.get("sent_id", str(number)), latin, words))
    return sentences
