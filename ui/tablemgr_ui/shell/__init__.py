"""The window, its top bar and tabs, and what every screen is given."""
