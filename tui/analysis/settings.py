"""Each setting of a model: what it means, and how it is read from a flag or in the lab."""

import argparse
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from engine.assessment.sweeps import MAX_FITS
from engine.errors import InputError, suggest
from engine.trees.impurity import IMPURITIES


class Unreadable(InputError, argparse.ArgumentTypeError):
    """Its words follow the name of a flag or a field: 'needs a whole number'."""


def whole(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) <= 18 and int(text) >= least):
            raise Unreadable(f"needs a whole number from {least}, not '{text}'")
        return int(text)

    return parse


def share(*ends: int) -> Callable[[str], float]:
    """A number between 0 and 1, which may be either of the `ends` that are given."""

    def parse(text: str) -> float:
        try:
            digits = text.removesuffix("%")
            value = float(Fraction(digits) if "/" in digits else digits)
            value /= 100 if digits != text else 1
            if 0 < value < 1 or value in ends:
                return value
        except (ValueError, ArithmeticError):
            pass
        low, high = "from 0" if 0 in ends else "above 0", "at most" if 1 in ends else "below"
        raise Unreadable(f"needs a number {low} and {high} 1, not '{text}'")

    return parse


def run_of_rows(text: str) -> range:
    """Written 10..85, or 10 for one, counting from 1. The range counts from 0."""
    first, dots, last = text.partition("..")
    start = whole(1)(first)
    return range(start - 1, whole(start)(last) if dots else start)


def _criterion(text: str) -> str:
    if text not in IMPURITIES:
        raise InputError(f"There is no criterion '{text}'. {suggest(text, IMPURITIES)}")
    return text


def _yes_or_no(text: str) -> bool:
    if text not in ("yes", "no"):
        raise Unreadable(f"needs yes or no, not '{text}'")
    return text == "yes"


class Setting(NamedTuple):
    meaning: str
    """In the lab."""
    flag_help: str
    to_try: tuple[Any, ...] = ()
    """The values that the lab offers to sweep."""
    read: Callable[[str], Any] = whole(1)
    metavar: str = "N"
    most_if_served: int | None = None


# fmt: off
SETTINGS = {
    "criterion": Setting(
        "The impurity that a split must lower: gini, entropy or error.",
        f"{', '.join(IMPURITIES)}: for growing on classes (gini)",
        tuple(sorted(IMPURITIES)), _criterion, "NAME",
    ),
    "min_split": Setting(
        "The least rows in a node that may be split. With fewer, it stays a leaf.",
        "rows that a split needs (tree 20, else 2)", (2, 5, 10, 20, 50, 100),
    ),
    "min_leaf": Setting(
        "The least rows in a leaf. More makes the fit smoother.",
        "rows in a leaf (tree 7, forest 1, boost 10)", (1, 2, 5, 10, 20, 50),
    ),
    "max_leaves": Setting(
        "Growth stops at this many leaves, with the best splits taken first.",
        "stop a tree at this many leaves", (2, 3, 5, 8, 12, 20, 40),
    ),
    "trees": Setting(
        "More cannot overfit a forest, but can overfit boosting.",
        "how many (forest 500, bart 200; boost chooses)", (25, 50, 100, 200), most_if_served=200,
    ),
    "features_per_split": Setting(
        "The predictors drawn at each split, m. With all, it is bagging.",
        "forest (p/3, or sqrt p)", metavar="M",
    ),
    "splits": Setting(
        "The splits in each tree. More than one lets predictors interact.",
        "boost: splits in each tree (chosen)", (1, 2, 4, 8), metavar="D", most_if_served=16,
    ),
    "rate": Setting(
        "The shrinkage λ: the share of each tree that is added. Less needs more trees.",
        "boost: shrinkage (0.1)", (0.01, 0.03, 0.1, 0.3, 1.0), share(1), "R",
    ),
    "burn_in": Setting(
        "The sweeps that are thrown away while the chain settles.",
        "bart: sweeps thrown away (250)", (50, 100, 250, 500), whole(0), most_if_served=250,
    ),
    "sweeps": Setting(
        "Those after the burn-in, whose draws are averaged.",
        "bart: sweeps after those (500)", (100, 250, 500), most_if_served=500,
    ),
    "k": Setting(
        "How many neighbours are asked. More makes the fit smoother.",
        "knn: neighbours (chosen by cross-validation)", (1, 3, 5, 9, 15, 25, 51, 99),
        most_if_served=200,
    ),
    "degree": Setting(
        "1 is a straight line. Each step up allows another bend.",
        "poly (chosen by cross-validation)", (1, 2, 3, 4, 5, 6), whole(0),
    ),
    "standardise": Setting(
        "Without it, a predictor in large units decides the distance.",
        "knn: leave the predictors in their own units", read=_yes_or_no,
    ),
}
# fmt: on
SWEPT = tuple(name for name in SETTINGS if name != "standardise")
"""Those whose flag takes a value, and which a sweep can therefore try."""


def in_words(name: str) -> str:
    """A setting has one name, in its flag, the JSON, the lab and reports."""
    return name.replace("_", " ")


def read_values(name: str, text: str) -> list[Any]:
    """The values for a sweep, written as in 1,3,9 or 1..9."""
    words: list[str] = []
    for item in text.replace(" ", "").split(","):
        ends = re.fullmatch(r"([0-9]{1,9})\.\.([0-9]{1,9})", item)
        run = range(int(ends[1]), int(ends[2]) + 1) if ends else ()
        if len(run) > MAX_FITS:
            raise InputError(f"{item} is {len(run):,} values, and the limit is {MAX_FITS}.")
        words += list(map(str, run)) or [item]
    return sorted({SETTINGS[name].read(word) for word in words})
