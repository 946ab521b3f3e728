"""Least squares and logistic regression on a whole table: the baseline for other methods."""
