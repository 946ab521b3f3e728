"""How large a table may be."""

from engine.errors import InputError

MAX_BYTES = 500_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 50_000_000
MAX_CHARACTERS = 10_000_000
"""In a line, or in a cell."""
MAX_TITLES = 500
"""Rows above the names."""
MAX_UNPACKED_BYTES = 200_000_000
MAX_SHEET_CELLS = 10_000_000
MAX_LEVELS = 1_000
MAX_CLASSES = 100
MAX_RESPONSE = 1e70
"""The standard error of an MSE sums fourth powers, which must stay finite."""


def require_within(limit: int, count: int, subject: str, things: str, advice: str = "") -> None:
    if count > limit:
        message = f"{subject} has {count:,} {things}, and the limit is {limit:,}. {advice}"
        raise InputError(message.strip())
