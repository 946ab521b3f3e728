"""Saving a report, a figure or predictions. A served learner never gets here."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.figures.ensembles.compare_methods import NAMES
from tui.lab.bench import Bench
from tui.lab.files import destination, save
from tui.lab.pages import Page
from tui.lab.predictions import predictions_csv
from tui.lab.report import figure_svg, figure_text, report
from tui.lab.sources import typed_path
from tui.screens.menus import ChoiceScreen, MenuScreen, enter
from tui.widgets.menu import Item

Contents = Callable[[], Iterable[str]]

_REPORT = (
    "How the table was read, the pruned tree's rules, the comparison of methods, and each figure "
    "that you have opened, as you left it."
)
_PREDICTIONS = (
    "Every row of the table, with the fitted value and a held-out one, which comes from a model "
    "that never saw that row."
)


class SaveScreen(MenuScreen):
    BINDINGS = [enter("save as")]

    def __init__(self, bench: Bench, page: Page) -> None:
        super().__init__(f"Lab › {bench.name} › Save")
        self._bench, models = bench, bench.models
        as_text, as_svg = partial(figure_text, bench, page), partial(figure_svg, bench, page)
        this = f"“{page.title}” as it is now, with its caption."
        self._items = [
            self._item("A report, as Markdown", "report.md", partial(report, bench), _REPORT),
            self._item("This figure, as text", f"{page.title}.txt", as_text, this),
            self._item("This figure, as SVG", f"{page.title}.svg", as_svg, this),
            Item([]),
            Item([Span("Predictions, as CSV", Role.STRONG)]),
        ]
        for method in models.methods:
            contents = partial(predictions_csv, models, method)
            detail = f"{_PREDICTIONS} {models.sample_note(method)}"
            self._items.append(
                self._item(NAMES[method], f"{method} predictions.csv", contents, detail)
            )

    def items(self) -> Sequence[Item]:
        return self._items

    def action_stop(self) -> None:
        if self.jobs.busy:
            self.say("Saving was stopped.")
        super().action_stop()

    def _item(self, label: str, ending: str, contents: Contents, detail: str) -> Item:
        name = re.sub(r"[^\w.]+", "-", f"{Path(self._bench.name).stem[:60]} {ending.lower()}")

        def ask() -> None:
            if not self.jobs.busy:  # A second save would cancel the first.
                self.ask("Save as:", partial(self._check, contents), name.lstrip("-."))

        return Item([Span(label)], ask, detail)

    def _check(self, contents: Contents, name: str) -> None:
        source = self._bench.source

        def look() -> tuple[Path, bool]:
            path = destination(typed_path(name, Path()), source.path if source else None)
            return path, path.exists()

        def found(result: tuple[Path, bool]) -> None:
            path, exists = result
            if not exists:
                return self._write(contents, path, replace=False)
            overwrite = partial(self._write, contents, path, replace=True)
            choices = [("No, keep it", None), ("Yes, replace it", overwrite)]
            self.go(ChoiceScreen("Lab › Save", f"'{path}' already exists. Replace it?", choices))

        self.jobs.run(look, found, self.say, "Saving", holds_keys=True)

    def _write(self, contents: Contents, path: Path, *, replace: bool) -> None:
        self.jobs.run(
            lambda: save(path, contents(), replace=replace),
            lambda _: self.say(f"Saved {path}"),
            self.say,
            f"Saving {path.name}",
            holds_keys=True,
        )
