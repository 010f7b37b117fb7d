"""Stems, names, abbreviations and glosses, as TSV."""
