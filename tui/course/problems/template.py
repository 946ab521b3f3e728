"""A problem's file, read and checked for shape. docs/writing-problems.md describes it."""

from __future__ import annotations

from dataclasses import MISSING, dataclass, field, fields
from functools import lru_cache
from typing import Any, TypeVar

from engine.errors import suggest
from tui.course.blocks import Block
from tui.course.problem import MOST_STEPS

LONGEST_SOURCE = 20_000
MOST_NAMES = 60


@dataclass(frozen=True)
class StepTemplate:
    ask: str
    answer: str
    look: str
    how: str
    name: str = ""
    why: str = ""
    each: dict[str, str] = field(default_factory=dict)
    options: dict[str, list[str]] = field(default_factory=dict)
    among: str = ""
    reply: str = ""
    between: str = ""
    slips: dict[str, list[str]] = field(default_factory=dict)
    essential: bool = False


@dataclass(frozen=True)
class FigureTemplate:
    x: str
    lines: str
    names: str
    across: str
    up: str
    caption: str = ""
    errors: str = ""


@dataclass(frozen=True)
class Template:
    about: str
    ask: str
    step: list[StepTemplate]
    version: int = 1
    scenarios: dict[str, Any] = field(default_factory=dict)
    draw: dict[str, str] = field(default_factory=dict)
    require: list[str] = field(default_factory=list)
    figure: FigureTemplate | None = None


T = TypeVar("T", Template, StepTemplate, FigureTemplate)
# For each type above: the TOML that it is written as, what that holds, and how to say so.
_SHAPES: dict[str, tuple[type, type, str]] = {
    "str": (str, str, "text in quotes"),
    "int": (int, object, "a whole number"),
    "bool": (bool, object, "true or false"),
    "list[str]": (list, str, "a list of formulas in quotes"),
    "list[StepTemplate]": (list, dict, "written as [[step]]"),
    "dict[str, str]": (dict, str, 'a table of name = "formula", each in quotes'),
    "dict[str, list[str]]": (dict, list, 'a table of name = ["text", "reply"]'),
    "dict[str, Any]": (dict, list, "a table of lists"),
    "FigureTemplate | None": (dict, object, "written as [figure]"),
}


@lru_cache(maxsize=128)
def parse_template(block: Block) -> Template:
    if len(block.source) > LONGEST_SOURCE:
        raise block.fault(f"A problem has at most {LONGEST_SOURCE:,} characters. Split this one.")
    match block.values:
        case {"draw": {"require": list()}} | {"scenarios": {"require": [str(), *_]}}:
            raise block.fault("Move 'require' to the top of the file.", "require")
    values = _checked(block, block.values, Template)
    if not 1 <= len(values["step"]) <= MOST_STEPS:
        raise block.fault(f"Give 1 to {MOST_STEPS} steps, each under [[step]].", "[[step]]")
    values["step"] = [_step(block, step) for step in values["step"]]
    if "figure" in values:
        values["figure"] = FigureTemplate(**_checked(block, values["figure"], FigureTemplate))
    scenarios = values.get("scenarios", {})
    if len(scenarios) + len(values.get("draw", {})) > MOST_NAMES:
        raise block.fault(f"A problem has at most {MOST_NAMES} variables.", "[draw]")
    values["scenarios"] = {name: _value(block, deck) for name, deck in scenarios.items()}
    return Template(**values)


def _step(block: Block, values: dict[str, Any]) -> StepTemplate:
    step = StepTemplate(**_checked(block, values, StepTemplate))
    for name, pair in [*step.options.items(), *step.slips.items()]:
        if len(pair) != 2 or not all(isinstance(part, str) and part for part in pair):
            first = "its text" if name in step.options else "the formula"
            raise block.fault(f"Give '{name}' two things in quotes: {first}, and a reply.", name)
    if sum(map(bool, (step.options, step.among, step.between))) > 1:
        raise block.fault("A step has only one of options, among and between.", step.ask)
    return step


def _checked(block: Block, values: dict[str, Any], kind: type[T]) -> dict[str, Any]:
    known = {one.name: one for one in fields(kind)}
    for key, value in values.items():
        if key not in known:
            late = kind is not Template and key in (one.name for one in fields(Template))
            hint = "Move it to the top of the file." if late else suggest(key, known)
            raise block.fault(f"There is no key '{key}' here. {hint}", key)
        outer, inner, words = _SHAPES[str(known[key].type)]
        items = value.values() if isinstance(value, dict) else value
        holds = isinstance(value, list | dict) and not all(isinstance(i, inner) for i in items)
        if type(value) is not outer or holds:
            raise block.fault(f"'{key}' must be {words}.", key)
    for key, one in known.items():
        if one.default is one.default_factory is MISSING and not values.get(key):
            what = {StepTemplate: "step", FigureTemplate: "figure"}.get(kind, "problem")
            raise block.fault(f"Every {what} needs '{key}'. Add it.", str(values.get("ask", "")))
    return dict(values)


def _value(block: Block, given: object, depth: int = 0) -> Any:
    """What TOML gives, as formulas hold it."""
    match given:
        case str():
            return given
        case int() | float() if abs(given) < 1e300:
            return float(given)
        case list() if depth < 4:
            return tuple(_value(block, item, depth + 1) for item in given)
        case dict() if depth < 4:
            return {name: _value(block, item, depth + 1) for name, item in given.items()}
    raise block.fault("A scenario holds text, numbers and lists of them.", "[scenarios]")
