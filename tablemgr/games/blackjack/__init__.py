"""Blackjack, with Saint-Vincent's Bonus and back bets."""
