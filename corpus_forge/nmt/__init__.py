"""Prepares data for OpenNMT-py, configures it, runs it and scores what it writes."""
