"""Figures about one tree."""
