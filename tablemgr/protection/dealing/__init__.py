"""Dealers against one another, and pairs of dealer and player.

`reading.shift_work` sums up one shift, and `comparison.compare` draws the findings from any number of those.
"""
