"""BART's inner loop: nudge one tree to fit what the others leave.

A tree's nodes sit in heap order, so node i has children 2i + 1 and 2i + 2, and a place that is not
in use has n = 0. A twig is a split whose children are both leaves.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices, Matrix, Records, Vector
from engine.compiling import compiled, inlined
from engine.trees.nodes import goes_right

GROW, PRUNE, CHANGE = range(3)
MOVE = np.dtype([("kind", np.intp), ("node", np.intp), ("chance", np.float64), ("taken", np.bool_)])
"""A proposal, the chance that it had of being accepted, and whether it was."""
CELL = np.dtype([("n", np.float64), ("sum", np.float64), ("change", np.float64), ("leaf", np.intp)])
"""The rows of one leaf on one side of the proposed rule."""
MAX_DEPTH = 6
PLACES = 2 ** (MAX_DEPTH + 1) - 1


class State(NamedTuple):
    columns: Matrix
    rules: Records
    """Every split that may be proposed, as a node. Predictor j's start at `first_rule[j]`."""
    first_rule: Indices
    sides: Records
    min_leaf: int
    leaf_variance: float
    """τ²: before any data, a leaf's value is normal with mean 0 and this variance."""
    trees: Records
    """(trees, places)"""
    reach: Indices
    """How many places each tree has ever used."""
    leaf_of: NDArray[np.uint8]
    """(trees, n)"""
    residuals: Vector
    """The response less the sum of all the trees."""
    moves: Records
    # Room to work in.
    cell_of: NDArray[np.uint8]
    cells: Records


@compiled
def nudge(state: State, start: int, stop: int, noise: float, rng: np.random.Generator) -> None:
    """For each of these trees, propose a move, accept or refuse it, and draw new leaf values.

    `noise` is Var(ε).
    """
    for b in range(start, stop):
        nodes, move = state.trees[b], state.moves[b]
        move.kind = GROW if rng.random() < 0.35 else PRUNE if rng.random() < 35 / 65 else CHANGE
        j = int(rng.random() * (len(state.first_rule) - 1))
        choices = state.first_rule[j + 1] - state.first_rule[j]
        rule = state.rules[state.first_rule[j] + int(rng.random() * choices)]
        move.node, ways = _pick(nodes, state.reach[b], move.kind == GROW, rng.random())
        _tally(state, b, rule)
        move.chance = _chance(state, b, ways, noise) if ways else 0.0
        move.taken = rng.random() < move.chance
        if move.taken:
            _make_move(state, b, rule)
        _draw_leaves(state, b, noise, rng)


@inlined
def split_chance(node: int) -> float:
    """The prior chance that a node splits: 0.95 / (1 + depth)²."""
    depth = 0
    while node:
        node, depth = (node - 1) // 2, depth + 1
    return 0.95 / (1 + depth) ** 2 if depth < MAX_DEPTH else 0.0


@inlined
def _is_a(nodes: Records, i: int, leaf: bool) -> bool:
    """Whether place i holds a leaf, or else whether it holds a twig."""
    left = nodes[i].left
    is_twig = left >= 0 and nodes[left].left < 0 and nodes[left + 1].left < 0
    return bool(nodes[i].n > 0 and (left < 0 if leaf else is_twig))


@inlined
def _pick(nodes: Records, reach: int, leaf: bool, share: float) -> tuple[int, int]:
    """The leaf, or twig, that is `share` of the way along them all, and how many there are."""
    count = seen = picked = 0
    for i in range(reach):
        count += _is_a(nodes, i, leaf)
    for i in range(reach):
        if _is_a(nodes, i, leaf):
            picked, seen = i if seen == int(share * count) else picked, seen + 1
    return picked, count


@inlined
def _tally(state: State, b: int, rule: Any) -> None:
    """Count each cell's rows, and add up what the other trees leave unexplained in it."""
    cells, cell_of, leaf_of = state.cells, state.cell_of, state.leaf_of[b]
    x, sides, residuals = state.columns[rule.feature], state.sides, state.residuals
    for cell in range(2 * state.reach[b]):
        cells[cell].n, cells[cell].sum, cells[cell].leaf = 0.0, 0.0, cell // 2
    for row in range(len(x)):
        cell_of[row] = 2 * leaf_of[row] + goes_right(rule, sides, x[row])
        cells[cell_of[row]].n += 1
        cells[cell_of[row]].sum += residuals[row]
    for cell in range(2 * state.reach[b]):
        cells[cell].change = state.trees[b, cell // 2].prediction
        cells[cell].sum += cells[cell].n * cells[cell].change


@inlined
def _chance(state: State, b: int, ways: int, noise: float) -> float:
    """The Metropolis–Hastings chance: how much more probable the new tree is, times how much
    easier the move is to undo than to make. Rules are proposed from their prior, which cancels."""
    nodes, cells, kind, i = state.trees[b], state.cells, state.moves[b].kind, state.moves[b].node
    first, last = (2 * i, 2 * i + 2) if kind == GROW else (4 * i + 2, 4 * i + 6)
    n = total = n_right = right = n_was_right = was_right = 0.0
    for cell in range(first, last):
        n, total = n + cells[cell].n, total + cells[cell].sum
        if cell % 2:
            n_right, right = n_right + cells[cell].n, right + cells[cell].sum
        if cell >= first + 2:
            n_was_right, was_right = n_was_right + cells[cell].n, was_right + cells[cell].sum
    tau = state.leaf_variance
    as_leaf = _evidence(n, total, noise, tau)
    as_proposed = _evidence(n_right, right, noise, tau)
    as_proposed += _evidence(n - n_right, total - right, noise, tau)
    as_it_is = _evidence(n_was_right, was_right, noise, tau)
    as_it_is += _evidence(n - n_was_right, total - was_right, noise, tau)

    split_odds = split_chance(i) * (1 - split_chance(2 * i + 1)) ** 2 / (1 - split_chance(i))
    others = _pick(nodes, state.reach[b], kind != GROW, 0.0)[1]
    if kind == GROW:  # The new twig may take the place of its parent as one.
        twigs = others + 1 - (i > 0 and _is_a(nodes, (i - 1) // 2, kind != GROW))
        ratio = np.exp(min(as_proposed - as_leaf, 700.0)) * split_odds * ways / twigs
    elif kind == PRUNE:
        ratio = np.exp(as_leaf - as_it_is) / split_odds * ways / (others - 1)
    else:
        ratio = np.exp(as_proposed - as_it_is)
    is_allowed = kind == PRUNE or min(n_right, n - n_right) >= state.min_leaf
    return float(min(ratio, 1.0)) if is_allowed else 0.0


@inlined
def _evidence(n: float, total: float, noise: float, tau: float) -> float:
    """The log-likelihood of a leaf with its value averaged out, less what every tree shares."""
    return float(tau * total**2 / (2 * noise * (noise + n * tau)) - np.log1p(n * tau / noise) / 2)


@inlined
def _make_move(state: State, b: int, rule: Any) -> None:
    nodes, cells, kind, i = state.trees[b], state.cells, state.moves[b].kind, state.moves[b].node
    for cell in range(2 * i, 2 * i + 2) if kind == GROW else range(4 * i + 2, 4 * i + 6):
        cells[cell].leaf = i if kind == PRUNE else 2 * i + 1 + cell % 2
    n = nodes[i].n
    nodes[i] = rule
    nodes[i].n, nodes[i].left = n, -1 if kind == PRUNE else 2 * i + 1
    for child in range(2 * i + 1, 2 * i + 3):
        nodes[child].n, nodes[child].left = kind != PRUNE, -1
    for cell in range(2 * state.reach[b], 4 * i + 6):
        cells[cell].n, cells[cell].sum, cells[cell].leaf = 0.0, 0.0, cell // 2
    state.reach[b] = max(state.reach[b], 2 * i + 3)


@inlined
def _draw_leaves(state: State, b: int, noise: float, rng: np.random.Generator) -> None:
    """Each leaf's value is normal about its rows' mean, shrunk towards 0."""
    nodes, cells, reach = state.trees[b], state.cells, state.reach[b]
    for i in range(reach):
        if nodes[i].n and nodes[i].left < 0:
            n = total = 0.0
            for cell in range(2 * reach):
                if cells[cell].leaf == i:
                    n, total = n + cells[cell].n, total + cells[cell].sum
            precision = n / noise + 1 / state.leaf_variance
            value = total / noise / precision + rng.standard_normal() / np.sqrt(precision)
            nodes[i].n, nodes[i].prediction = n, value
    for cell in range(2 * reach):
        cells[cell].change -= nodes[cells[cell].leaf].prediction
    cell_of, leaf_of, residuals = state.cell_of, state.leaf_of[b], state.residuals
    for row in range(len(residuals)):
        residuals[row] += cells[cell_of[row]].change
        leaf_of[row] = cells[cell_of[row]].leaf


@compiled
def redraw_scores(scores: Vector, residuals: Vector, y: Vector, rng: np.random.Generator) -> None:
    """For two classes the trees fit a hidden score, which is above 0 just for the second class.
    Each is drawn afresh: normal about its fit, on its own class's side of 0."""
    for row in range(len(y)):
        fit, sign = scores[row] - residuals[row], 1.0 if y[row] else -1.0
        low = -sign * fit
        rate = (low + np.sqrt(low * low + 4)) / 2
        while True:
            # Far out in the tail, propose from an exponential curve instead (Robert, 1995).
            z = rng.standard_normal() if low < 0 else low - np.log1p(-rng.random()) / rate
            if z > low and (low < 0 or rng.random() < np.exp(-((z - rate) ** 2) / 2)):
                break
        scores[row], residuals[row] = fit + sign * z, sign * z
