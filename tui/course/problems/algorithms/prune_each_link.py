"""Be the pruner: cut each weakest link in turn, down to the root."""

from collections.abc import Iterator

import numpy as np

from engine.trees.links import Branch
from tui.course.problem import Problem, Slip, Step, written
from tui.course.problems.boards.board import LETTERS
from tui.course.problems.boards.cuts import rough
from tui.course.problems.boards.links import LinkBoard
from tui.figures.core.scene import Scene

_LINKS, _DEEPEST = 5, 4


def make(rng: np.random.Generator) -> Problem:
    while True:
        letters = iter(rng.permutation(list(LETTERS[:_LINKS])).tolist())
        tree, steps = _grown(rng, _LINKS, letters), list[Step]()
        if _depth(tree) > _DEEPEST:
            continue
        while len(tree.links) > 1:
            weakest, second, *_ = tree.weakest_first
            if second.strength - weakest.strength < 2 or weakest is tree:
                break
            steps.append(_prune(tree, weakest, first=not steps))
            tree = tree.pruned(weakest.letter)
        # In three moves, one of them takes a whole branch.
        if len(tree.links) == 1 and len(steps) == 3:
            ask = "Be the pruner. As α rises, the weakest link goes, with all beneath it."
            return Problem(ask, (*steps, _last(tree)))


def _grown(rng: np.random.Generator, links: int, letters: Iterator[str]) -> Branch:
    if not links:
        return Branch(int(rng.integers(3, 20)))
    left = int(rng.integers(links))
    below = _grown(rng, left, letters), _grown(rng, links - 1 - left, letters)
    saved = int(rng.integers(2, 30)) + 20 * (links == _LINKS)
    return Branch(below[0].rss + below[1].rss + saved, next(letters), below)


def _depth(tree: Branch) -> int:
    return max((1 + _depth(child) for child in tree.below), default=0)


def _sum(link: Branch) -> str:
    return f"({link.rss} − {sum(link.leaves)}) / ({len(link.leaves)} − 1)"


def _prune(tree: Branch, weakest: Branch, *, first: bool) -> Step:
    others = [link for link in tree.links if link is not weakest]
    strengths = ", ".join(f"{link.letter} {rough(link.strength)}" for link in tree.links)
    return Step(
        "Which link is the weakest?" if first else "With that one pruned, which is the weakest?",
        weakest.letter,
        "For each link, divide the RSS that its branch saves by its leaves minus one.",
        f"The strengths are {strengths}.",
        f"{weakest.letter} goes at α = {_sum(weakest)} = {rough(weakest.strength)}.",
        tuple(link.letter for link in tree.links),
        slips=tuple(
            Slip(
                "a stronger link",
                one.letter,
                f"Its strength is {_sum(one)} = {rough(one.strength)}.",
            )
            for one in others
        ),
        essential=True,
        figure=Scene(LinkBoard(tree)),
        then=Scene(LinkBoard(tree.pruned(weakest.letter))),
    )


def _last(tree: Branch) -> Step:
    return Step(
        "At what α does the last link go?",
        tree.strength,
        "A link goes when α reaches its strength. Use the leaves that are left now.",
        _sum(tree),
        f"  {_sum(tree)} = {written(tree.strength)}",
        slips=(Slip("all leaves", tree.strength / 2, "Divide by the extra leaves: just one."),),
        figure=Scene(LinkBoard(tree)),
        then=Scene(LinkBoard(tree.pruned(tree.letter))),
    )
