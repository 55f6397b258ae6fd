"""Each drill makes its tasks from a classroom, a kind of item and a seeded source of chance."""
