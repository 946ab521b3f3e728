"""The lab's screens: a source, its columns, then the figures."""
