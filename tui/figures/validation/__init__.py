"""Figures about held-out rows and cross-validation."""
