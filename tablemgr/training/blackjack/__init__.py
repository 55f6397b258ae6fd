"""The blackjack drills and the first lesson."""
