"""Which rows to use, which to test on, and how predictions are scored."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from textual.binding import Binding

from engine.errors import InputError
from tui.analysis.settings import share, whole
from tui.lab.offered import checked_folds
from tui.lab.sources import typed_path
from tui.lab.study import Study
from tui.screens.lab.forms import FormScreen
from tui.widgets.menu import Item, heading

ROWS = Binding("h", "rows", "rows", tooltip="Test rows, a filter, folds and the threshold")
_FILTER = "Such as: Age >= 18; Sex = female. Empty for every row."
_NO_TEST = {"holdout": None, "holdout_after": None, "test": None}


def filtered(study: Study, text: str) -> Study:
    return study.asking(where=tuple(filter(None, map(str.strip, text.split(";")))))


def _path(text: str) -> str:
    if text == "-":
        raise InputError("Give the name of a file.")
    return str(typed_path(text, Path()))


class RowsScreen(FormScreen[Study]):
    def __init__(self, study: Study, change: Callable[[Study], None], *, is_real: bool = True):
        """Simulated rows cannot be filtered or held out: the figures draw them for themselves."""
        super().__init__("Lab › Rows and scoring", "Esc uses these.", study, change)
        self._is_real = is_real
        self._levels: tuple[str, ...] = ()

    def on_mount(self) -> None:
        self._try(self.draft)

    def items(self) -> Sequence[Item]:
        return [*self._row_items() * self._is_real, *self._class_items()] or [
            heading("There is nothing to set for these simulated rows.")
        ]

    def _value(self, label: str, name: str, usual: str, read: Any, detail: str) -> Item:
        value = getattr(self.draft.asks, name)

        def submit(text: str) -> None:
            others = _NO_TEST if name in _NO_TEST and text else {}
            others = {"fold_column": None} if name == "folds" else others
            given = read(text) if text else 0 if name == "seed" else None
            self._try(self.draft.asking(**others | {name: given}))

        shown = "" if value is None or (name, value) == ("seed", 0) else str(value)
        return self.typed(label, shown, usual, submit, detail)

    def _row_items(self) -> list[Item]:
        study, served = self.draft, self.session.served
        complete = study.asks.complete_rows
        test_file = self._value("Test file", "test", "none", _path, "With the same columns.")
        return [
            heading("Test rows, in one of these ways"),
            self._value("A random share", "holdout", "none", share(), "Such as 0.25, 25% or 1/4."),
            self._value(
                "All but the first", "holdout_after", "none", whole(1),
                "Train on this many rows from the top, and test on the rest.",
            ),
            *[test_file] * (not served),
            Item([]),
            heading("Rows"),
            self.typed(
                "Only those where", "; ".join(study.asks.where), "every row",
                lambda text: self._try(filtered(study, text)), _FILTER,
            ),
            self.field(
                "Drop rows with gaps", "yes" * complete, "no",
                partial(self._try, study.asking(complete_rows=not complete)),
                "The book drops them. Every model here can use them.",
            ),
            self._value(
                "Folds", "folds", "10", partial(checked_folds, served=served),
                "As many as there are rows leaves one out. With 0, a tree is not pruned.",
            ),
            self._value("Seed", "seed", "0", whole(0), "For the test rows, folds and models."),
        ]  # fmt: skip

    def _class_items(self) -> list[Item]:
        if len(classes := self._levels) != 2:
            return []
        asked = self.draft.asks
        other = classes[(asked.positive or "").casefold() == classes[0].casefold()]
        swap = partial(self._try, self.draft.asking(positive=other))
        return [
            *[Item([])] * self._is_real,
            heading("Two classes"),
            self.field("Looking for", asked.positive or "", classes[1], swap, "Enter swaps them."),
            self._value(
                "Threshold", "threshold", "the likelier class", share(0, 1),
                "Predict that class from this probability up, such as 0.2 or 20%.",
            ),
        ]  # fmt: skip

    def _try(self, study: Study) -> None:
        """Keep a change only if the rows allow it."""

        def check() -> tuple[str, tuple[str, ...]]:
            if not (study.target and study.features):
                return self.introduction, ()
            rows = study.rows
            tested = f"{rows.test.data.n:,}" if rows.test else "none"
            said = f"{rows.data.n:,} rows to train on, and {tested} to test on. Esc uses these."
            return said, rows.data.target.levels

        def done(found: tuple[str, tuple[str, ...]]) -> None:
            self.draft, (self.introduction, self._levels) = study, found

        self.jobs.run(check, done, self.say, "Checking", holds_keys=True)
