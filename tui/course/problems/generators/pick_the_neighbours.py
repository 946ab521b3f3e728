"""Be KNN: pick the three nearest rows in turn, and take their vote."""

from dataclasses import replace

import numpy as np

from tui.course.problem import Problem, Slip, Step
from tui.course.problems.boards.board import LETTERS
from tui.course.problems.boards.neighbours import ACROSS, NAMES, UP, NeighbourBoard
from tui.figures.core.scene import Scene

_ASKS = ("Which row is nearest to ★?", "Which is the second nearest?", "And the third?")


def make(rng: np.random.Generator) -> Problem:
    while True:
        query = rng.integers((6, 3), (ACROSS - 5, UP - 2))
        points = rng.integers((1, 0), (ACROSS - 1, UP + 1), (len(LETTERS), 2))
        classes = rng.integers(0, 2, len(points))
        squared = ((points - query) ** 2).sum(axis=1)
        order = squared.argsort()
        # The order must be plain to the eye, and the vote must not be unanimous.
        clear = (np.diff(np.sqrt(squared[order[:4]]), prepend=0) >= 0.5).all()
        if clear and 0 < classes[order[:3]].sum() < 3 and _have_room([query, *points]):
            break
    places = tuple((x, y) for x, y in points.tolist())
    board = NeighbourBoard(places, tuple(classes.tolist()), (int(query[0]), int(query[1])))
    steps = []
    for ask, row in zip(_ASKS, order.tolist(), strict=False):
        steps.append(_pick(ask, board, row))
        board = replace(board, picked=(*board.picked, row))
    return Problem("Be KNN, with k = 3. Classify the new point, ★.", (*steps, _vote(board)))


def _have_room(points: list[np.ndarray]) -> bool:
    """Whether each mark's letter is clear of the next mark."""
    return all(
        a[1] != b[1] or abs(a[0] - b[0]) > 2 for i, a in enumerate(points) for b in points[:i]
    )


def _distance(board: NeighbourBoard, row: int) -> str:
    a, b = (abs(at - new) for at, new in zip(board.points[row], board.query, strict=True))
    return f"√({a}² + {b}²) = {np.hypot(a, b):.2f}"


def _pick(ask: str, board: NeighbourBoard, row: int) -> Step:
    left = [i for i in range(len(board.points)) if i not in board.picked]
    close = sorted(
        sorted(left, key=lambda i: np.hypot(*np.subtract(board.points[i], board.query)))[:3]
    )
    return Step(
        ask,
        LETTERS[row],
        "Look outside the circle." * bool(board.picked)
        or "Distance is along a straight line. A row's class plays no part in it.",
        "Compare " + ", ".join(f"{LETTERS[i]}: {_distance(board, i)}" for i in close) + ".",
        f"{LETTERS[row]}, at a distance of {_distance(board, row)}.",
        tuple(LETTERS[i] for i in left),
        slips=tuple(
            Slip("a farther row", LETTERS[i], f"Its distance is {_distance(board, i)}.")
            for i in left
            if i != row
        ),
        essential=True,
        figure=Scene(board),
        then=Scene(replace(board, picked=(*board.picked, row))),
    )


def _vote(board: NeighbourBoard) -> Step:
    votes = [NAMES[board.classes[row]] for row in board.picked]
    loser, winner = sorted(NAMES, key=votes.count)
    return Step(
        "Which class does KNN predict?",
        winner,
        "Only the three rows that you picked have a vote.",
        f"They vote {', '.join(votes)}.",
        f"{winner}, by two votes to one.",
        NAMES,
        slips=(Slip("the minority", loser, "Each neighbour has one vote, however near it is."),),
        figure=Scene(board),
        then=Scene(board),
    )
