"""Be KNN: pick the three nearest rows in turn, and take their vote."""

from dataclasses import replace

import numpy as np

from tui.course.problem import Problem, Slip, Step
from tui.course.problems.boards.board import LETTERS
from tui.course.problems.boards.neighbours import ACROSS, NAMES, UP, NeighbourBoard, Point
from tui.figures.core.scene import Scene

_ASKS = ("Which row is nearest to ★?", "Which is the second nearest?", "And the third?")


def make(rng: np.random.Generator) -> Problem:
    while True:
        query = rng.integers((6, 3), (ACROSS - 5, UP - 2))
        points = rng.integers((1, 0), (ACROSS - 1, UP + 1), (len(LETTERS), 2))
        classes = rng.integers(0, 2, len(points))
        places = tuple((x, y) for x, y in points.tolist())
        board = NeighbourBoard(places, tuple(classes.tolist()), (int(query[0]), int(query[1])))
        if _have_room([board.query, *places]) and _is_clear(board):
            break
    steps = []
    for ask, row in zip(_ASKS, board.distances, strict=False):
        steps.append(_pick(ask, board, row))
        board = replace(board, picked=(*board.picked, row))
    return Problem("Be KNN, with k = 3. Classify the new point, ★.", (*steps, _vote(board)))


def _is_clear(board: NeighbourBoard) -> bool:
    """The order must be plain to the eye, and the vote must not be unanimous."""
    gaps = np.diff([0, *board.distances.values()])[:4]
    return bool((gaps >= 0.5).all() and board.voters(3).tally(board.train).all())


def _have_room(points: list[Point]) -> bool:
    """Whether each mark's letter is clear of the next mark."""
    return all(
        a[1] != b[1] or abs(a[0] - b[0]) > 2 for i, a in enumerate(points) for b in points[:i]
    )


def _distance(board: NeighbourBoard, row: int) -> str:
    a, b = (abs(at - new) for at, new in zip(board.points[row], board.query, strict=True))
    return f"√({a}² + {b}²) = {board.distances[row]:.2f}"


def _pick(ask: str, board: NeighbourBoard, row: int) -> Step:
    left = [i for i in range(len(board.points)) if i not in board.picked]
    close = sorted([i for i in board.distances if i in left][:3])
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
    loser, winner = (NAMES[code] for code in board.voters(3).tally(board.train).argsort())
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
