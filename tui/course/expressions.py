"""The small language in which lessons refer to a figure: `rss(step=2) < 0.5 * rss(step=0)`.

Python's parser reads it and `_value` walks the result. Nothing in it is ever run as code.
"""

import ast
import operator
from collections.abc import Callable
from functools import lru_cache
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
    return _value(_parsed(expression), scene)


def changes(text: str) -> dict[str, object]:
    """The settings in text such as `step=2, method=poly`."""
    call = _parsed(f"_({text})")
    if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name) or call.args:
        raise InputError(f"Write '{text}' as settings, such as step=2, truth=true.")
    return _changes(call)


@lru_cache(maxsize=512)
def _parsed(expression: str) -> ast.expr:
    if len(expression) > LONGEST:
        raise InputError(f"An expression has at most {LONGEST} characters. Shorten this one.")
    try:
        return ast.parse(" ".join(expression.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise _unreadable(expression) from None


def _unreadable(expression: str) -> InputError:
    return InputError(f"'{expression}' cannot be read. Write it like rss(step=2) < 100.")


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
            raise _unreadable(ast.unparse(keyword)) from None
    return found


def _value(node: ast.expr, scene: Scene) -> float | str:
    match node:
        case ast.Constant(value=str() as text):
            return text
        case ast.Constant(value=int() | float() as value) if abs(value) < 1e300:
            return float(value)
        case ast.Name(id=name):
            return scene.fact(name)
        case ast.Call(func=ast.Name(id="abs"), args=[inner], keywords=[]):
            return abs(_number(inner, scene))
        case ast.Call(func=ast.Name(id=name), args=[]):
            return scene.changed(_changes(node)).fact(name)
        case ast.UnaryOp(op=ast.USub(), operand=inner):
            return -_number(inner, scene)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
            return _ARITHMETIC[type(op)](_number(left, scene), _number(right, scene))
        case ast.BoolOp(op=op, values=parts):
            holds = [bool(_value(part, scene)) for part in parts]
            return float(all(holds) if isinstance(op, ast.And) else any(holds))
        case ast.Compare(ops=ops) if all(type(op) in _COMPARISONS for op in ops):
            sides = [_value(side, scene) for side in (node.left, *node.comparators)]
            if len({isinstance(side, str) for side in sides}) > 1:
                raise InputError(f"'{ast.unparse(node)}' compares a number with text.")
            pairs = zip(ops, sides, sides[1:], strict=False)
            return float(all(_COMPARISONS[type(op)](a, b) for op, a, b in pairs))
    raise _unreadable(ast.unparse(node))


def _number(node: ast.expr, scene: Scene) -> float:
    value = _value(node, scene)
    if isinstance(value, str):
        raise InputError(f"'{ast.unparse(node)}' is text, and a number is needed here.")
    return float(value)
