import random
import textwrap

import polars as pl
import pytest

from corpus_forge.corpus.mono import sources
from corpus_forge.corpus.mono.shards import read_shards
from corpus_forge.text.files import files_under

PARTS = [
    ["Sayın Bakan", "Komisyon üyeleri", "Köyün muhtarı", "Belediye başkanı", "Genç öğretmenler", "Bütün çiftçiler"],
    ["dün akşam", "geçen hafta", "bu sabah", "bayramdan önce", "uzun bir aradan sonra", "hiç beklemeden"],
    ["köprünün", "okulun", "hastanenin", "limanın", "barajın", "fabrikanın", "demiryolunun", "kütüphanenin"],
    ["bütçesini", "durumunu", "planını", "eksiklerini", "geleceğini", "hesaplarını"],
    ["inceledi.", "sordu.", "anlattı.", "yeniden görüştü.", "açıkça eleştirdi."],
]


class Minutes:
    """Makes text to feed `mono`, and reads what it wrote."""

    @staticmethod
    def sentences(count):
        """All different."""
        chance, made = random.Random(0), {}
        while len(made) < count:
            made[" ".join(map(chance.choice, PARTS))] = None
        return list(made)

    def write(self, path, count):
        """Wrapped lines on numbered pages of ten sentences."""
        sentences = self.sentences(count)
        pages = (textwrap.fill(" ".join(sentences[at : at + 10]), 60) for at in range(0, count, 10))
        path.write_text("".join(f"{page}\n\n— {number} —\n\f" for number, page in enumerate(pages, 1)), "utf-8")
        return path

    @staticmethod
    def kept(folder):
        return pl.concat(read_shards(folder))

    @staticmethod
    def contents(folder):
        return {file.relative_to(folder): file.read_bytes() for file in files_under(folder)}


@pytest.fixture(scope="session")
def minutes():
    return Minutes()


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(sources, "PIECE", 8_000)
