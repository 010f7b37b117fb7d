"""Sentence alignment of two editions."""
