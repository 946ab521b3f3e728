"""The flags that set a model's settings, and `--sweep`, which tries several values of them."""

import argparse
from typing import Any

from engine.assessment.fitting import MODELS, Settings
from engine.errors import InputError, suggest
from engine.wording import listed
from tui.analysis.question import FitPlan
from tui.analysis.settings import SETTINGS, SWEPT, Unreadable, read_values


def add_model_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the model's settings").add_argument
    for name in SWEPT:
        setting = SETTINGS[name]
        add(_flag(name), metavar=setting.metavar, type=setting.read, help=setting.flag_help)
    add(
        "--no-standardize",
        "--no-standardise",
        dest="standardise",
        action="store_false",
        default=None,
        help=SETTINGS["standardise"].flag_help,
    )
    does = "try each and use the best, as in rate=0.01,0.1 or k=1..20; repeat for a second"
    add("--sweep", metavar="NAME=VALUES", action="append", default=[], help=does)
    does = "show how predictions depend on a predictor; repeat for a second"
    add("--dependence", metavar="COLUMN", action="append", default=[], help=does)


def read_plan(args: argparse.Namespace) -> FitPlan:
    given = {name: value for name in SETTINGS if (value := getattr(args, name)) is not None}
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
    if (name := written.strip("- ").replace("-", "_")) not in SWEPT:
        hint = suggest(written, (_flag(setting)[2:] for setting in SWEPT))
        raise InputError(f"--sweep has no setting '{written}'. {hint}")
    try:
        return name, read_values(name, items)
    except Unreadable as error:
        raise InputError(f"--sweep {written} {error}. Write it as in k=1,3,9 or k=1..9.") from None


def read_given(texts: list[str]) -> tuple[Settings, ...]:
    """The settings for `compare`, each written as in forest.min-leaf=5."""
    given: dict[str, dict[str, Any]] = {}
    for text in texts:
        (model, _, name), value = text.partition("=")[0].partition("."), text.partition("=")[2]
        if model not in MODELS:
            raise InputError(f"--set takes MODEL.NAME=VALUE. {suggest(model, MODELS)}")
        if (name := name.replace("-", "_")) not in MODELS[model]:
            known = listed([own.replace("_", "-") for own in MODELS[model]] or ["none"], 8)
            raise InputError(f"--set {text}: the settings of {model} are {known}.")
        try:
            read = SETTINGS[name].read(value)
        except Unreadable as error:
            raise InputError(f"--set {model}.{name} {error}.") from None
        given.setdefault(model, {})[name] = read
    return tuple(Settings(model, **own) for model, own in given.items())
