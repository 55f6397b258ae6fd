"""Lists of players and staff from CSV and XLSX files: reading them, and what importing them would change."""
