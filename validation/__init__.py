"""Expectation suites and the regression sentences."""
