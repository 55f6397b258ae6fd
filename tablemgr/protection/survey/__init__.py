"""All of game protection over some gaming days, from figures that are kept for each shift.

`reading.survey` gives a `Survey`, whose `concerns` are ranked by what deserves attention.
"""
