"""The flags that set a model's settings, and `--sweep`, which tries several values of them."""

import argparse
import re
from collections.abc import Callable
from typing import Any

from engine.assessment.fitting import MODELS, Settings
from engine.assessment.sweeps import MAX_FITS
from engine.errors import InputError, suggest
from engine.trees.impurity import IMPURITIES
from engine.wording import listed
from tui.analysis.question import FitPlan
from tui.cli.question_flags import share, whole


def _criterion(text: str) -> str:
    if text not in IMPURITIES:
        raise InputError(f"There is no criterion '{text}'. {suggest(text, IMPURITIES)}")
    return text


# Setting: (what to call its value, how to read it, help).
_SETTINGS: dict[str, tuple[str, Callable[[str], Any], str]] = {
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


def add_model_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the model's settings").add_argument
    for name, (metavar, read, does) in _SETTINGS.items():
        add(_flag(name), metavar=metavar, type=read, help=does)
    add(
        "--no-standardize",
        "--no-standardise",
        dest="standardise",
        action="store_false",
        default=None,
        help="knn: leave the predictors in their own units",
    )
    does = "try each and use the best, as in rate=0.01,0.1 or k=1..20; repeat for a second"
    add("--sweep", metavar="NAME=VALUES", action="append", default=[], help=does)
    does = "show how predictions depend on a predictor; repeat for a second"
    add("--dependence", metavar="COLUMN", action="append", default=[], help=does)


def read_plan(args: argparse.Namespace) -> FitPlan:
    given = {
        n: value for n in (*_SETTINGS, "standardise") if (value := getattr(args, n)) is not None
    }
    sweep: dict[str, list[Any]] = {}
    for name, values in map(_swept, args.sweep):
        if name in given or name in sweep:
            raise InputError(f"{_flag(name)} is swept, so it cannot be given again.")
        sweep[name] = values
    for name in (*given, *sweep):
        if name not in MODELS[args.model]:
            models = listed([model for model, used in MODELS.items() if name in used])
            raise InputError(f"{_flag(name)} applies to {models}, not to {args.model}.")
    if len(args.dependence) > 2:
        raise InputError("--dependence takes one predictor or two.")
    return FitPlan(Settings(args.model, args.seed, **given), sweep, tuple(args.dependence))


def _flag(name: str) -> str:
    return "--no-standardize" if name == "standardise" else "--" + name.replace("_", "-")


def _swept(text: str) -> tuple[str, list[Any]]:
    written, _, items = text.partition("=")
    if (name := written.strip("- ").replace("-", "_")) not in _SETTINGS:
        hint = suggest(written, (_flag(setting)[2:] for setting in _SETTINGS))
        raise InputError(f"--sweep has no setting '{written}'. {hint}")
    words: list[str] = []
    for item in items.replace(" ", "").split(","):
        ends = re.fullmatch(r"([0-9]{1,9})\.\.([0-9]{1,9})", item)
        run = range(int(ends[1]), int(ends[2]) + 1) if ends else ()
        if len(run) > MAX_FITS:
            raise InputError(f"{item} is {len(run):,} values, and the limit is {MAX_FITS}.")
        words += list(map(str, run)) or [item]
    try:
        return name, sorted({_SETTINGS[name][1](word) for word in words})
    except argparse.ArgumentTypeError as error:
        raise InputError(f"--sweep {written} {error}. Write it as in k=1,3,9 or k=1..9.") from None
