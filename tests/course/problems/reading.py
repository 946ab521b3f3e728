"""Reading a problem as a learner does, from what is shown, so that answers can be worked afresh."""

import re

import numpy as np

from tui.figures.core.figure import View


def numbers(text):
    """The numbers outside any table. X1 and x₀ are names."""
    prose = re.sub(r"```.*?```", "", text, flags=re.DOTALL).replace("−", "-")
    return [float(one) for one in re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?", prose)]


def rows(problem):
    """Every table's rows by name, as numbers where they are numbers."""
    found = {}
    for block in re.findall(r"```\n(.*?)\n```", problem.ask, flags=re.DOTALL):
        for line in block.replace("−", "-").split("\n"):
            name, *cells = re.split(r"  +", line)
            numeric = all(re.fullmatch(r"-?[\d.]+", cell) for cell in cells)
            found[name] = np.array(cells, dtype=float if numeric else str)
    return found


def described(problem):
    return problem.opening.figure.describe(View())


def curves(problem):
    """Each curve's values, from the words that a screen reader gets."""
    parts = re.findall(r"([^:.]+): ([-\d., ]+)\.(?: |$)", described(problem))
    return {name.strip(): np.array(values.split(", "), dtype=float) for name, values in parts}
