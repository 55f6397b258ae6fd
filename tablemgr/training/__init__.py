"""The dealer school. It plays the real engine in memory, and never writes to the live records."""
