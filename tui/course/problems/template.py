"""A problem's file, read and checked for shape. docs/writing-problems.md describes it."""

from __future__ import annotations

from dataclasses import MISSING, dataclass, field, fields
from functools import lru_cache
from typing import Any

from tui.course.blocks import FLAG, TEXT, Block, Shape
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


_SHAPES = {
    "str": TEXT,
    "bool": FLAG,
    "int": Shape("a whole number", int),
    "list[str]": Shape("a list of formulas in quotes", list, str),
    "list[StepTemplate]": Shape("written as [[step]]", list, dict),
    "dict[str, str]": Shape('a table of name = "formula", each in quotes', dict, str),
    "dict[str, list[str]]": Shape('a table of name = ["text", "reply"]', dict, list),
    "dict[str, Any]": Shape("a table of lists", dict, list),
    "FigureTemplate | None": Shape("written as [figure]", dict),
}
"""How each type above is written in TOML."""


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
    steps = enumerate(values["step"])
    values["step"] = [_step(block.table("[[step]]", number), step) for number, step in steps]
    if "figure" in values:
        table = block.table("[figure]")
        values["figure"] = FigureTemplate(**_checked(table, values["figure"], FigureTemplate))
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
        raise block.fault("A step has only one of options, among and between.")
    return step


def _checked(block: Block, values: dict[str, Any], kind: type) -> dict[str, Any]:
    known = {one.name: one for one in fields(kind)}
    if late := [key for key in values if key not in known and key in Template.__annotations__]:
        raise block.fault(f"'{late[0]}' is misplaced. Move it to the top of the file.", late[0])
    block.require(values, {key: _SHAPES[str(one.type)] for key, one in known.items()})
    for key, one in known.items():
        if one.default is one.default_factory is MISSING and not values.get(key):
            what = {StepTemplate: "step", FigureTemplate: "figure"}.get(kind, "problem")
            raise block.fault(f"Every {what} needs '{key}'. Add it.")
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
