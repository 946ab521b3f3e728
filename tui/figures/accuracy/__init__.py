"""Figures about f, noise, flexibility, bias and variance."""
