"""Saving a report, predictions, a script or a figure. A served learner never gets here."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from engine.errors import InputError
from engine.work import stage
from tui.analysis.predicting import predict_table, read_to_predict
from tui.analysis.scripts import script
from tui.draw.canvas import Span
from tui.lab.bench import Bench
from tui.lab.pages import Page
from tui.lab.predictions import predictions_csv
from tui.lab.report import figure_svg, figure_text, report
from tui.lab.sources import typed_path
from tui.screens.lab.save_as import Contents, name_after, save_as
from tui.screens.menus import MenuScreen, enter
from tui.tables import bundled
from tui.tables.table import Table
from tui.widgets.menu import Item, heading

_REPORT = (
    "Your model with its settings and scores, the cautions, every model that you tried and every "
    "figure that you opened, with the commands that repeat them."
)
_NEW_ROWS = (
    "Another file, with the same predictors. It needs no response. Each of its rows is written, in "
    "order, with a prediction and each class's probability."
)
_OWN_ROWS = (
    "Every row of the table, with the fitted value and a held-out one, which comes from a model "
    "that never saw that row."
)
_SCRIPT = "It repeats your model in {}, and says where its results will differ."


class SaveScreen(MenuScreen):
    BINDINGS = [enter("save as")]

    def __init__(self, bench: Bench, page: Page) -> None:
        super().__init__(f"Lab › {bench.name} › Save")
        self._bench = bench
        models, this = bench.models, f"“{page.title}” as it is now, with its caption."
        model = models.model
        as_text, as_svg = partial(figure_text, bench, page), partial(figure_svg, bench, page)
        own_rows = partial(predictions_csv, models)
        self._items = [
            self._item("A report, as Markdown", "report.md", partial(report, bench), _REPORT),
            self._item("This figure, as text", f"{page.title}.txt", as_text, this),
            self._item("This figure, as SVG", f"{page.title}.svg", as_svg, this),
            Item([]),
            heading(f"Your model: {models.title}"),
            Item([Span("Predictions for new rows…")], self._ask_for_rows, _NEW_ROWS),
            self._item(
                "Predictions for this table", f"{model} predictions.csv", own_rows, _OWN_ROWS
            ),
        ]
        scripts = (("Python", "py", "scikit-learn"), ("R", "R", "R")) if bench.source else ()
        for name, ending, tool in scripts:
            contents = partial(self._script, name.lower())
            label, detail = f"A script, in {name}", _SCRIPT.format(tool)
            self._items.append(self._item(label, f"{model}.{ending}", contents, detail))

    def items(self) -> Sequence[Item]:
        return self._items

    def action_stop(self) -> None:
        if self.jobs.busy:
            self.say("Saving was stopped.")
        super().action_stop()

    def _script(self, language: str) -> list[str]:
        return [script(self._bench.models.analysis(), language)]

    def _item(self, label: str, ending: str, contents: Contents, detail: str) -> Item:
        name, inputs = name_after(self._bench.name, ending), self._bench.files_read
        return Item([Span(label)], partial(save_as, self, name, contents, inputs), detail)

    def _ask_for_rows(self) -> None:
        if not self.jobs.busy:
            self.ask("File to predict:", self._read_rows)

    def _read_rows(self, typed: str) -> None:
        models, path = self._bench.models, typed_path(typed, Path())
        notes: list[str] = []

        def read() -> Table:
            if not typed.strip() or str(path) == "-":
                raise InputError("Give the name of the file whose rows you want predicted.")
            self._bench.inputs.add(bundled.locate(str(path)))
            return read_to_predict(str(path), models.rows)

        def predicted(table: Table) -> list[str]:
            with stage(0, 0.7):
                fit = models.fit()
            with stage(0.7, 1):
                found = predict_table(table, models.rows, fit)
            usual = tuple(models.study.table.notes)
            own = (note for note in found.notes[::-1] if not note.endswith(usual))
            notes[:] = [f"({found.rows:,} rows).", *own]
            return found.parts

        def done(table: Table) -> None:
            name = name_after(table.name, "predictions.csv")
            save_as(self, name, partial(predicted, table), self._bench.files_read, notes)

        self.jobs.run(read, done, self.say, f"Reading {path.name}", holds_keys=True)
