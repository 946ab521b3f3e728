"""Be the tree: make the three greedy splits of eight rows."""

from dataclasses import replace

import numpy as np

from engine.trees import squares
from tui.course.problem import Problem, Slip, Step
from tui.course.problems.boards.board import LETTERS
from tui.course.problems.boards.cuts import CutBoard, rough
from tui.figures.core.scene import Scene

_ASKS = ("Where is the first cut?", "Where is the second, in either leaf?", "And the third?")
_CLEAR = 1.5
"""The best drop is so many times the next, so that it can be judged by eye."""


def make(rng: np.random.Generator) -> Problem:
    while True:
        # Four plateaus, with a little noise.
        sizes = 1 + rng.multinomial(4, [0.25] * 4)
        y = np.repeat(rng.integers(2, 19, 4), sizes) + rng.integers(-1, 2, 8)
        if steps := _greedy(CutBoard(tuple(y.tolist()))):
            ask = "Be the tree. Each time, make the one cut that lowers the RSS the most."
            return Problem(ask, steps)


def _greedy(board: CutBoard) -> tuple[Step, ...]:
    steps = []
    for ask in _ASKS:
        free = sorted({*range(len(LETTERS))} - {*board.made})
        drops = squares.drops(board.responses, board.made).round(9)  # So that ties are exact.
        best, second, *_ = sorted(free, key=lambda cut: -drops[cut])
        if drops[best] < max(8, _CLEAR * drops[second]):
            return ()
        after = replace(board, made=(*board.made, best))
        slips = [
            Slip("a weaker cut", LETTERS[cut], f"That lowers the RSS by only {rough(drops[cut])}.")
            for cut in free
            if cut != best
        ]
        step = Step(
            ask,
            LETTERS[best],
            "Look for a cut whose two sides have means far apart, and many rows.",
            f"The drops are {', '.join(f'{LETTERS[cut]} {rough(drops[cut])}' for cut in free)}.",
            f"{LETTERS[best]} lowers the RSS by {rough(drops[best])}. The next best, "
            f"{LETTERS[second]}, lowers it by {rough(drops[second])}.",
            tuple(LETTERS[cut] for cut in free),
            slips=tuple(slips),
            essential=True,
            figure=Scene(board),
            then=Scene(after),
        )
        steps.append(step)
        board = after
    return tuple(steps)
