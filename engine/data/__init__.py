"""Rows for a model: the bundled data sets and the simulated worlds."""
