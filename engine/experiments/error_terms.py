"""The terms of E[(Y − f̂)²] at one value of X, each as an average over simulated draws.

f is the truth there, ε = Y − f is the new row's noise, and m is the mean prediction.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.arrays import Vector


class Scatter(NamedTuple):
    """Where the predictions of many fits fall."""

    mean: float
    bias: float
    variance: float

    @classmethod
    def of(cls, truth: float, predictions: Vector) -> "Scatter":
        mean = float(predictions.mean())
        return cls(mean, mean - truth, float(predictions.var()))


@dataclass(frozen=True)
class ErrorTerms:
    squared_miss: float
    """E[(Y − f̂)²]"""
    reducible: float
    """E[(f − f̂)²]"""
    noise_cross: float
    """2E[(f − f̂)ε], which tends to 0 as the draws grow."""
    noise_squared: float
    """E[ε²]"""
    noise_variance: float
    """E[ε²] − E[ε]²"""
    mean: float
    bias_squared: float
    """(f − m)²"""
    bias_cross: float
    """2(f − m)E[m − f̂], which is 0 but for rounding."""
    variance: float
    """E[(m − f̂)²]"""

    @classmethod
    def of(cls, truth: float, predictions: Vector, y: Vector) -> "ErrorTerms":
        """Each draw has a new response in y, and its own prediction or one shared by all."""
        noise, (mean, bias, variance) = y - truth, Scatter.of(truth, predictions)
        return cls(
            squared_miss=float(np.mean((y - predictions) ** 2)),
            reducible=float(np.mean((truth - predictions) ** 2)),
            noise_cross=2 * float(np.mean((truth - predictions) * noise)),
            noise_squared=float(np.mean(noise**2)),
            noise_variance=float(noise.var()),
            mean=mean,
            bias_squared=bias**2,
            bias_cross=2 * (truth - mean) * float(np.mean(mean - predictions)),
            variance=variance,
        )
