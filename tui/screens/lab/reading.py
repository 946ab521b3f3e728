"""Replacing the reader's guesses about a file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.screens.menus import MenuScreen, enter
from tui.tables.options import DATE_ORDERS, NO_HEADER, SEPARATORS, ReadOptions
from tui.widgets.menu import Item

_GUESS = "guess"
_YES_NO: dict[Any, str] = {False: "no", True: "yes"}
# Option: its label, what it means and, unless it is typed, a label for each value.
_OPTIONS: dict[str, tuple[str, str, dict[Any, str]]] = {
    "encoding": ("Encoding", "Such as utf-8, utf-16 or cp1252.", {}),
    "separator": (
        "Separator",
        "What stands between the cells of a line.",
        {None: _GUESS} | {mark: name for name, mark in SEPARATORS.items()},
    ),
    "decimal": ("Decimal mark", "As in 1.5 or 1,5.", {None: _GUESS, ".": "point", ",": "comma"}),
    "header": ("Line of names", "The line that names the columns, or 'none'.", {}),
    "sheet": ("Sheet", "A workbook's sheet, by name or position.", {}),
    "dates": ("Dates", "How to read a date such as 03/04/05.", {None: _GUESS, **DATE_ORDERS}),
    "missing": (
        "Missing values",
        "The words that mean a missing value, with commas between. An empty cell always does, "
        "and a comma alone leaves only that.",
        {},
    ),
    "keep_rows": ("Keep odd rows", "Keep rows that look like units, totals or notes.", _YES_NO),
    "keep_case": ("Keep case", "Keep apart levels that differ only in letter case.", _YES_NO),
}


class ReadingScreen(MenuScreen):
    BINDINGS = [enter("change")]

    def __init__(self, options: ReadOptions, read: Callable[[ReadOptions], None]) -> None:
        super().__init__(
            "Lab › How to read the file",
            "Each setting replaces one of the reader's guesses. Esc reads the file again.",
        )
        self._first, self.options, self._read = options, options, read

    def items(self) -> Sequence[Item]:
        return [
            Item(
                [Span(f"{label:<16}"), Span(self._text(name) or _GUESS, Role.LIVE)],
                partial(self._change, name),
                detail if values else f"{detail} Leave it empty to guess.",
            )
            for name, (label, detail, values) in _OPTIONS.items()
        ]

    def action_back(self) -> None:
        super().action_back()
        if self.options != self._first:
            # Other settings may give other names, and a kind for a name that is gone is an error.
            renamed = any(
                getattr(self.options, name) != getattr(self._first, name)
                for name in ("encoding", "separator", "header", "sheet")
            )
            self._read(replace(self.options, kinds=()) if renamed else self.options)

    def _text(self, name: str) -> str:
        value = getattr(self.options, name)
        if value is None:
            return ""
        if name == "missing":
            return ", ".join(value) or ","
        if name == "header" and value == NO_HEADER:
            return "none"
        return _OPTIONS[name][2].get(value, str(value))

    def _change(self, name: str) -> None:
        label, _, labels = _OPTIONS[name]
        if values := list(labels):
            now = getattr(self.options, name)
            self._set(name, values[(values.index(now) + 1) % len(values) if now in values else 0])
        else:
            self.ask(f"{label}:", partial(self._typed, name), self._text(name))

    def _typed(self, name: str, text: str) -> None:
        if not (text := text.strip()):
            self._set(name, None)
        elif name == "missing":
            self._set(name, tuple(filter(None, map(str.strip, text.split(",")))))
        elif name != "header":
            self._set(name, text)
        elif text.lower() == "none" or (text.isdecimal() and len(text) < 10):
            self._set(name, int(text) if text.isdecimal() else NO_HEADER)
        else:
            self.say(f"Give a line's number, or none, not '{text}'.")

    def _set(self, name: str, value: Any) -> None:
        self.options = replace(self.options, **{name: value})
