"""The lexicon, the suffix tables and the one analyser: word -> stem + suffixes."""
