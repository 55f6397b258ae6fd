"""A trainee at work: the courses, their tasks, and how each is answered."""
