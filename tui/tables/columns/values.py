"""What one cell's text says: a number with its trimmings, a date, or that nothing is there."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from tui.tables.columns.date_forms import date_form
from tui.tables.formats.cells import COMMA, DOUBTFUL, POINT

_ERRORS = "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #NV #WERT!"
MISSING_LABELS = frozenset(f"? NA N/A n/a NaN nan NaT NULL null <NA> \\N {_ERRORS}".split())
"""The words that mean a missing value even among labels."""

_MISSING_VALUES = {word.casefold() for word in MISSING_LABELS} | {
    *("", "-", "--", "---", "–", "—", ".", "..", "...", "*", ":", "n.a.", "n.d.", "nd"),
    *("none", "nil", "missing", "unknown"),
}

_UNITS = (
    "% ‰ ° °c °f mg g kg lb lbs oz nm μm mm cm m km ft mi m2 m3 cm2 cm3 km2 ml l cc ms s sec min "
    "h hr hrs yr yrs hz khz mhz ghz w kw kwh hp kb mb gb tb km/h m/s mph mpg kcal ppm mmhg"
)
UNITS = frozenset(_UNITS.split())

_CODES = "USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|CNY|SEK|NOK|DKK|PLN|BRL|ZAR|Rs\\.?|kr\\.?"
_NUMBER = re.compile(
    rf"""'?(?P<open>\()?\ ?(?P<sign>[-+])?\ ?
    (?P<before>[A-Z]{{0,2}}[$£¥¢\u20a0-\u20bf]|{_CODES})?\ ?(?P<inner>[-+(])?
    (?P<body>[.,]?[0-9](?:[0-9.,'\ ]*[0-9])?\.?)(?P<power>[eE][-+]?[0-9]+)?(?P<minus>-)?
    (?P<gap>\ )?(?P<after>[%‰$£¥¢\u20a0-\u20bf]|°?[^\W\d_]{{1,10}}(?:/[^\W\d_]{{1,4}})?[23]?|°)?
    (?P<close>\))?""",
    re.VERBOSE,
)
CLOCK = "h:mm:ss"
"""The unit of a duration or a time of day, whose value is in hours."""
_CLOCK = re.compile(r"(-?)([0-9]{1,9}):([0-5][0-9]):([0-5][0-9](?:\.[0-9]+)?)")
# A shape keeps 0, which cannot lead thousands, and its last character, which may be the 2 of m2.
_SAME_DIGITS = str.maketrans("23456789", "11111111")
_SAME_MARKS = str.maketrans("−–’", "--'")


def _body(decimal: str, group: str) -> re.Pattern[str]:
    """Digits in groups of three, or of two and a last three as in India, then any decimals."""
    whole = rf"\d*|[1-9]\d{{0,2}}([{group}' ])(?:(?:\d{{3}}\1)*|(?:\d\d\1)+)\d{{3}}"
    return re.compile(rf"(?:{whole})(?:[{decimal}]\d*)?")


_WITH_POINT, _WITH_COMMA = _body(".", ","), _body(",", ".")


class Number(NamedTuple):
    value: float
    """With a doubtful mark taken as the decimal mark."""
    flags: int
    unit: str


def number(text: str) -> Number | None:
    """Reads $1,200.50, (35), 1 234,5, 12 %, 3 kg, 26:15:00 and the like."""
    if len(text) > 400:
        return None
    if text.startswith('="'):  # How some exports keep a spreadsheet from reformatting a number.
        text = text[2:].removesuffix('"')
    if ":" in text and (clock := _CLOCK.fullmatch(text)):
        hours = int(clock[2]) + (60 * int(clock[3]) + float(clock[4])) / 3600
        return Number(-hours if clock[1] else hours, 0, CLOCK)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_SAME_MARKS)
    if not (form := _form(text[:-1].translate(_SAME_DIGITS) + text[-1:])):
        return None
    span, groupers, sign, flags, unit = form
    bare = text[span]
    for mark in groupers:
        bare = bare.replace(mark, "")
    return Number(sign * float(bare.replace(",", ".")), flags, unit)


@lru_cache(maxsize=4096)
def _form(shape: str) -> tuple[slice, str, int, int, str] | None:
    """Where a shape's digits are, the marks that group them, and its sign, flags and unit."""
    if not (match := _NUMBER.fullmatch(shape)):
        return None
    opened, sign, before, inner, body, power, minus, gap, after, closed = match.groups("")
    signs = opened + sign + inner + minus
    # Letters that touch the digits usually make a label, such as 4WD or 2nd.
    is_label = after[:1].isalpha() and after.isascii() and not gap and after.lower() not in UNITS
    is_aside = opened and after.isalpha()
    if is_label or is_aside or len(signs) > 1 or (signs == "(") != bool(closed):
        return None
    point, comma = _WITH_POINT.fullmatch(body), _WITH_COMMA.fullmatch(body)
    if point and comma:
        flags = POINT if "." in body else COMMA if "," in body else 0
        flags |= DOUBTFUL if flags and not power else 0
    elif point or comma:
        flags = POINT if point else COMMA
    else:
        return None
    groupers = "".join(mark for mark in ("' ." if flags & COMMA else "' ,") if mark in body)
    span = slice(match.start("body"), match.end("body") + len(power))
    return span, groupers, -1 if signs in ("-", "(") else 1, flags, f"{before} {after}".strip()


def is_value(text: str) -> bool:
    return bool(number(text) or date_form(text))


def means_missing(text: str, given: tuple[str, ...] | None = None) -> bool:
    """Whether a word among numbers or dates stands for a missing value."""
    if given is not None:
        return not text or text in given
    return text.casefold() in _MISSING_VALUES
