"""The flexibilities that a figure steps through, from the stiffest fit to the most flexible."""

from dataclasses import dataclass

import numpy as np

from tui.draw import numbers
from tui.draw.axis import Axis

_DEGREES_OF_FREEDOM = (2, 2.5, 3, 3.5, 4, 4.5, *range(5, 10), *range(10, 23, 2), 25, 28, 32)
_HIGHEST_DEGREE = 15
_LARGEST_K = 151


@dataclass(frozen=True)
class Ladder:
    method: str
    values: tuple[float, ...]

    @classmethod
    def of(cls, method: str, n: int, *, odd: bool = False) -> "Ladder":
        """For `n` training rows. With `odd`, a vote between two classes cannot tie."""
        if method == "spline":
            return cls(method, tuple(df for df in _DEGREES_OF_FREEDOM if df <= max(2, 0.7 * n)))
        if method == "poly":
            return cls(method, tuple(range(1, max(1, min(_HIGHEST_DEGREE, n - 1)) + 1)))
        spread = np.geomspace(1, max(1, min(n * 3 // 4, _LARGEST_K)), 24)
        ks = 2 * ((spread - 0.01) // 2) + 1 if odd else spread.round()
        return cls(method, tuple(sorted({int(k) for k in ks}, reverse=True)))

    @property
    def axis(self) -> Axis:
        first, last = self.values[0], self.values[-1]
        if self.method == "spline":
            return Axis("flexibility (df)", first * 0.95, last * 1.05, log=True, whole=True)
        if self.method == "poly":
            return Axis("flexibility (degree)", first - 0.3, last + 0.3, whole=True)
        # Reversed, a log scale of k is a log scale of 1/k.
        ticks = ((1.0, "1"), *((float(k), f"1/{k}") for k in (10, 100, 3, 30)))
        return Axis("flexibility (1/k)", first * 1.08, 0.92, log=True, ticks=ticks)

    def title(self, step: int) -> str:
        names = {"spline": "Spline, df = ", "poly": "Polynomial of degree ", "knn": "KNN, k = "}
        return names[self.method] + numbers.short(self.values[step])
