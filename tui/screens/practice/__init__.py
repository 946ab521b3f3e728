"""A sitting of problems, and how it ends."""
