"""OCR or PDF text -> clean paragraphs, with a record of every change."""
