"""The Shift screen."""
