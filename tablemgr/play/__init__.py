"""A table in play: rounds one after another, with undo, mending and the keypad. No clock and no I/O."""
