"""Pictures and settings that several kinds of figure share."""
