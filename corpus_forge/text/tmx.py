"""Translation memories in TMX 1.4."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from corpus_forge import __version__

LANGUAGE_TAGS = {"ottoman": "ota-Arab", "old": "ota-Latn", "modern": "tr"}

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Unit(NamedTuple):
    """One text for each language. A property `score` is written as `<prop type="x-score">`."""

    texts: Sequence[str]
    id: str = ""
    properties: Mapping[str, object] = {}


def tmx_lines(languages: Sequence[str], units: Iterable[Unit]) -> Iterator[str]:
    """The lines of the file, to be saved as UTF-8. The first language is the source."""
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<tmx version="1.4">'
    yield (
        f'  <header creationtool="corpus-forge" creationtoolversion="{__version__}" segtype="sentence"'
        f' o-tmf="corpus-forge" adminlang="en" srclang="{escape(languages[0])}" datatype="plaintext"/>'
    )
    yield "  <body>"
    for unit in units:
        yield f'    <tu tuid="{escape(unit.id)}">' if unit.id else "    <tu>"
        for name, value in unit.properties.items():
            yield f'      <prop type="x-{escape(name)}">{_content(str(value))}</prop>'
        for language, text in zip(languages, unit.texts, strict=True):
            yield f'      <tuv xml:lang="{escape(language)}"><seg>{_content(text)}</seg></tuv>'
        yield "    </tu>"
    yield "  </body>"
    yield "</tmx>"


def _content(text: str) -> str:
    """XML cannot hold control characters, even escaped: each becomes a space."""
    return escape(_NOT_IN_XML.sub(" ", text), quote=False)
