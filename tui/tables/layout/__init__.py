"""Which records are the names, which are rows, and which are neither."""
