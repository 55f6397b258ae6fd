"""Books-only tables: the screen that stands in place of the felt, and its ratings."""
