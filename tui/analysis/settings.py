"""Reading a model's settings from text, whether it follows a flag or is typed in the lab."""

import argparse
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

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


# Setting: (what to call its value, how to read it, help).
SETTINGS: dict[str, tuple[str, Callable[[str], Any], str]] = {
    "criterion": ("NAME", _criterion, f"{', '.join(IMPURITIES)}: for growing on classes (gini)"),
    "min_split": ("N", whole(1), "rows that a split needs (tree 20, else 2)"),
    "min_leaf": ("N", whole(1), "rows in a leaf (tree 7, forest 1, boost 10)"),
    "max_leaves": ("N", whole(1), "stop a tree at this many leaves"),
    "trees": ("N", whole(1), "how many (forest 500, bart 200; boost chooses)"),
    "features_per_split": ("M", whole(1), "forest (p/3, or sqrt p)"),
    "splits": ("D", whole(1), "boost: splits in each tree (chosen)"),
    "rate": ("R", share(1), "boost: shrinkage (0.1)"),
    "burn_in": ("N", whole(0), "bart: sweeps thrown away (250)"),
    "sweeps": ("N", whole(1), "bart: sweeps after those (500)"),
    "k": ("N", whole(1), "knn: neighbours (chosen by cross-validation)"),
    "degree": ("N", whole(0), "poly (chosen by cross-validation)"),
}


def read_setting(name: str, text: str) -> Any:
    return SETTINGS[name][1](text)


def read_values(name: str, text: str) -> list[Any]:
    """The values for a sweep, written as in 1,3,9 or 1..9."""
    words: list[str] = []
    for item in text.replace(" ", "").split(","):
        ends = re.fullmatch(r"([0-9]{1,9})\.\.([0-9]{1,9})", item)
        run = range(int(ends[1]), int(ends[2]) + 1) if ends else ()
        if len(run) > MAX_FITS:
            raise InputError(f"{item} is {len(run):,} values, and the limit is {MAX_FITS}.")
        words += list(map(str, run)) or [item]
    return sorted({read_setting(name, word) for word in words})
