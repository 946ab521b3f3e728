"""Generators in which the learner performs an algorithm, a move at a time, on a `Board`."""

import pkgutil

ALGORITHMS = [found.name.replace("_", "-") for found in pkgutil.iter_modules(__path__)]
