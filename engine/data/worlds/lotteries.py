"""Games of chance with a few possible values."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Vector


@dataclass(frozen=True)
class Lottery:
    """A hat of tickets, drawn from with replacement: `tickets[i]` of them say `values[i]`."""

    values: tuple[int, ...]
    tickets: tuple[int, ...]

    @property
    def chances(self) -> Vector:
        return np.asarray(np.divide(self.tickets, sum(self.tickets)))

    @property
    def terms(self) -> Vector:
        """Each value times its chance."""
        return np.asarray(self.chances * self.values)

    @property
    def expected(self) -> float:
        return float(self.terms.sum())

    def sample(self, n: int, rng: np.random.Generator) -> Vector:
        return rng.choice(np.array(self.values, dtype=np.float64), n, p=self.chances)


LOTTERIES = {
    "die": Lottery((1, 2, 3, 4, 5, 6), (1,) * 6),
    "raffle": Lottery((0, 2, 10), (6, 3, 1)),
}
