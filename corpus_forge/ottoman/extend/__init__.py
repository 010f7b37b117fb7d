"""Extending the lexicon: what it lacks, new rows, and their lint."""
