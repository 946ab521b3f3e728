"""The formulas of a problem: the lessons' expressions, with lists, draws and {blanks} in text."""

import ast
import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from random import Random
from typing import Any

from engine.errors import InputError, suggest
from tui.course.expressions import Evaluator
from tui.course.problems.functions import (
    DRAWS,
    FUNCTIONS,
    LONGEST_LIST,
    OF_EACH,
    Redraw,
    as_text,
    as_whole,
)

LONGEST_TEXT = 2000
MOST_WORK = 1_000_000
"""Values worked out in making one problem, over all its draws."""
_BLANK = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


def _power(a: float, b: float) -> float:
    return math.nan if (a < 0 and b % 1) or (a == 0 and b < 0) else math.pow(a, b)


class Formulas(Evaluator):
    """A value is a float, a text, a scenario (a dict) or a tuple of values."""

    EXAMPLE = "sum((y - mean(y)) ** 2)"
    ARITHMETIC = Evaluator.ARITHMETIC | {
        ast.Pow: _power,
        ast.Mod: lambda a, b: a % b if b else math.nan,
    }

    def __init__(self, names: Mapping[str, Any]) -> None:
        self.names = dict(names)
        self.rng: Random | None = None
        """Set only while drawing, so that steps can be worked again from other answers."""
        self._work = 0

    def evaluate(self, expression: str) -> Any:
        try:
            return super().evaluate(expression)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            advice = "Check what each function is given, and the lengths of the lists."
            raise InputError(f"'{expression}' cannot be worked out. {advice}") from None
        except RecursionError:
            raise InputError(f"'{expression}' is nested too deeply, or needs itself.") from None

    def fill(self, template: str) -> str:
        """The text with each {formula} worked out."""
        pieces, end = [], 0
        for blank in _BLANK.finditer(template):
            if len(blank[0]) == 1:
                raise InputError(f"A {blank[0]} has no partner. To show one, write it twice.")
            value = blank[0][0] if blank[1] is None else self.evaluate(blank[1])
            if isinstance(value, dict):
                raise InputError(f"{blank[0]} is a whole scenario. Name a part of it: s.text")
            pieces += [template[end : blank.start()], as_text(value)]
            end = blank.end()
        return re.sub(r"\n{2,} ?", "\n\n", self._kept("".join([*pieces, template[end:]])))

    @contextmanager
    def naming(self, extra: Mapping[str, Any]) -> Iterator[None]:
        outer, self.names = self.names, {**self.names, **extra}
        try:
            yield
        finally:
            self.names = outer

    def value(self, node: ast.expr) -> Any:
        return self._kept(super().value(node))

    def apply(self, function: Callable[..., Any], operands: list[ast.expr]) -> Any:
        return self._on_each(function, [self.value(operand) for operand in operands])

    def other(self, node: ast.expr) -> Any:
        match node:
            case ast.Name(id=name):
                return _named(name, self.names, "variable")
            case ast.Attribute(value=inner, attr=name):
                return self.apply(lambda scenario: self._part(scenario, name), [inner])
            case ast.List(elts=items):
                return tuple(one for item in items for one in self._spread(item))
            case ast.ListComp(
                elt=item, generators=[ast.comprehension(ast.Name(id=name), source, [])]
            ):
                return tuple(self._with(name, one, item) for one in self.value(source))
            case ast.Subscript(value=inner, slice=ast.Slice(low, high, None)):
                ends = (end and as_whole(self.value(end)) for end in (low, high))
                return self.value(inner)[slice(*ends)]
            case ast.Subscript(value=inner, slice=index):
                return _indexed(self.value(inner), self.value(index))
            case ast.IfExp(test=test, body=yes, orelse=no):
                return self.value(yes if self.holds(self.value(test)) else no)
            case ast.UnaryOp(op=ast.Not(), operand=inner):
                return self.apply(lambda holds: not holds, [inner])
            case ast.Compare(left=item, ops=[ast.In()], comparators=[among]):
                return self.value(item) in self.value(among)
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                return self._called(name, args)
        return None

    @staticmethod
    def holds(condition: Any) -> bool:
        """A list of conditions holds if they all do."""
        return all(condition) if isinstance(condition, tuple) else bool(condition)

    def _called(self, name: str, args: list[ast.expr]) -> Any:
        function = _named(name, FUNCTIONS, "function")
        if name in OF_EACH:
            return self.apply(function, args)
        if name in DRAWS and not self.rng:
            raise InputError(f"{name}() belongs under [draw]. Give its result a name there.")
        return function(*[self.rng] * (name in DRAWS), *map(self.value, args))

    def _on_each(self, function: Callable[..., Any], values: list[Any]) -> Any:
        lengths = {len(value) for value in values if isinstance(value, tuple)}
        if not lengths:
            return self._kept(function(*values))
        rows = (v if isinstance(v, tuple) else (v,) * max(lengths) for v in values)
        return tuple(self._on_each(function, list(row)) for row in zip(*rows, strict=True))

    def _part(self, scenario: Mapping[str, Any], name: str) -> Any:
        part = _named(name, scenario, "part of this scenario called")
        return self.fill(part) if isinstance(part, str) else part

    def _spread(self, item: ast.expr) -> Any:
        return self.value(item.value) if isinstance(item, ast.Starred) else [self.value(item)]

    def _with(self, name: str, value: Any, node: ast.expr) -> Any:
        with self.naming({name: value}):
            return self.value(node)

    def _kept(self, value: Any) -> Any:
        """Every value passes here, so no formula can take much time or memory."""
        self._work += _size(value)
        if self._work > MOST_WORK:
            raise InputError("This problem takes too long to make. Loosen its conditions.")
        if isinstance(value, int | float):
            # To twelve figures, so that 0.1 + 0.2 == 0.3.
            return float(f"{value:.12g}") if value % 1 else float(value)
        return value


def _size(value: Any) -> int:
    if isinstance(value, tuple):
        if len(value) > LONGEST_LIST:
            raise InputError(f"A list has at most {LONGEST_LIST} items. Ask for fewer.")
        return 1 + sum(map(_size, value))
    if isinstance(value, str):
        if len(value) > LONGEST_TEXT:
            raise InputError(f"A text has at most {LONGEST_TEXT:,} characters. Shorten this one.")
        return 1 + len(value) // 20
    return 1


def _named(name: str, known: Mapping[str, Any], what: str) -> Any:
    if name not in known:
        raise InputError(f"There is no {what} '{name}'. {suggest(name, known)}")
    return known[name]


def _indexed(items: Any, index: Any) -> Any:
    """One item, counting from 0; or those where a list of conditions holds."""
    if isinstance(index, tuple):
        return tuple(item for item, kept in zip(items, index, strict=True) if kept)
    if not -len(items) <= index < len(items):
        raise Redraw(f"a list has no item {as_text(index)}")
    return items[as_whole(index)]
