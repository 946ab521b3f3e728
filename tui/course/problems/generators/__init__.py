"""Problems written in Python. `drop_a_row.py` is the problem "drop-a-row", and has `make(rng)`."""

ALGORITHMS = (
    "pick-the-neighbours",
    "choose-each-split",
    "prune-each-link",
    "mark-out-of-bag",
    "boost-a-round",
)
"""Those in which the learner performs an algorithm on a picture."""
