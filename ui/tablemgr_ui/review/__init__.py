"""Disputes: find a round, replay it, try it otherwise, rule on it, and prove the records."""
