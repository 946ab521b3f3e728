"""Numbers as people type them: .25, 0,25, 25%, 1/4."""

import math
import re
from typing import NamedTuple

from engine.errors import InputError

_PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


class Typed(NamedTuple):
    readings: tuple[float, ...]
    """What was meant. There are two for 1,250, which is a thousand in some countries."""
    roundings: tuple[float, ...]
    """For each, half a unit in its last significant place."""

    def equals(self, answer: float) -> bool:
        """Whether this is `answer`, as it is or rounded to two or more significant figures."""
        two_figures = 0.5 * 10 ** (math.floor(math.log10(abs(answer))) - 1) if answer else 0.0
        return any(
            abs(value - answer) <= min(rounding, two_figures) + 1e-9 * abs(answer) + 1e-12
            for value, rounding in zip(self.readings, self.roundings, strict=True)
        )


def read_number(text: str) -> Typed:
    cleaned = text.lower().replace("−", "-").rpartition("=")[2].strip()
    scale = 0.01 if cleaned.endswith("%") else 1.0
    cleaned = cleaned.removesuffix("%").strip()
    if mixed := re.fullmatch(r"(-?)(\d+) +(\d+) */ *([1-9]\d*)", cleaned):
        size = float(mixed[2]) + float(mixed[3]) / float(mixed[4])
        return Typed((scale * (-size if mixed[1] else size),), (0.0,))
    top, slash, bottom = cleaned.replace(" ", "").partition("/")
    tops, bottoms = _spellings(top), _spellings(bottom) if slash else ["1"]
    pairs = [(a, float(b)) for a in tops for b in bottoms if float(b)]
    readings = tuple(scale * float(a) / b for a, b in pairs)
    if not readings or not all(map(math.isfinite, readings)):
        raise InputError("That is not a number. Type one like 0.25, 25% or 1/4.")
    return Typed(readings, tuple(0.0 if slash else scale * _rounding(a) for a, _ in pairs))


def _spellings(text: str) -> list[str]:
    """Each way to take the text, as `float` would have it."""
    found = [text.replace(",", "")] if _GROUPED.fullmatch(text) else []
    if _PLAIN.fullmatch(pointed := text.replace(",", ".")):
        found.append(pointed)
    return found


def _rounding(spelling: str) -> float:
    """The zeros at the end of a whole number may only hold its place: 770 can be 772."""
    digits, _, power = spelling.partition("e")
    whole, point, decimals = digits.partition(".")
    place = -len(decimals) if point else len(whole) - len(whole.rstrip("0"))
    return float(f"0.5e{int(power or 0) + place}")
