"""Scans and PDFs -> lines of text."""
