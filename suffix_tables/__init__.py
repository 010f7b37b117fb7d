"""Suffixes, their order and the letter rules, as TSV."""
