"""How good a model is: folds, scores, tuning and comparing methods."""
