"""Runs work off the window's thread."""
