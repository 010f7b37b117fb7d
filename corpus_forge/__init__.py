"""Turns editions of old Turkish books into validated Ottoman, old and modern Turkish corpora."""

__version__ = "0.1.0"
