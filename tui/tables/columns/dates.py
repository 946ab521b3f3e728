"""A column of dates, as days since 1970.

Cells that differ only in their digits have one shape, so a shape is matched once and its digits
are then read from all of its cells together.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices, Vector
from tui.tables.columns.date_forms import MONTHS, date_form
from tui.tables.formats.cells import Cells, shapes_of
from tui.tables.options import DATE_ORDERS
from tui.tables.progress import pulse

Parts: TypeAlias = dict[str, Indices]

_DAY = 86_400
_SERIAL_OF_1970 = 25_569


@dataclass(frozen=True, eq=False)
class Dates:
    days: Vector
    order: str | None
    """The order of day, month and year, if the cells leave room for more than one."""
    doubtful: int | None
    """A row that reads differently in another order that fits as many cells."""
    remarks: tuple[str, ...]


def read_dates(cells: Cells, given: str | None, preferred: str | None) -> Dates:
    """Takes the `given` order, or the one that fits most cells, or else the `preferred` one."""
    parts, remarks = _parts(cells)
    if "a" not in parts:
        return Dates(_days(parts), None, None, remarks)
    readings = {order: _days(_in_order(parts, order)) for order in DATE_ORDERS}
    fits = {order: int(np.isfinite(days).sum()) for order, days in readings.items()}
    best = [given] if given else [order for order in fits if fits[order] == max(fits.values())]
    # Files are often sorted by date, which is a hint but no proof.
    order = min(best, key=lambda o: (o != preferred, not _is_sorted(readings[o]), o == "ymd"))
    differs = np.zeros(len(cells), dtype=bool)
    for other in best:
        differs |= np.abs(readings[other] - readings[order]) > 0
    return Dates(readings[order], order, int(differs.argmax()) if differs.any() else None, remarks)


def numbers_as_dates(numbers: Vector) -> tuple[Vector, str]:
    """Days for numbers that stand for dates, and the name of the form that they have."""
    known = numbers[np.isfinite(numbers)]
    typical = float(np.median(np.abs(known))) if len(known) else 0
    whole = np.where((numbers % 1 == 0) & (np.abs(numbers) < 1e9), numbers, 0).astype(np.intp)
    one = np.ones_like(whole)
    if 1e7 <= typical < 3e7:
        parts = {"year": whole // 10_000, "month": whole // 100 % 100, "day": whole % 100}
        days, form = _days(parts), "YYYYMMDD"
    elif 1_000 <= typical < 3_000:
        days, form = _days({"year": whole, "month": one, "day": one}), "years"
    elif typical < 1e6:
        days, form = numbers - _SERIAL_OF_1970, "a spreadsheet's day numbers"
    elif typical < 1e11:
        days, form = numbers / _DAY, "seconds since 1970"
    else:
        days, form = numbers / (1_000 * _DAY), "milliseconds since 1970"
    # Only the years 1 to 9999 can be shown.
    return np.where((days >= -719_162) & (days < 2_932_897), days, np.nan), form


def _parts(cells: Cells) -> tuple[Parts, tuple[str, ...]]:
    texts = cells.texts()
    shapes, codes = shapes_of(texts)
    groups = np.split(np.argsort(codes, kind="stable"), np.bincount(codes).cumsum()[:-1])
    parts: Parts = defaultdict(lambda: np.zeros(len(cells), np.intp))
    remarks = {}
    for shape, rows in zip(shapes, groups, strict=True):
        pulse()
        if form := date_form(shape):
            digits = np.array([texts[r] for r in rows.tolist()]).view(np.uint32) - ord("0")
            for name, values in _read_shape(form, digits.reshape(len(rows), -1)).items():
                parts[name][rows] = values
            if form["side"]:
                remarks["Its times are converted to UTC."] = True
            if len(form.groupdict().get("year") or form.groupdict()["c"]) == 2:
                remarks["Its two-digit years are taken as 1969 to 2068."] = True
    return {name: parts[name] for name in ("year", "month", "day")} | parts, tuple(remarks)


def _read_shape(form: re.Match[str], digits: NDArray[np.uint32]) -> Parts:
    """The parts of the cells, (m, width), that all have the shape that `form` matched."""
    found = {name: text for name, text in form.groupdict().items() if text}

    def read(name: str, default: int = 0) -> Indices:
        if name not in found:
            return np.full(len(digits), default)
        value = np.zeros(len(digits), np.intp)
        for place in range(*form.span(name)):
            value = 10 * value + digits[:, place]
        return value

    parts: Parts = {name: read(name) for name in ("a", "b", "c", "year") if name in found}
    parts["month"] = read("month", MONTHS.get(found.get("name", "").lower(), 0))
    parts["day"] = read("day", 1)
    if len(found.get("year", "")) == 2:
        parts["year"] = _full_year(parts["year"])
    if "a" in found:
        parts["digits of c"] = np.full(len(digits), len(found["c"]))
    if "hour" in found:
        hour, minute, second = read("hour"), read("minute"), read("second")
        parts["bad time"] = ((hour > 24) | (minute > 59) | (second > 60)).astype(np.intp)
        if "half" in found:
            hour = hour % 12 + 12 * (found["half"].lower() == "pm")
        zone = (60 * read("zone_hour") + read("zone_minute")) * (-1 if form["side"] == "-" else 1)
        seconds = 60 * (60 * hour + minute - zone) + second
        parts["nanoseconds"] = seconds * 10**9 + read("part") * 10 ** (9 - len(form["part"] or ""))
    return parts


def _full_year(year: Indices) -> Indices:
    return year + np.where(year < 69, 2000, 1900)


def _in_order(parts: Parts, order: str) -> Parts:
    """The parts with a, b and c given their meanings. A last part of four digits is no day."""
    meant = dict(zip(order, (parts["a"], parts["b"], parts["c"]), strict=True))
    size = parts["digits of c"]
    meant["y"] = np.where(size == 2, _full_year(meant["y"]), meant["y"])
    names = ("year", "month", "day")
    return parts | {name: np.where(size > 0, meant[name[0]], parts[name]) for name in names}


def _days(parts: Parts) -> Vector:
    """NaN where the calendar has no such day."""
    year, month, day = parts["year"], parts["month"], parts["day"]
    real = (year >= 1) & (year <= 9999) & (month >= 1) & (month <= 12) & (day >= 1)
    months = ((12 * (year - 1970) + month - 1) * real).astype("M8[M]")
    starts = months, months + np.timedelta64(1, "M")
    first, following = (start.astype("M8[D]").astype(int) for start in starts)
    days = first + day - 1
    real &= (days < following) & (parts.get("bad time", 0) == 0)
    return np.where(real, days + parts.get("nanoseconds", 0) / (_DAY * 1e9), np.nan)


def _is_sorted(days: Vector) -> bool:
    steps = np.diff(days[np.isfinite(days)])
    return bool((steps >= 0).all() or (steps <= 0).all())
