"""The append-only journal: its file, its hash chain, its migrations and its backups."""
