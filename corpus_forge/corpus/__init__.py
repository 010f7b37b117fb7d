"""Parallel and monolingual tables: splits, corrections, statistics, exports and vectors."""
