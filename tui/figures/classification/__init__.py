"""Figures about the Bayes classifier and KNN."""
