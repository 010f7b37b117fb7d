"""Runs the expectation suites and writes the report."""
