"""Thin Textual widgets over canvases."""
