from corpus_forge.cli.common import InputFile, Lexicons, OutputFile, Suffixes, emit


def command(
    file: InputFile = None, output: OutputFile = None, lexicon: Lexicons = None, suffixes: Suffixes = None
) -> None:
    """OCR or PDF text -> clean text, a paragraph a line."""
    from corpus_forge.cleanup.clean import clean
    from corpus_forge.morphology.analyser import load_analyser
    from corpus_forge.text.files import read_text

    cleaned = clean(read_text(file), load_analyser(lexicon or (), suffixes or ()))
    emit((paragraph.text for paragraph in cleaned.paragraphs), output)
