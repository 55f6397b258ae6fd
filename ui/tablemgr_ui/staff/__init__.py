"""The Staff pages of Settings."""
