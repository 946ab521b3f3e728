"""Data for the tests of trees: small made-up tables, and the ones that the references describe."""

import csv
from pathlib import Path

import numpy as np

import engine.data
from engine.data.dataset import Dataset, Variable
from engine.trees.growth import Rules
from tests.engine import making

SETS = Path(engine.data.__file__).parent / "sets"
FULL = Rules(min_split=2, min_leaf=1)
TASKS = [(0, "gini"), *((k, name) for k in (2, 4) for name in ("gini", "entropy", "error"))]
"""(classes, criterion), with regression first."""


def variable(name, levels=0):
    return Variable(name, tuple(f"{code:04}" for code in range(levels)))


def table(x, y, classes=0, levels=None):
    """`levels` maps a qualitative column to its number of levels."""
    x = np.asarray(x, dtype=float).reshape(len(y), -1)
    features = tuple(variable(f"x{j}", (levels or {}).get(j, 0)) for j in range(x.shape[1]))
    return Dataset(x, np.asarray(y, dtype=float), features, variable("y", classes))


def mixed(seed, n=60, classes=0, levels=5):
    """A smooth column, one full of ties, a qualitative one and a two-level one."""
    rng = np.random.default_rng(seed)
    codes = [rng.integers(size, size=n) for size in (6, levels, 2)]
    x = np.column_stack([rng.normal(size=n), *codes])
    y = x[:, 0] + x[:, 1] / 3 + rng.normal(size=levels)[codes[1]] + rng.normal(size=n)
    if classes:
        y = y.argsort().argsort() * classes // n
    return table(x, y, classes, {2: levels, 3: 2})


def gappy(seed, n=60, classes=0):
    """`mixed`, with a fifth of its numbers missing."""
    data = mixed(seed, n, classes)
    data.x[:, :2][np.random.default_rng(seed).random((n, 2)) < 0.2] = np.nan
    return data


def smooth(seed, n=300, classes=0, p=4):
    """Values that 32-bit floats hold exactly, so that scikit-learn sees the same data."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(n, p)).astype(np.float32).astype(float)
    y = np.sin(2 * x[:, 0]) + x[:, 1] + rng.normal(size=n) / 2
    return table(x, y.argsort().argsort() * classes // n if classes else y, classes)


def reference_names(prefix):
    return sorted(path.stem for path in making.REFERENCE.glob(f"{prefix}_*.json"))


def reference(name):
    """A reference file, and the rows that it was computed on."""
    ref = making.reference(name)
    names = [*ref["features"], ref["target"]]
    with (SETS / ref["data"]).open(newline="", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if all(row[name] for name in names)]
    cells = {name: np.array([row[name] for row in rows]) for name in names}
    if ref["target_transform"] == "log":
        cells[ref["target"]] = np.log(cells[ref["target"]].astype(float))
    elif ref["target_transform"] == ">8":
        cells[ref["target"]] = np.where(cells[ref["target"]].astype(float) > 8, "Yes", "No")
    labelled = ref["categorical"] + [ref["target"]] * (ref["task"] == "classification")
    variables, columns = [], []
    for name, values in cells.items():
        levels, codes = np.unique(values, return_inverse=True)
        variables.append(Variable(name, tuple(levels.tolist()) if name in labelled else ()))
        columns.append((codes if name in labelled else values).astype(float))
    x = np.column_stack(columns[:-1])
    return ref, Dataset(x, columns[-1], tuple(variables[:-1]), variables[-1])


def reference_rules(ref):
    criterion = ref["criterion"] if ref["task"] == "classification" else "gini"
    return Rules(criterion, ref["min_split"], ref["min_leaf"])
