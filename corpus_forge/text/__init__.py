"""Turkish text: casing, characters, tokens, sentences, and reading files and tables."""
