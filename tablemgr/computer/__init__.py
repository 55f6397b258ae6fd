"""Seeded shoes and computer players, for training, practice and the sample pit. Never for a live table."""
