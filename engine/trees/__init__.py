"""Decision trees: growth, pruning, forests and boosting."""
