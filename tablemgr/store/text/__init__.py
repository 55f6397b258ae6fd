"""The records in words, for screens and reports."""
