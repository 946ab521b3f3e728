"""Making problems: from the data in a course's `problems` folder, or from a generator."""
