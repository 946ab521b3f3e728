"""Cells, charts, maps and diagrams. Nothing here knows any statistics."""
