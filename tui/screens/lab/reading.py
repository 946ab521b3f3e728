"""Replacing the reader's guesses about a file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from engine.errors import InputError
from tui.screens.lab.forms import FormScreen
from tui.tables.options import DATE_ORDERS, NO_HEADER, SEPARATORS, ReadOptions
from tui.widgets.menu import Item

_YES_NO: dict[Any, str] = {False: "", True: "yes"}
# Option: its label, what it means and, unless it is typed, a label for each value.
_OPTIONS: dict[str, tuple[str, str, dict[Any, str]]] = {
    "encoding": ("Encoding", "Such as utf-8, utf-16 or cp1252.", {}),
    "separator": (
        "Separator",
        "What stands between the cells of a line.",
        {None: ""} | {mark: name for name, mark in SEPARATORS.items()},
    ),
    "decimal": ("Decimal mark", "As in 1.5 or 1,5.", {None: "", ".": "point", ",": "comma"}),
    "header": ("Line of names", "The line that names the columns, or 'none'.", {}),
    "sheet": ("Sheet", "A workbook's sheet, by name or position.", {}),
    "dates": ("Dates", "How to read a date such as 03/04/05.", {None: "", **DATE_ORDERS}),
    "missing": (
        "Missing values",
        "The words that mean a missing value, with commas between. An empty cell always does, "
        "and a comma alone leaves only that.",
        {},
    ),
    "keep_rows": ("Keep odd rows", "Keep rows that look like units, totals or notes.", _YES_NO),
    "keep_case": ("Keep case", "Keep apart levels that differ only in letter case.", _YES_NO),
}
_NAMING = ("encoding", "separator", "header", "sheet")
"""These may change the columns' names, and a kind for a name that is gone is an error."""


class ReadingScreen(FormScreen[ReadOptions]):
    def __init__(self, options: ReadOptions, read: Callable[[ReadOptions], None], area: str):
        def use(new: ReadOptions) -> None:
            renamed = any(getattr(new, name) != getattr(options, name) for name in _NAMING)
            read(replace(new, kinds=()) if renamed else new)

        said = "Each setting replaces one of the reader's guesses. Esc reads the file again."
        super().__init__(f"{area} › How to read the file", said, options, use)

    def items(self) -> Sequence[Item]:
        return [self._item(name) for name in _OPTIONS]

    def _item(self, name: str) -> Item:
        (label, detail, labels), value = _OPTIONS[name], getattr(self.draft, name)
        if not labels:
            detail += " Leave it empty to guess."
            text = _written(name, value)
            return self.typed(
                label, text, "guess", lambda t: self._set(name, _read(name, t)), detail
            )
        values = list(labels)
        after = values[(values.index(value) + 1) % len(values) if value in values else 0]
        usual = "no" if labels is _YES_NO else "guess"
        choose = partial(self._set, name, after)
        return self.field(label, labels.get(value, value), usual, choose, detail)

    def _set(self, name: str, value: Any) -> None:
        self.draft = replace(self.draft, **{name: value})


def _written(name: str, value: Any) -> str:
    if value is None:
        return ""
    if name == "missing":
        return ", ".join(value) or ","
    return "none" if (name, value) == ("header", NO_HEADER) else str(value)


def _read(name: str, text: str) -> Any:
    if not text:
        return None
    if name == "missing":
        return tuple(filter(None, map(str.strip, text.split(","))))
    if name != "header":
        return text
    if text.lower() != "none" and not (text.isdecimal() and len(text) < 10):
        raise InputError(f"Give a line's number, or none, not '{text}'.")
    return int(text) if text.isdecimal() else NO_HEADER
