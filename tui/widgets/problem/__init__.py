"""A problem on the screen."""
