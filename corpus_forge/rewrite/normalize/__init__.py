"""The word normaliser, for any language."""
