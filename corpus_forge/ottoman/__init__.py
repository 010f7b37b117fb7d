"""Latin letters -> Ottoman script, its check, and the lexicon tools."""
