"""Figures about many trees."""
