"""Be the booster: find the residuals, fit a stump to them, and add a little of it."""

from dataclasses import replace

import numpy as np

from engine.trees import squares
from tui.course.problem import Problem, Slip, Step, written
from tui.course.problems.boards.cuts import rough
from tui.course.problems.boards.marking import mismarked
from tui.course.problems.boards.rounds import Known, RoundBoard
from tui.figures.core.scene import Scene

_ROWS = 6


def make(rng: np.random.Generator) -> Problem:
    board = _board(rng)
    row = int(rng.choice(np.flatnonzero(board.round.residuals != board.round.stump)))
    moves = _signs(board), _cut(board), _leaf(board, row), _update(board, row)
    scenes = [Scene(replace(board, known=known)) for known in Known]
    steps = tuple(
        replace(move, essential=True, figure=scenes[i], then=scenes[i + 1])
        for i, move in enumerate(moves)
    )
    return Problem(
        f"Be the booster. Add one stump to the fit so far, with λ = {board.rate}.", steps
    )


def _board(rng: np.random.Generator) -> RoundBoard:
    while True:
        earlier, cut = rng.choice(np.arange(1, _ROWS - 2), 2, replace=False).tolist()
        rows, sign = np.arange(_ROWS), rng.choice((-1, 1), 2)
        fit = rng.integers(14, 18) + sign[0] * np.where(rows <= earlier, -5, 5)
        steps = np.where(rows <= cut, -rng.integers(2, 6), rng.integers(2, 6))
        residuals = (sign[1] * steps + rng.integers(-2, 3, _ROWS)).tolist()
        y, rate = (fit + residuals).tolist(), float(rng.choice((0.1, 0.2, 0.5)))
        board = RoundBoard(tuple(y), tuple(fit.tolist()), rate)
        drops, stump = board.round.drops.round(9), board.round.stump
        clear = drops[cut] >= 1.4 * sorted(drops)[-2] and _cut_of_y(board) != cut
        tidy = not (stump % 0.5).any() and stump.tolist() != residuals
        if clear and tidy and all(residuals) and min(residuals) < 0 < max(residuals):
            return board


def _cut_of_y(board: RoundBoard) -> int:
    """Where someone would cut who forgot that the stump is fitted to the residuals."""
    return int(squares.drops(board.round.y).round(9).argmax())


def _signs(board: RoundBoard) -> Step:
    below = [board.letters[row] for row in np.flatnonzero(board.round.residuals < 0)]
    return Step(
        "Mark the rows whose residual is negative.",
        ", ".join(below),
        "A residual is y minus the fit so far.",
        "It is negative where the row lies below the fit.",
        f"y − fit is negative where the fit is too high: at {', '.join(below)}.",
        tuple(board.letters),
        slips=mismarked(board.letters, below, "{} lies above the fit.", "{} lies below it too."),
        several=True,
    )


def _cut(board: RoundBoard) -> Step:
    letters, on_y = board.letters[:-1], _cut_of_y(board)
    drops, best = board.round.drops.round(9), board.round.cut
    slips = [
        Slip(
            "fitted y", letter, "That is the best cut for y. The stump is fitted to the residuals."
        )
        if cut == on_y
        else Slip("a weaker cut", letter, f"That lowers their RSS by only {rough(drops[cut])}.")
        for cut, letter in enumerate(letters)
        if cut != best
    ]
    each = ", ".join(f"{letter} {rough(drop)}" for letter, drop in zip(letters, drops, strict=True))
    return Step(
        "After which row does the stump cut?",
        letters[best],
        "The stump is fitted to the residuals. Part the high ones from the low.",
        f"The drops in their RSS are {each}.",
        f"After {letters[best]}, which lowers their RSS the most: by {rough(max(drops))}.",
        tuple(letters),
        slips=tuple(slips),
    )


def _leaf(board: RoundBoard, row: int) -> Step:
    boost, cuts = board.round, [board.round.cut]
    leaf, mean = squares.leaves(boost.residuals, cuts)[row > boost.cut], float(boost.stump[row])
    of_y = float(squares.leaf_means(boost.y, cuts)[row])
    how = f"the mean of {', '.join(map(written, leaf))}"
    return Step(
        f"What does the stump predict for row {board.letters[row]}?",
        mean,
        "A leaf predicts the mean of the residuals on its side of the cut.",
        how,
        f"  {how} = {written(mean)}",
        slips=(
            Slip("fitted y", of_y, "That is the mean of y."),
            Slip("own residual", float(boost.residuals[row]), "That is the row's own residual."),
        ),
    )


def _update(board: RoundBoard, row: int) -> Step:
    boost, fit = board.round, board.fit[row]
    leaf, own, new = (float(each[row]) for each in (boost.stump, boost.residuals, boost.new_fit))
    how = f"{fit} {'−' if leaf < 0 else '+'} {board.rate} × {written(abs(leaf))}"
    return Step(
        f"What is row {board.letters[row]}'s new fit? Give it in full.",
        new,
        "Add λ times the stump's prediction to the fit so far.",
        how,
        f"  {how} = {written(new)}",
        slips=(
            Slip("no shrinkage", fit + leaf, "That adds the whole stump. Shrink it by λ."),
            Slip("own residual", fit + board.rate * own, "Use the leaf's mean, not this residual."),
        ),
        between=(new - 0.026, new + 0.026),
    )
