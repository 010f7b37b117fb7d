"""The monolingual corpus: reading its sources, refining them in batches, and its shards."""
