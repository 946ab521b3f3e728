"""Figures for putting a model to use: scoring it, explaining it, and a whole analysis."""
