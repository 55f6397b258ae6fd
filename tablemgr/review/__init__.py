"""Disputes, read-only: finding a round, replaying it, trying it otherwise, and proving the records."""
