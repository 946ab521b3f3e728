"""What each of a figure's own keys means. It means the same in every figure that has it."""

KEYS = {
    "a": "Add: more rows, more trees, or one more point",
    "c": "Confirm the choice on show: cut here, prune here, or check this one",
    "d": "Data: another data set, shape of f, or share of each class",
    "e": "Noise, ε: how much, how far the classes overlap, or predictors that are pure noise",
    "j": "Flexibility: degrees of freedom, a degree, or the size of a tree",
    "k": "The method's own constant: k neighbours, clusters or folds, or boosting's rate λ",
    "m": "Model: another method, or another way to fit this one",
    "o": "The point x₀ at which fits are compared",
    "u": "Undo",
    "v": "View: another picture, or the next box, predictor or class to work on",
    "y": "Take out the nearest point",
    "+": "Raise your line or point",
    "-": "Lower your line or point",
    "=": "Fold or unfold every branch",
}
"""Every other key belongs to the screens."""
