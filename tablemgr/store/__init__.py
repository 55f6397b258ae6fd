"""Keeps and reads the records. It checks no permissions: every write comes through `pit`."""
