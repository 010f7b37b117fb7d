from corpus_forge.cli.common import InputFile, OutputFile, emit


def command(file: InputFile = None, output: OutputFile = None) -> None:
    """Split text, a paragraph a line, into a sentence a line."""
    from corpus_forge.text.files import read_lines
    from corpus_forge.text.sentences import split_sentences

    emit((sentence for paragraph in read_lines(file) for sentence in split_sentences(paragraph)), output)
