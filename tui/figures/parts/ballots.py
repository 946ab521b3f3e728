"""Votes and chances for each class, as words and as bars."""

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.dataset import Dataset
from tui.draw.bars import Bar
from tui.figures.parts.values import class_look


def tally(data: Dataset, votes: Indices) -> str:
    """The leading classes with their votes, as in "orange 3, blue 2"."""
    ranked = [code for code in np.argsort(-votes, kind="stable")[:3] if votes[code]]
    return ", ".join(f"{data.target.levels[code]} {votes[code]}" for code in ranked)


def class_bars(data: Dataset, shares: Vector) -> list[Bar]:
    """A bar for each class's share, to be drawn with a full length of 1."""
    bars = []
    for code, (level, share) in enumerate(zip(data.target.levels, shares.tolist(), strict=True)):
        mark, ink = class_look(code)
        bars.append(Bar(f"{level} {mark}", [(share, ink)], f"{share:<4.0%}", ink))
    return bars
