"""Numbers as people type them: .25, 0,25, 25%, 1/4, 1.250,5."""

import math
import re
from typing import NamedTuple

from engine.errors import InputError
from tui.draw.numbers import short

DECIMAL_MARKS = (".", ",")
LONGEST = 100


class Typed(NamedTuple):
    value: float
    rounding: float
    """Half a unit in its last significant place."""

    def equals(self, answer: float) -> bool:
        """Whether this is `answer`, as it is or rounded to two or more significant figures."""
        if not math.isfinite(answer):
            return False
        allowed = min(self.rounding, two_figures(answer))
        return abs(self.value - answer) <= allowed + 1e-9 * abs(answer) + 1e-12


class Ambiguous(InputError):
    """Text such as 1,250, which is one number or another according to the decimal mark."""

    def __init__(self, text: str, readings: dict[str, float]) -> None:
        # Written so that neither can be misread in its turn.
        self.meanings = {mark: _beyond_doubt(value, mark) for mark, value in readings.items()}
        """What it means with each decimal mark."""
        first, second = self.meanings.values()
        super().__init__(f"{text} could mean two numbers. Type {first} or {second}.")


def two_figures(value: float) -> float:
    """How far rounding to two significant figures can move `value`."""
    return 0.5 * 10.0 ** (math.floor(math.log10(abs(value))) - 1) if value else 0.0


def read_number(text: str, decimal: str | None = None) -> Typed:
    """The number in `text`. The learner's `decimal` mark matters only if it could be two."""
    cleaned = " ".join(text.lower().replace("−", "-").rpartition("=")[2].split())
    readings = {mark: found for mark in DECIMAL_MARKS if (found := _read(cleaned, mark))}
    if not readings:
        raise InputError("That is not a number. Type one like 0.25, 25% or 1/4.")
    if decimal in readings:
        return readings[decimal]
    if len({typed.value for typed in readings.values()}) > 1:
        raise Ambiguous(cleaned, {mark: typed.value for mark, typed in readings.items()})
    return next(iter(readings.values()))


def _read(text: str, mark: str) -> Typed | None:
    if len(text) > LONGEST:
        return None
    scale = 0.01 if text.endswith("%") else 1.0
    text = re.sub(r"^([-+]) ", r"\1", text.removesuffix("%").strip())
    if mixed := re.fullmatch(r"(-?)(\d+) (\d{1,2}) ?/ ?([1-9]\d*)", text):
        size = float(mixed[2]) + float(mixed[3]) / float(mixed[4])
        return Typed(scale * (-size if mixed[1] else size), 0.0)
    top, slash, bottom = (part.strip() for part in text.partition("/"))
    above, below = _spelling(top, mark), _spelling(bottom, mark) if slash else "1"
    # 1 250/500 is a mixed number to some, and 1250/500 to others.
    if not above or not below or not float(below) or (slash and " " in top):
        return None
    value = scale * float(above) / float(below)
    rounding = 0.0 if slash else scale * _rounding(above)
    return Typed(value, rounding) if math.isfinite(value) else None


def _spelling(text: str, mark: str) -> str:
    """The text as `float` would have it, if it is a number with this decimal mark."""
    between = "[,' ]" if mark == "." else "[.' ]"
    thousands, lakhs = rf"[1-9]\d{{0,2}}({between}\d{{3}})+", r"[1-9]\d?(,\d\d)+,\d{3}"
    whole = rf"\d+|{thousands}|{lakhs}" if mark == "." else rf"\d+|{thousands}"
    if not re.fullmatch(rf"[-+]?(({whole})([{mark}]\d*)?|[{mark}]\d+)(e[-+]?\d{{1,3}})?", text):
        return ""
    return re.sub(between, "", text).replace(mark, ".")


def _rounding(spelling: str) -> float:
    """The zeros at the end of a whole number may only hold its place: 770 can be 772."""
    digits, _, power = spelling.partition("e")
    whole, point, decimals = digits.partition(".")
    place = -len(decimals) if point else len(whole) - len(whole.rstrip("0"))
    return float(f"0.5e{int(power or 0) + place}")


def _beyond_doubt(value: float, mark: str) -> str:
    text = short(value, 9).replace(",", "")
    return (text + "0" * bool(re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text))).replace(".", mark)
