"""The Players screen."""
