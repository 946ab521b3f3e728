"""The strength of a link, and a tree small enough to prune by hand."""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from engine.arrays import Vector

Loss = TypeVar("Loss", float, Vector)


def link_strength(saved: Loss, extra_leaves: Loss) -> Loss:
    """The loss that a branch saves for each leaf that it adds: the α at which it stops paying."""
    return saved / extra_leaves


class Branch(NamedTuple):
    """A box, known only by its RSS, and those that it is split into."""

    rss: int
    """As one box."""
    letter: str = ""
    below: tuple[Branch, ...] = ()

    @property
    def nodes(self) -> list[Branch]:
        return [self, *(node for child in self.below for node in child.nodes)]

    @property
    def links(self) -> list[Branch]:
        return sorted((node for node in self.nodes if node.below), key=lambda link: link.letter)

    @property
    def leaves(self) -> list[int]:
        return [node.rss for node in self.nodes if not node.below]

    @property
    def strength(self) -> float:
        return link_strength(self.rss - sum(self.leaves), len(self.leaves) - 1)

    @property
    def weakest_first(self) -> list[Branch]:
        return sorted(self.links, key=lambda link: link.strength)

    def pruned(self, letter: str) -> Branch:
        kept = () if letter == self.letter else self.below
        return self._replace(below=tuple(child.pruned(letter) for child in kept))
