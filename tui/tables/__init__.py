"""Reading a user's table, and choosing from it the rows and columns that a model sees."""
