"""The small language in which lessons refer to a figure: `rss(step=2) < 0.5 * rss(step=0)`.

Python's parser reads it and an `Evaluator` walks the result. Nothing is ever run as code.
"""

import ast
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from engine.errors import InputError
from tui.figures.core.scene import Scene

LONGEST = 300
_ARITHMETIC: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda a, b: a / b if b else float("nan"),
}
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


def evaluate(expression: str, scene: Scene) -> float | str:
    """The value of `expression`. A condition is 1 if it holds and 0 if not."""
    value: float | str = _OnScene(scene).evaluate(expression)
    return value


def changes(text: str) -> dict[str, object]:
    """The settings in text such as `step=2, method=poly`."""
    with suppress(InputError):
        match _parsed(f"_({text})", ""):
            case ast.Call(func=ast.Name(), args=[]) as call:
                return _changes(call)
    advice = 'Write step=2, point="R1" with commas between, and text in "straight quotes".'
    raise InputError(f"The settings '{text}' cannot be read. {advice}")


@lru_cache(maxsize=2048)
def _parsed(expression: str, example: str) -> ast.expr:
    if len(expression) > LONGEST:
        raise InputError(f"An expression has at most {LONGEST} characters. Shorten this one.")
    try:
        return ast.parse(" ".join(expression.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise _unreadable(expression, example) from None


def _unreadable(expression: str, example: str) -> InputError:
    return InputError(f"'{expression}' cannot be read. Write it like {example}.")


def _changes(call: ast.Call) -> dict[str, object]:
    found: dict[str, object] = {}
    for keyword in call.keywords:
        if isinstance(keyword.value, ast.Name):
            word = keyword.value.id
            found[str(keyword.arg)] = {"true": True, "false": False}.get(word, word)
            continue
        try:
            found[str(keyword.arg)] = ast.literal_eval(keyword.value)
        except (ValueError, TypeError):
            raise _unreadable(ast.unparse(keyword), _OnScene.EXAMPLE) from None
    return found


class Evaluator(ABC):
    """Numbers, text, arithmetic and conditions. A subclass says what names and calls mean."""

    EXAMPLE: str
    ARITHMETIC = _ARITHMETIC

    def evaluate(self, expression: str) -> Any:
        return self.value(_parsed(expression, self.EXAMPLE))

    def value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value=str() as text):
                return text
            case ast.Constant(value=int() | float() as value) if abs(value) < 1e300:
                return float(value)
            case ast.Call(func=ast.Name(id="abs"), args=[inner], keywords=[]):
                return self.apply(partial(_on_numbers, node, abs), [inner])
            case ast.UnaryOp(op=ast.USub(), operand=inner):
                return self.apply(partial(_on_numbers, node, operator.neg), [inner])
            case ast.BinOp(left=left, op=op, right=right) if type(op) in self.ARITHMETIC:
                function = partial(_on_numbers, node, self.ARITHMETIC[type(op)])
                return self.apply(function, [left, right])
            case ast.BoolOp(op=op, values=parts):
                test = all if isinstance(op, ast.And) else any
                return self.apply(lambda *holds: float(test(holds)), parts)
            case ast.Compare(ops=ops) if all(type(op) in _COMPARISONS for op in ops):
                return self.apply(partial(_compared, node), [node.left, *node.comparators])
        if (found := self.other(node)) is None:
            raise _unreadable(ast.unparse(node), self.EXAMPLE)
        return found

    def apply(self, function: Callable[..., Any], operands: list[ast.expr]) -> Any:
        return function(*map(self.value, operands))

    @abstractmethod
    def other(self, node: ast.expr) -> Any:
        """The value of any other kind of expression, or None if it has no meaning."""


class _OnScene(Evaluator):
    EXAMPLE = "rss(step=2) < 100"

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def other(self, node: ast.expr) -> float | str | None:
        match node:
            case ast.Name(id=name):
                return self.scene.fact(name)
            case ast.Call(func=ast.Name(id=name), args=[]):
                return self.scene.changed(_changes(node)).fact(name)
        return None


def _on_numbers(node: ast.expr, function: Callable[..., float], *values: Any) -> float:
    if any(isinstance(value, str) for value in values):
        raise InputError(f"'{ast.unparse(node)}' has text where a number is needed.")
    return function(*map(float, values))


def _compared(node: ast.Compare, *sides: Any) -> float:
    if len({isinstance(side, str) for side in sides}) > 1:
        raise InputError(f"'{ast.unparse(node)}' compares a number with text.")
    pairs = zip(node.ops, sides, sides[1:], strict=False)
    return float(all(_COMPARISONS[type(op)](a, b) for op, a, b in pairs))
