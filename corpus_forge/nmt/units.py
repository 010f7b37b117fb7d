"""Tokens as the units that the network reads and writes: words, subwords or characters, of morphemes if asked."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.nmt.settings import Preset
from corpus_forge.rewrite.morphemes import Segmenter, is_suffix
from corpus_forge.store.atomic import write_atomically

SUBWORDS = "subwords.model"

_WORD_START = "▁"
_SPECIAL = ("<unk>", "<blank>", "<s>", "</s>")


def learn_units(tokens: Iterable[str], preset: Preset, folder: Path) -> None:
    """One set of subwords for both sides, so that what they share can be copied."""
    if preset.units != "subwords":
        return
    import sentencepiece

    if preset.morphemes:
        tokens = (token for token in Segmenter(load_analyser()).segment(list(tokens)) if not is_suffix(token))
    model = io.BytesIO()
    try:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=(f"{token}\t{count}" for token, count in sorted(Counter(tokens).items())),
            input_format="tsv",
            model_writer=model,
            model_type="bpe",
            vocab_size=preset.vocabulary,
            hard_vocab_limit=False,
            character_coverage=1.0,
            normalization_rule_name="identity",
            split_digits=True,
            minloglevel=2,
            num_threads=1,
        )
    except RuntimeError as error:
        raise InputError(f"cannot learn a vocabulary of {preset.vocabulary} subwords: {error}") from error
    write_atomically(folder / SUBWORDS, model.getvalue())


class Units:
    def __init__(self, preset: Preset, folder: Path) -> None:
        self.kind = preset.units
        self.inventory: list[str] = []
        self._segmenter = Segmenter(load_analyser()) if preset.morphemes else None
        if self.kind == "subwords":
            import sentencepiece

            self._subwords = sentencepiece.SentencePieceProcessor()
            try:
                self._subwords.load_from_serialized_proto((folder / SUBWORDS).read_bytes())
            except RuntimeError as error:
                raise InputError(f"{folder / SUBWORDS}: damaged; restore it, or train the model anew") from error
            pieces = map(self._subwords.id_to_piece, range(self._subwords.get_piece_size()))
            self.inventory = [piece for piece in pieces if piece not in _SPECIAL]
        self._of_token = cache(self._split)

    def _split(self, token: str) -> str:
        if self.kind == "words":
            return token
        if is_suffix(token):
            return _WORD_START + token
        return " ".join(self._subwords.encode(token, out_type=str) if self.kind == "subwords" else _WORD_START + token)

    def segmented(self, tokens: list[str]) -> list[str]:
        return self._segmenter.segment(tokens) if self._segmenter else tokens

    def line(self, segmented: Sequence[str]) -> str:
        return " ".join(map(self._of_token, segmented))

    def tokens(self, line: str) -> list[str]:
        units = [unit for unit in line.split() if unit not in _SPECIAL and not unit.startswith("averyunlikelytoken")]
        tokens = units if self.kind == "words" else "".join(units).replace(_WORD_START, " ").split()
        return self._segmenter.join(tokens) if self._segmenter else tokens
