"""Votes and chances for each class, as words and as bars."""

import numpy as np

from engine.arrays import Vector
from engine.data.dataset import Dataset
from engine.knn.votes import Voters
from tui.draw import numbers
from tui.draw.bars import Bar
from tui.figures.parts.values import class_look


def tally(data: Dataset, votes: Vector) -> str:
    """The leading classes with their votes, as in "orange 3, blue 2"."""
    ranked = [code for code in np.argsort(-votes, kind="stable")[:3] if votes[code]]
    return ", ".join(f"{data.target.levels[code]} {vote_text(votes[code])}" for code in ranked)


def vote_text(votes: float) -> str:
    """A count of votes, which is a fraction where tied rows share one."""
    return numbers.short(votes, len(str(int(votes))) + 2)


def sharing_text(voters: Voters) -> str:
    """A sentence on the rows that share votes, if any do."""
    if not voters.sharing:
        return ""
    last = "vote" if voters.shared == 1 else f"{voters.shared} votes"
    return f" Here, {voters.sharing:,} equally near rows share the last {last}."


def class_bars(data: Dataset, shares: Vector) -> list[Bar]:
    """A bar for each class's share, to be drawn with a full length of 1."""
    bars = []
    for code, (level, share) in enumerate(zip(data.target.levels, shares.tolist(), strict=True)):
        mark, ink = class_look(code)
        bars.append(Bar(f"{level} {mark}", [(share, ink)], f"{share:<4.0%}", ink))
    return bars
