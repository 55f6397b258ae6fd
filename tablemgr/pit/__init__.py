"""Tables, shifts, the float and staff. `gateway.Pit` makes every write, and `books.Books` reads."""
