"""Card readers on the screen: the link to the table, the held cards, and their settings."""
