"""Atomic writes, the stage cache and executors."""
