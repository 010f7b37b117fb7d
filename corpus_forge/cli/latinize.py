from corpus_forge.cli.common import InputFile, Lexicons, OutputFile, Suffixes, emit, track


def command(
    file: InputFile = None, output: OutputFile = None, lexicon: Lexicons = None, suffixes: Suffixes = None
) -> None:
    """Read the Ottoman script into Latin letters, a line for a line."""
    from corpus_forge.ottoman.latin.latinizer import latinize
    from corpus_forge.text.files import read_lines

    lines = read_lines(file)
    emit(latinize(track(lines, "Latinizing", len(lines)), lexicon or (), suffixes or ()), output)
