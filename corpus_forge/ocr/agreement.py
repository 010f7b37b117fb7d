"""Setting Tesseract's words beside the network's."""

from itertools import accumulate, pairwise

from rapidfuzz.distance import Indel, Levenshtein

from corpus_forge.ocr.records import Guess
from corpus_forge.text.characters import fold

# `tur` has no î or û, and writes these in their place.
_WRITTEN_FOR = {"î": "iı", "û": "uüâ", "Î": "İI", "Û": "UÜ"}


def guesses_by_word(ours: list[str], guesses: list[Guess]) -> list[Guess]:
    """Tesseract's line, cut where ours is."""
    theirs = " ".join(guess.text for guess in guesses)
    confidences = [guess.confidence for guess in guesses for _ in f"{guess.text} "]
    line = " ".join(ours)
    places = [0] * len(line)
    for _, start, end, their_start, their_end in Levenshtein.opcodes(line, theirs).as_list():
        places[start:end] = (min(their_start + step, their_end) for step in range(end - start))
    cuts = [0, *(places[end - 1] for end in accumulate(len(word) + 1 for word in ours[:-1])), len(theirs)]
    found = []
    for start, end in pairwise(cuts):
        text = theirs[start:end].strip()
        found.append(Guess(text, confidences[(start + end) // 2] if text else 0))
    return found[: len(ours)]


def differences(text: str, guess: str) -> int:
    """Edits between a reading and Tesseract's, less those that Tesseract could not help."""
    return sum(
        edit.tag != "replace" or guess[edit.dest_pos] not in _WRITTEN_FOR.get(text[edit.src_pos], "")
        for edit in Levenshtein.editops(text, guess)
    )


def agreement(ours: str, theirs: str) -> float:
    """From 0 to 1, over letters and digits."""
    return Indel.normalized_similarity(*("".join(filter(str.isalnum, fold(text))) for text in (ours, theirs)))
