"""How numbers are written, so that every screen agrees."""

import math
from datetime import datetime, timedelta
from typing import SupportsInt

from engine.wording import counted


def number(value: float, digits: int = 3) -> str:
    """`digits` significant figures, but never fewer than the whole part has."""
    if not math.isfinite(value):
        return "n/a" if math.isnan(value) else "∞" if value > 0 else "-∞"
    if value == 0:
        return "0"
    size = math.floor(math.log10(abs(float(f"{value:.{digits}g}"))))
    if not -5 < size < 12:
        return f"{value:.{digits - 1}e}"
    return fixed(value, max(0, digits - 1 - size))


def fixed(value: float, decimals: int) -> str:
    """Thousands are grouped from 10,000 up, which leaves years alone."""
    return f"{value:z{',' if abs(value) >= 10_000 else ''}.{decimals}f}"


def short(value: float, digits: int = 6) -> str:
    """A number with no trailing zeros: a cut, a setting or a tick."""
    text = number(value, digits)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def percent(share: float, decimals: int = 1) -> str:
    return f"{100 * share:z.{decimals}f}%" if math.isfinite(share) else "n/a"


def points(gap: float, se: float | None = None) -> str:
    """A difference between two rates. "Adds 5%" could be read as a twentieth of the rate."""
    return " ± ".join(f"{100 * share:z.1f}" for share in (gap, se) if share is not None) + " points"


def leaves(how_many: SupportsInt) -> str:
    return counted(int(how_many), "leaf", "leaves")


def date(days: float) -> str:
    """A date from days since 1970, with the time if it is not midnight."""
    within = min(max(days, -719_162), 2_932_896)  # Years 1 to 9999.
    moment = datetime(1970, 1, 1) + timedelta(seconds=round(within * 86_400))
    return moment.isoformat(" ").removesuffix(":00").removesuffix(" 00:00")
