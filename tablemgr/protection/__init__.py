"""Game protection: what the cards say about players and dealers. For supervisors, never for a live table."""
