"""Many stations and one PostgreSQL server: setting it up, joining it, and keeping in step with it."""
