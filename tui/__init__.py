"""The tutor: everything between the engine and the terminal."""
