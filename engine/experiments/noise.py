"""The noise in a sample from a known f: ε = Y − f(X)."""

from dataclasses import dataclass

from engine.arrays import Vector


@dataclass(frozen=True)
class NoiseTotals:
    n: int
    above: int
    """How many rows have ε > 0."""
    up: float
    """The sum of their ε."""
    down: float
    """The sum of −ε over the rest."""

    @classmethod
    def of(cls, noise: Vector) -> "NoiseTotals":
        above = noise > 0
        return cls(len(noise), int(above.sum()), noise[above].sum(), -noise[~above].sum())

    @property
    def mean(self) -> float:
        return (self.up - self.down) / self.n

    @property
    def size(self) -> float:
        """The mean distance from f."""
        return (self.up + self.down) / self.n
