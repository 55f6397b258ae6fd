"""Automatic backups, and their page in Settings."""
