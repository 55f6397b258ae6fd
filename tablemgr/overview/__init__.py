"""The whole pit at a glance: each table's figures, and what needs a supervisor."""
