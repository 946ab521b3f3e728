"""Be the bagger: mark each tree's out-of-bag rows, and predict one row from its judges."""

from dataclasses import replace

import numpy as np

from engine.ensembles.by_hand import bagged, bootstrap_draws
from tui.course.problem import Problem, Slip, Step, written
from tui.course.problems.boards.bags import BagBoard
from tui.course.problems.boards.board import LETTERS
from tui.course.problems.boards.marking import mismarked
from tui.figures.core.scene import Scene

_TREES = 4


def make(rng: np.random.Generator) -> Problem:
    while True:
        draws = [bootstrap_draws(len(LETTERS), rng) for _ in range(_TREES)]
        samples = tuple("".join(LETTERS[row] for row in drawn) for drawn in draws)
        row, said = str(rng.choice(list(LETTERS))), rng.choice(np.arange(11, 40), _TREES, False)
        board = BagBoard(samples, row, tuple(said.tolist()))
        sound = all(3 <= len(set(sample)) <= 5 for sample in samples) and board.judges.sum() == 2
        narrow = max(one.count(letter) for one in samples for letter in one) <= 3
        if sound and narrow and abs(bagged(said, board.judges) - bagged(said)) >= 1:
            break
    steps = [_mark(replace(board, done=tree)) for tree in range(_TREES)]
    ask = "Be the bagger. Each tree has drawn seven of the rows A to G, with replacement."
    return Problem(ask, (*steps, _predict(replace(board, done=_TREES))))


def _mark(board: BagBoard) -> Step:
    sample = board.samples[board.done]
    out = [LETTERS[row] for row in np.flatnonzero(board.out[board.done])]
    return Step(
        f"Mark the rows that are out of bag for tree {board.done + 1}.",
        ", ".join(out),
        "A row is out of bag if the tree never drew it.",
        f"In order, the tree drew {', '.join(sorted(sample))}.",
        f"It never drew {', '.join(out)}.",
        tuple(LETTERS),
        slips=mismarked(LETTERS, out, "{} is in its sample.", "{} is out of bag too."),
        essential=True,
        several=True,
        figure=Scene(board),
        then=Scene(replace(board, done=board.done + 1)),
    )


def _predict(board: BagBoard) -> Step:
    row, said, out = board.row, np.array(board.said), board.judges
    how = f"({' + '.join(map(str, said[out]))}) / 2"
    return Step(
        f"What is the out-of-bag prediction for row {row}?",
        bagged(said, out),
        f"Only the trees that never saw {row} may judge it. Average what they predict.",
        how,
        f"  {how} = {written(bagged(said, out))}",
        slips=(
            Slip("every tree", bagged(said), f"That uses every tree, and some saw {row}."),
            Slip("in the bag", bagged(said, ~out), f"Those trees did see {row}."),
        ),
        figure=Scene(board),
        then=Scene(board),
    )
