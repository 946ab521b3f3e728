"""The data sets that come with the tutor."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import engine.data
from engine.data.dataset import Dataset
from engine.errors import InputError, suggest

if TYPE_CHECKING:
    from tui.tables.table import Table

ALL = ("*",)
"""As `features`: every usable column."""


@dataclass(frozen=True)
class Bundled:
    """A data set, and the question that the lessons ask of it."""

    title: str
    credit: str
    target: str
    features: tuple[str, ...]
    log: tuple[str, ...] = ()


_ISLP = "From the ISLP package of James, Witten, Hastie, Tibshirani and Taylor (BSD licence)."
_PALMER = "Gorman, Williams and Fraser (2014), Palmer Station Antarctica LTER (CC0)."
_ARCH = "Simulated: y = x − 2x² + ε, where x and ε are standard normal."

SETS = {
    "hitters": Bundled(
        "Baseball players' salaries", _ISLP, "Salary", ("Years", "Hits"), log=("Salary",)
    ),
    "carseats": Bundled("Sales of child car seats (simulated)", _ISLP, "Sales", ALL),
    "auto": Bundled("Cars' fuel economy", _ISLP, "mpg", ("horsepower",)),
    "default": Bundled("Credit card defaults (simulated)", _ISLP, "default", ("balance", "income")),
    "boston": Bundled("House values in Boston's tracts, 1970", _ISLP, "medv", ALL),
    "oj": Bundled("Which orange juice was bought", _ISLP, "Purchase", ALL),
    "college": Bundled("American colleges, 1995", _ISLP, "Apps", ALL),
    "caravan": Bundled("Who bought caravan insurance", _ISLP, "Purchase", ALL),
    "penguins": Bundled(
        "Three species of penguin", _PALMER, "species", ("bill_length_mm", "bill_depth_mm")
    ),
    "quadratic": Bundled("An arch, with noise (simulated)", _ARCH, "y", ("x",)),
}


def path_of(name: str) -> Path:
    if name not in SETS:
        raise InputError(f"There is no data set '{name}'. {suggest(name, SETS)}")
    return Path(engine.data.__file__).with_name("sets") / f"{name}.csv"


def name_of(file: str) -> str | None:
    """The bundled set that a command's FILE means, if any. A file of that name comes first."""
    is_file = Path(file).exists() and not Path(file).is_dir()
    return file.lower() if file.lower() in SETS and not is_file else None


def locate(file: str) -> Path:
    """Where a command's FILE is."""
    if name := name_of(file):
        return path_of(name)
    if file.isalpha() and not Path(file).exists():
        raise InputError(f"There is no file or data set '{file}'. {suggest(file, SETS)}")
    return Path(file)


@cache
def load_table(name: str) -> "Table":
    # The reader is slow to import, and a page with a simulated world never needs it.
    from tui.tables.options import ReadOptions
    from tui.tables.reading import read_table

    return read_table(path_of(name), ReadOptions(encoding="utf-8"))


@lru_cache(maxsize=32)
def load(
    name: str,
    target: str | None = None,
    features: tuple[str, ...] | None = None,
    log: tuple[str, ...] | None = None,
) -> Dataset:
    """The set's complete rows. Whatever is not given is as in `SETS`."""
    from tui.tables.selecting import select

    table, usual = load_table(name), SETS[name]
    target = target or usual.target
    features = features or tuple(column for column in usual.features if column != target)
    if log is None:
        log = tuple(c for c in usual.log if features == ALL or c in (target, *features))
    named = None if features in (ALL, ()) else features
    data = select(table, target, named, log=log, complete_rows=True).data
    # Every caller shares these arrays.
    data.x.flags.writeable = data.y.flags.writeable = False
    return data
