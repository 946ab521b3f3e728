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
    rounding: float
    """Half a unit in the last place typed."""

    def equals(self, answer: float) -> bool:
        """Whether this is `answer`, as it is or rounded to two or more significant figures."""
        two_figures = 0.5 * 10 ** (math.floor(math.log10(abs(answer))) - 1) if answer else 0.0
        slack = min(self.rounding, two_figures) + 1e-9 * abs(answer) + 1e-12
        return any(abs(value - answer) <= slack for value in self.readings)


def read_number(text: str) -> Typed:
    cleaned = text.lower().replace("−", "-").rpartition("=")[2].strip()
    scale = 0.01 if cleaned.endswith("%") else 1.0
    cleaned = cleaned.removesuffix("%").strip()
    if mixed := re.fullmatch(r"(-?)(\d+) +(\d+) */ *([1-9]\d*)", cleaned):
        size = float(mixed[2]) + float(mixed[3]) / float(mixed[4])
        return Typed((scale * (-size if mixed[1] else size),), 0.0)
    top, slash, bottom = cleaned.replace(" ", "").partition("/")
    tops, bottoms = _readings(top), _readings(bottom) if slash else [1.0]
    readings = tuple(scale * a / b for a in tops for b in bottoms if b)
    if not readings or not all(map(math.isfinite, readings)):
        raise InputError("That is not a number. Type one like 0.25, 25% or 1/4.")
    digits, _, power = top.partition("e")
    decimals = len(re.split("[.,]", digits)[-1]) if re.search("[.,]", digits) else 0
    return Typed(readings, 0.0 if slash else scale * float(f"0.5e{int(power or 0) - decimals}"))


def _readings(text: str) -> list[float]:
    found = [float(text.replace(",", ""))] if _GROUPED.fullmatch(text) else []
    if _PLAIN.fullmatch(pointed := text.replace(",", ".")):
        found.append(float(pointed))
    return found
