"""The way in, and the map of the skills."""
