"""What belongs to this computer: fonts, colours, sounds, keys, language, preferences and the log."""
