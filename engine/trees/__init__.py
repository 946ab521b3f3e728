"""Decision trees: growth, pruning, and the choice of α."""
