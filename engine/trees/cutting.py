"""The best cut of one quantitative predictor in one node.

`rows` are the node's rows in order of x. The first `known` have a value, and the rest lack one.
Each search slides the cut along them, moving one row at a time from the right side to the left.
It gives the best cut's drop in impurity and the last position on its left, or −1 if no cut's drop
is above `to_beat`. A later cut must win by `margin`, so that rounding settles no tie.
"""

import numpy as np

from engine.arrays import Records, Rows, Vector
from engine.compiling import inlined

RSS, GINI, ENTROPY, ERROR = range(4)
CRITERIA = {"gini": GINI, "entropy": ENTROPY, "error": ERROR}

TALLY = np.dtype([("weight", np.float64), ("value", np.float64)], align=True)
"""What a row adds to its side. The weight is how many times the sample has it. The value is its
class, or for the RSS its weight × (y − the node's mean), which a large mean cannot swamp."""


@inlined
def best_cut(
    x: Vector, rows: Rows, known: int, missing_left: bool, tallies: Records,
    n: float, min_leaf: int, to_beat: float, margin: float,
) -> tuple[float, int]:  # fmt: skip
    """A cut lowers the RSS by (the sum of the residuals on its left)² × n / (n_left × n_right)."""
    n_left = left_sum = 0.0
    for i in range(known, len(rows) if missing_left else known):
        n_left += tallies[rows[i]].weight
        left_sum += tallies[rows[i]].value
    drop, best, bar = 0.0, -1, to_beat / n
    for i in range(min(known, len(rows) - 1)):
        n_left += tallies[rows[i]].weight
        left_sum += tallies[rows[i]].value
        n_right = n - n_left
        if (
            left_sum * left_sum > bar * n_left * n_right
            and min(n_left, n_right) >= min_leaf
            and x[rows[i]] != x[rows[i + 1]]
        ):
            drop, best = left_sum * left_sum * n / (n_left * n_right), i
            bar = (drop + margin) / n
    return drop, best


@inlined
def best_class_cut(
    x: Vector, rows: Rows, known: int, missing_left: bool, tallies: Records,
    n: float, min_leaf: int, to_beat: float, margin: float,
    whole: Vector, left: Vector, criterion: int,
) -> tuple[float, int]:  # fmt: skip
    """The same for classes. `whole` has the node's count of each, and `left` is room to count."""
    n_left = 0.0
    for k in range(len(left)):
        left[k] = 0.0
    unsplit = impurity_after(left, whole, n_left, n, criterion)
    for i in range(known, len(rows) if missing_left else known):
        n_left += tallies[rows[i]].weight
        left[int(tallies[rows[i]].value)] += tallies[rows[i]].weight
    # Gini needs only each side's Σ count², which one row changes in one term, however many classes.
    left_squares = right_squares = 0.0
    for k in range(len(left)):
        left_squares += left[k] ** 2
        right_squares += (whole[k] - left[k]) ** 2
    drop, best = 0.0, -1
    for i in range(min(known, len(rows) - 1)):
        k, weight = int(tallies[rows[i]].value), tallies[rows[i]].weight
        left_squares += weight * (2 * left[k] + weight)
        right_squares -= weight * (2 * (whole[k] - left[k]) - weight)
        n_left, left[k] = n_left + weight, left[k] + weight
        if min(n_left, n - n_left) >= min_leaf and x[rows[i]] != x[rows[i + 1]]:
            if criterion == GINI:
                saved = unsplit - (n - left_squares / n_left - right_squares / (n - n_left))
            else:
                saved = unsplit - impurity_after(left, whole, n_left, n, criterion)
            if saved > to_beat:
                drop, best, to_beat = saved, i, saved + margin
    return drop, best


@inlined
def impurity_after(left: Vector, whole: Vector, n_left: float, n: float, criterion: int) -> float:
    """Rows times impurity, added over the two sides of a split, from their counts of each class.

    For the RSS the one "count" is the sum of the residuals, and the result is off by a constant.
    """
    n_right, on_left, on_right = n - n_left, 0.0, 0.0
    for k in range(len(left)):
        a, b = left[k], whole[k] - left[k]
        if criterion == ENTROPY:
            on_left += a * np.log(a / n_left) if a > 0 else 0.0
            on_right += b * np.log(b / n_right) if b > 0 else 0.0
        elif criterion == ERROR:
            on_left, on_right = max(on_left, a), max(on_right, b)
        else:
            on_left, on_right = on_left + a * a, on_right + b * b
    if criterion in (RSS, GINI):
        on_left, on_right = on_left / max(n_left, 1.0), on_right / n_right
    return (n if criterion in (GINI, ERROR) else 0.0) - on_left - on_right


@inlined
def midpoint(low: float, high: float) -> float:
    """Halfway, or `high` where no number lies between them."""
    middle = low / 2 + high / 2
    return middle if low < middle else high
