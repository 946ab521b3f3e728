"""The statistics, in numpy. Nothing here knows about a terminal."""
