"""The command that repeats an analysis."""

import shlex
from collections.abc import Iterator
from dataclasses import fields

from engine.assessment.fitting import MODELS
from engine.wording import spell
from tui.analysis.opening import STANDARD_INPUT
from tui.analysis.question import ComparePlan, FitPlan, Question
from tui.tables.options import NO_HEADER, SEPARATORS, ReadOptions

_FLAGS = {"features": "feature", "methods": "model"}


def command(question: Question, plan: FitPlan | ComparePlan) -> str:
    """For a POSIX shell."""
    is_dashed = question.file.startswith("-") and question.file != STANDARD_INPUT
    file = "./" * is_dashed + question.file
    words = (
        ["compare", file] if isinstance(plan, ComparePlan) else ["fit", plan.settings.model, file]
    )
    given = [*_changed(question, "file", "options"), *_plan(plan), *_reading(question.options)]
    for name, value in given:
        flag = "--" + _FLAGS.get(name, name).replace("_", "-")
        for item in value if isinstance(value, tuple) else [value]:
            text = _text(item)
            # Apart from its flag, a value that starts with a dash would be taken for another.
            words += (
                [flag] if item is True else [f"{flag}={text}"] if text[:1] == "-" else [flag, text]
            )
    return shlex.join(["stattutor", *words])


def _text(value: object) -> str:
    return spell(value) if isinstance(value, float) else str(value)


def _changed(
    choices: Question | ComparePlan | ReadOptions, *but: str
) -> Iterator[tuple[str, object]]:
    for field in fields(choices):
        if field.name not in but and (value := getattr(choices, field.name)) != field.default:
            yield field.name, value


def _plan(plan: FitPlan | ComparePlan) -> Iterator[tuple[str, object]]:
    if isinstance(plan, ComparePlan):
        yield from _changed(plan, "given")
        for own in plan.given:
            for name, value in own.given(*MODELS[own.model]).items():
                if value is not True:
                    text = "no" if value is False else _text(value)
                    yield "set", f"{own.model}.{name.replace('_', '-')}={text}"
        return
    for name, value in plan.settings.given(*MODELS[plan.settings.model]).items():
        if name == "standardise" and not value:
            yield "no_standardise", True
        elif name != "standardise" and name not in plan.sweep:
            yield name, value
    for name, values in plan.sweep.items():
        yield "sweep", f"{name.replace('_', '-')}={','.join(map(_text, values))}"
    yield "dependence", plan.dependence


def _reading(options: ReadOptions) -> Iterator[tuple[str, object]]:
    words: dict[tuple[str, object], object] = {("header", NO_HEADER): "none", ("missing", ()): ""}
    words |= {("separator", mark): word for word, mark in SEPARATORS.items()}
    for name, value in _changed(options, "kinds"):
        yield name, words.get((name, value), value)
    for column, kind in options.kinds:
        yield kind, column
