"""The replies to a move that marks several things at once."""

from collections.abc import Collection
from itertools import combinations

from tui.course.problem import Slip


def mismarked(letters: str, right: Collection[str], extra: str, missed: str) -> tuple[Slip, ...]:
    """A slip for each wrong set. Its reply is `extra` or `missed`, about the first letter amiss."""
    slips = []
    for size in range(1, len(letters) + 1):
        for marked in combinations(letters, size):
            if too_many := [letter for letter in marked if letter not in right]:
                slips.append(Slip("marked too many", ", ".join(marked), extra.format(too_many[0])))
            elif too_few := [letter for letter in right if letter not in marked]:
                slips.append(Slip("marked too few", ", ".join(marked), missed.format(too_few[0])))
    return tuple(slips)
