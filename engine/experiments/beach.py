"""Days at a made-up beach, where we know what causes what. The response is the day's rescues.

    crowd ──→ ice creams ──→ cones
      └─────→ rescues ←── waves, wind
                 └─────→ forms

`locker` is a label that is dealt at random.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Vector
from engine.data.dataset import Dataset, Variable

RED_FLAG = 2.2
"""From waves this high, in metres, few people swim."""
LOCKERS = 60
LEAK = "forms"
"""Lifeguards fill one in for nearly every rescue, at the end of the day."""


def expected_rescues(crowd: Vector, waves: Vector, wind: Vector) -> Vector:
    risk = np.where(waves < RED_FLAG, 0.6 + 0.3 * waves, 0.55)
    return np.asarray(3 + crowd / 40 * risk + wind / 5)


@dataclass(frozen=True, eq=False)
class Days:
    """Everything about some days, measured or not."""

    columns: dict[str, Vector]
    rescues: Vector

    @classmethod
    def draw(cls, n: int, rng: np.random.Generator) -> "Days":
        crowd, wind = rng.uniform(150, 900, n).round(), rng.uniform(0, 30, n).round()
        waves = rng.uniform(0.2, 3, n).round(1)
        rescues = rng.normal(expected_rescues(crowd, waves, wind), 1.5).round().clip(0)
        ice_creams = (0.4 * crowd + rng.uniform(-55, 55, n)).round()
        columns = {
            "crowd": crowd,
            "waves": waves,
            "wind": wind,
            "ice creams": ice_creams,
            "cones": ice_creams + rng.integers(0, 3, n),  # A few get broken.
            "locker": rng.integers(LOCKERS, size=n).astype(np.float64),
            LEAK: (rescues - (rng.random(n) < 0.2)).clip(0),
        }
        return cls(columns, rescues)

    def table(self, names: Sequence[str]) -> Dataset:
        lockers = tuple(f"L{code:02}" for code in range(LOCKERS))
        features = tuple(Variable(name, lockers * (name == "locker")) for name in names)
        x = np.column_stack([self.columns[name] for name in names])
        return Dataset(x, self.rescues, features, Variable("rescues"))

    def at_midday(self) -> "Days":
        """As the days look when a prediction is wanted: no form has been filled in yet."""
        return replace(self, columns=self.columns | {LEAK: np.zeros(len(self.rescues))})

    def if_set(self, name: str, values: Vector) -> Vector:
        """An experiment: the mean of the expected rescues, were `name` held at each value."""
        held = self.columns | {name: values[:, None]}
        expected = expected_rescues(held["crowd"], held["waves"], held["wind"])
        return np.asarray(np.broadcast_to(expected, (len(values), len(self.rescues))).mean(axis=1))
