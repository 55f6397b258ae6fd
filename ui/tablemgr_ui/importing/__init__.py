"""Importing a list of players or staff."""
