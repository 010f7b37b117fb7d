"""Error rates and other statistics."""
