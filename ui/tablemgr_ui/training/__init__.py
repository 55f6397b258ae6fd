"""The Training screen: the dealer school, progress and the class."""
