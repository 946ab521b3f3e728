"""What a figure is, how it is set up, and how it is found."""
