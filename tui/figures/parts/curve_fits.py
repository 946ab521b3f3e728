"""What figures of a curve through one predictor share."""

import numpy as np

from engine.arrays import Vector
from engine.data.dataset import Dataset
from engine.data.worlds import Curve
from engine.errors import InputError
from tui.figures.parts.plane import Plane


def need_curve(data: Dataset) -> None:
    if data.classes or data.p != 1 or data.features[0].qualitative:
        raise InputError("This figure needs one quantitative predictor and a number to predict.")


def curve_grid(plane: Plane) -> Vector:
    """The values of X at which to draw a fit."""
    x = plane.data.x[:, 0]
    return (
        plane.world.grid if isinstance(plane.world, Curve) else np.linspace(x.min(), x.max(), 200)
    )
