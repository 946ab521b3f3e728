"""Be the booster: find the residuals, fit a stump to them, and add a little of it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tui.course.problem import Problem, Slip, Step, written
from tui.course.problems.boards.cuts import fitted, leaves, rough, rss
from tui.course.problems.boards.marking import mismarked
from tui.course.problems.boards.rounds import Known, RoundBoard
from tui.figures.core.scene import Scene

_ROWS = 6


def make(rng: np.random.Generator) -> Problem:
    board = _board(rng)
    row = int(rng.choice([i for i in range(_ROWS) if board.residuals[i] != board.stump[i]]))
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
        board, drops = RoundBoard(tuple(y), tuple(fit.tolist()), cut, rate), _drops(residuals)
        clear = drops[cut] >= 1.4 * sorted(drops)[-2] and np.argmax(_drops(y)) != cut
        tidy = all(leaf % 0.5 == 0 for leaf in board.stump) and board.stump != residuals
        if clear and tidy and all(residuals) and min(residuals) < 0 < max(residuals):
            return board


def _drops(y: Sequence[int]) -> list[float]:
    return [rss(y, []) - rss(y, [cut]) for cut in range(_ROWS - 1)]


def _signs(board: RoundBoard) -> Step:
    below = [letter for letter, r in zip(board.letters, board.residuals, strict=True) if r < 0]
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
    letters, drops, on_y = board.letters[:-1], _drops(board.residuals), np.argmax(_drops(board.y))
    slips = [
        Slip(
            "fitted y", letter, "That is the best cut for y. The stump is fitted to the residuals."
        )
        if cut == on_y
        else Slip("a weaker cut", letter, f"That lowers their RSS by only {rough(drops[cut])}.")
        for cut, letter in enumerate(letters)
        if cut != board.cut
    ]
    each = ", ".join(f"{letter} {rough(drop)}" for letter, drop in zip(letters, drops, strict=True))
    return Step(
        "After which row does the stump cut?",
        letters[board.cut],
        "The stump is fitted to the residuals. Part the high ones from the low.",
        f"The drops in their RSS are {each}.",
        f"After {letters[board.cut]}, which lowers their RSS the most: by {rough(max(drops))}.",
        tuple(letters),
        slips=tuple(slips),
    )


def _leaf(board: RoundBoard, row: int) -> Step:
    leaf, mean = leaves(board.residuals, [board.cut])[row > board.cut], board.stump[row]
    how = f"the mean of {', '.join(map(written, leaf))}"
    return Step(
        f"What does the stump predict for row {board.letters[row]}?",
        mean,
        "A leaf predicts the mean of the residuals on its side of the cut.",
        how,
        f"  {how} = {written(mean)}",
        slips=(
            Slip("fitted y", fitted(board.y, [board.cut])[row], "That is the mean of y."),
            Slip("own residual", float(board.residuals[row]), "That is the row's own residual."),
        ),
    )


def _update(board: RoundBoard, row: int) -> Step:
    fit, leaf, own = board.fit[row], board.stump[row], board.residuals[row]
    how = f"{fit} {'−' if leaf < 0 else '+'} {board.rate} × {written(abs(leaf))}"
    return Step(
        f"What is row {board.letters[row]}'s new fit? Give it in full.",
        board.new_fit[row],
        "Add λ times the stump's prediction to the fit so far.",
        how,
        f"  {how} = {written(board.new_fit[row])}",
        slips=(
            Slip("no shrinkage", fit + leaf, "That adds the whole stump. Shrink it by λ."),
            Slip("own residual", fit + board.rate * own, "Use the leaf's mean, not this residual."),
        ),
        between=(board.new_fit[row] - 0.026, board.new_fit[row] + 0.026),
    )
