"""A polynomial as a linear model of x, x², x³ and so on, for its coefficients."""

from dataclasses import replace

import numpy as np

from engine.data.dataset import Dataset, Variable
from engine.linear.model import Coefficient, LinearModel
from engine.smoothers.polynomials import usable_rows


def power_coefficients(train: Dataset, degree: int) -> list[Coefficient]:
    """None at all if the powers overflow, or are too nearly alike to be told apart."""
    train, powers = usable_rows(train), range(1, degree + 1)
    name = train.features[0].name
    with np.errstate(over="ignore"):
        x = train.x ** np.array(powers)
    if not degree or not (np.abs(x) < 1e150).all():
        return []
    features = tuple(Variable(name + f"^{power}" * (power > 1)) for power in powers)
    model = LinearModel.fit(replace(train, x=x, features=features))
    return [] if model.redundant else model.coefficients
