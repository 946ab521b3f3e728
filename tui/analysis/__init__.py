"""An analysis of a table from file to predictions, with no screen. `fit` and the lab share it."""
