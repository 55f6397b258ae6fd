"""The skills, the answers that each trainee has given, and what they come to."""
