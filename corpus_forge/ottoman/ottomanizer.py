"""Turkish in Latin letters -> Ottoman script, a line at a time."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from corpus_forge.morphology.analyser import Analyser, load_analyser
from corpus_forge.ottoman import izafet
from corpus_forge.ottoman.chunks import Chunk, read_chunk
from corpus_forge.ottoman.context import Chooser
from corpus_forge.ottoman.settings import OttomanSettings
from corpus_forge.ottoman.thesis import ThesisSpeller
from corpus_forge.ottoman.words import Word, WordSpeller
from corpus_forge.store.garbage import without_garbage_collection
from corpus_forge.store.memo import Memo
from corpus_forge.text.characters import normalize
from corpus_forge.text.script import plain_kaf

_REMEMBERED_CHUNKS = 100_000


class Line(NamedTuple):
    """`guessed` is the share of its words that are not from the lexicon. A dropped line has no text."""

    text: str
    guessed: float


class Ottomanizer:
    def __init__(
        self,
        analyser: Analyser,
        settings: OttomanSettings = OttomanSettings(),
        izafet_weights: Mapping[str, float] | None = None,
    ) -> None:
        self.analyser, self.settings = analyser, settings
        self._speller = (ThesisSpeller if settings.method == "thesis" else WordSpeller)(
            analyser, settings.unknown == "guess"
        )
        self._chooser = Chooser(analyser.stems)
        self._weights = izafet.shipped_weights() if izafet_weights is None else izafet_weights
        self.chunk = Memo(self._read, _REMEMBERED_CHUNKS).__getitem__

    def __reduce__(self) -> tuple[Any, ...]:
        return ottomanizer_for, (self.analyser, self.settings)

    def line(self, latin: str) -> Line:
        chunks = self.chunks(latin)
        guessed = sum([chunk.guessed for chunk in chunks])
        share = guessed / sum([len(chunk.words) for chunk in chunks]) if guessed else 0.0
        if guessed and self.settings.unknown == "drop":
            return Line("", share)
        return Line(self._styled(" ".join([chunk.text for chunk in chunks])), share)

    def words(self, latin: str) -> list[Word]:
        """Each word of a line with its spelling, source and analysis."""
        return [
            word._replace(ottoman=self._styled(word.ottoman)) for chunk in self.chunks(latin) for word in chunk.words
        ]

    def chunks(self, latin: str) -> list[Chunk]:
        chunks = list(map(self.chunk, normalize(latin).split()))
        if self.settings.method == "full" and (undecided := [at for at, chunk in enumerate(chunks) if chunk.is_open]):
            # A line that marks one izafet marks them all.
            unmarked = "-" not in latin or not any(word.izafet for chunk in chunks for word in chunk.words)
            read = chunks.copy()
            for at in undecided:
                if word := self._in_context(read, chunks, at, unmarked):
                    chunks[at] = chunks[at].spelled(word)
        return chunks

    def _read(self, latin: str) -> Chunk:
        if latin[-1] in ".,;:!?" and latin[:-1].isalpha():
            return self.chunk(latin[:-1]).followed_by(latin[-1])
        return read_chunk(latin, self._speller)

    def _in_context(self, read: Sequence[Chunk], decided: Sequence[Chunk], at: int, unmarked: bool) -> Word | None:
        chunk = read[at]
        if chunk.as_suffix and at and read[at - 1].text[-1:].isdigit():
            return chunk.as_suffix
        if (
            chunk.as_izafet
            and unmarked
            and sum([self._weights.get(name, 0.0) for name in izafet.features(read, at)]) > 0
        ):
            return chunk.as_izafet
        return self._chooser.choose(decided, at) if chunk.rivals else None

    def _styled(self, text: str) -> str:
        return plain_kaf(text) if self.settings.plain_kaf else text


@lru_cache(4)
def ottomanizer_for(analyser: Analyser, settings: OttomanSettings = OttomanSettings()) -> Ottomanizer:
    """One for each process, so that what it has spelled is remembered."""
    return Ottomanizer(analyser, settings)


@without_garbage_collection()
def ottomanize(
    lines: Iterable[str],
    settings: OttomanSettings = OttomanSettings(),
    lexicons: Sequence[Path | str] = (),
    suffixes: Sequence[Path | str] = (),
) -> list[str]:
    """Line N in is line N out."""
    ottomanizer = ottomanizer_for(load_analyser(lexicons, suffixes), settings)
    return [ottomanizer.line(line).text for line in ([lines] if isinstance(lines, str) else lines)]
