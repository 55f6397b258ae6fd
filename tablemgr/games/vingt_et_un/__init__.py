"""Vingt-et-un and French Vingt-et-un: round games, in which one of the players is the bank."""
