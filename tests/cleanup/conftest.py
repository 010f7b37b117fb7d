import pytest

from corpus_forge.cleanup.clean import clean
from corpus_forge.cleanup.settings import CleanupSettings
from corpus_forge.morphology.analyser import load_analyser


@pytest.fixture(scope="session")
def cleaned():
    return lambda text, **settings: clean(text, load_analyser(), CleanupSettings(**settings), "book.txt")


@pytest.fixture(scope="session")
def tidy(cleaned):
    """The clean text, a paragraph a line."""
    return lambda text, **settings: "\n".join(paragraph.text for paragraph in cleaned(text, **settings).paragraphs)
