"""Example-based translation."""
