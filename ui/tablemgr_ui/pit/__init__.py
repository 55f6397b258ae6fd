"""The Pit screen: every table, live."""
