"""The ways in which a date is written."""

import re
from functools import cache

_MONTHS = (
    "january januar janvier janv enero ene gennaio jänner",
    "february februar février févr febrero febbraio",
    "march märz mär mrz mars marzo",
    "april avril avr abril abr aprile",
    "may mai mayo maggio",
    "june juni juin junio giugno",
    "july juli juillet juil julio luglio",
    "august août agosto ago",
    "september sept septembre septiembre settembre",
    "october oktober okt octobre octubre ottobre",
    "november novembre noviembre",
    "december dezember dez décembre déc diciembre dic dicembre",
)
MONTHS = {
    name: month for month, names in enumerate(_MONTHS, 1) for name in (names[:3], *names.split())
}

# Groups a, b and c are the numbers whose order is in question.
_NAME, _DAY = r"(?P<name>[^\W\d_]{3,10})\.?", r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_DATES = (
    r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
    r"(?P<a>\d\d?)(?P<mark>[-/]|\. ?)(?P<b>\d\d?)(?P=mark)(?P<c>\d{4})",
    r"(?P<a>\d\d?)(?P<mark>/|(?<=\d\d)[-.](?=\d\d))(?P<b>\d\d?)(?P=mark)(?P<c>\d\d)",
    rf"{_DAY}[-/ ]?{_NAME}[-/, ]{{0,2}}(?P<year>\d{{4}}|(?<=\D)\d\d)",
    rf"{_NAME}[-/ ]{_DAY}(?:, ?|[-/ ])(?P<year>\d{{4}}|\d\d)",
    rf"(?P<year>\d{{4}})[-/ ]{_NAME}(?:[-/ ]{_DAY})?",
    r"(?P<year>\d{4})[年년] ?(?P<month>\d\d?)[月월](?: ?(?P<day>\d\d?)[日일])?",
    r"(?P<year>\d{4})[-/](?P<month>\d\d)",
    r"(?P<month>\d\d?)/(?P<year>\d{4})",
    rf"{_NAME}[-/ ](?P<year>\d{{4}})",
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_TIME = (
    r"(?:(?:T|,? )(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<part>\d{1,9}))?)?"
    r"\s?(?P<half>[ap]m)? ?(?:Z|UTC|GMT)?"
    r"(?:(?P<side>[-+])(?P<zone_hour>\d\d):?(?P<zone_minute>\d\d)?)?)?"
)
_HAS_TWO_DIGITS = re.compile(r"[0-9][0-9]")


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile(rf" *{_WEEKDAY}{date}{_TIME} *", re.IGNORECASE) for date in _DATES]


def date_form(text: str) -> re.Match[str] | None:
    """The parts of a text that is laid out as a date, whether or not there is such a day."""
    if not 6 <= len(text) <= 60 or not _HAS_TWO_DIGITS.search(text):
        return None
    for pattern in _patterns():
        if match := pattern.fullmatch(text):
            name = match.groupdict().get("name")
            if name is None or name.lower() in MONTHS:
                return match
    return None
