"""How a table was read, and what to predict from what."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import get_args

from engine.errors import InputError
from engine.work import stage
from tui.draw.canvas import Canvas, Line, Pane, Span
from tui.draw.numbers import count
from tui.draw.roles import Role
from tui.draw.text import paragraph, sheet
from tui.lab.advice import with_keys
from tui.lab.bench import Bench
from tui.lab.column_list import ColumnList
from tui.lab.models import Models
from tui.lab.profiles import KINDS, profiles
from tui.lab.sources import Source
from tui.lab.study import Study
from tui.screens.base import TutorScreen
from tui.screens.lab.figures import LabScreen
from tui.screens.lab.reading import ReadingScreen
from tui.screens.menus import ChoiceScreen, TextScreen
from tui.tables.options import Kind, ReadOptions
from tui.tables.table import Column
from tui.widgets.keys import Key
from tui.widgets.menu import Item, Menu

_GUESS_ALL = ReadOptions()
_NOTE_ROWS = 5


def _unseen(study: Study) -> str:
    """For someone who went past this screen before it was drawn."""
    rows = f"{study.selection.data.n:,} of {count(study.table.n, 'row')}"
    return f"Using {rows}. Esc shows how they were read: {count(len(study.notes), 'note')}."


class ColumnsScreen(TutorScreen):
    def __init__(
        self,
        source: Source,
        options: ReadOptions = _GUESS_ALL,
        study: Study | None = None,
        *,
        onward: bool = False,
    ) -> None:
        """`study` is the source, if it has been read. With `onward`, the figures open at once."""
        super().__init__()
        self.source, self.options, self.menu = source, options, Menu()
        self.listed: ColumnList | None = None
        self.problem = ""
        self._bench: Bench | None = None
        self._onward = onward
        self._is_reading = False
        self._load(options, study)

    def heading(self) -> tuple[str, Line]:
        if not self.listed:
            return f"Lab › {self.source.name}", []
        table = self.listed.study.table
        size = f"{count(table.n, 'row')}, {count(len(table.columns), 'column')}"
        return f"Lab › {self.source.name}", [Span(size, Role.DIM)]

    def own_keys(self) -> list[Key]:
        reading = Key("o", "options", self._reading, "Change how the file is read", 3)
        onward = Key("n", "figures", self._next, "Go on to the figures", 0)
        if self._is_reading:
            return [onward]
        if not (listed := self.listed):
            return [reading]

        def on_column(action: Callable[[ColumnList, Column], None]) -> Callable[[str], None]:
            return lambda _: action(listed, listed.study.table.columns[self.menu.index])

        move, choose, *others = self.menu.keys("predict")
        return [
            move._replace(rank=4 if listed.study.target else 0),
            choose._replace(help="Make this column the response", rank=1),
            *others,
            Key("u", "use", on_column(self._use), "Use this column, or leave it out", 1),
            Key("k", "kind", on_column(self._kind), "Read it as numbers, labels or dates", 2),
            Key("l", "log", on_column(self._log), "Take its logarithm, or stop taking it", 2),
            Key("a", "all", on_column(self._use_all), "Use every usable column, or none", 7),
            Key("w", "details", on_column(self._details), "Its histogram, and every note", 5),
            reading,
            onward,
        ]

    def clicked(self, action: str | None, x: int, y: int) -> None:
        """A second click on a column is Enter."""
        if action == f"menu:{self.menu.index}":
            self.press("enter")
        elif action and action.startswith("menu:"):
            self.menu.index = int(action.removeprefix("menu:"))

    def stop_work(self) -> None:
        if self._is_reading and not self.listed:
            self.problem = "Reading was stopped."
        self._onward = self._is_reading = False
        super().stop_work()

    def body(self, pane: Pane) -> Canvas:
        if not (listed := self.listed):
            said = self.problem and f"{self.problem} Press o to change how the file is read."
            words = paragraph(said or "Reading the table…", pane, Role.BAD if said else Role.DIM)
            return sheet([[], *words], pane)
        names, inner = listed.study.table.names, pane.sized(pane.width - 2)
        rows = max(2, min(len(names), pane.height - 3 - _NOTE_ROWS))
        # Only the rows near the chosen one are laid out, as there may be thousands.
        items, at = list(self.menu.items), self.menu.index
        for j in range(max(0, at - rows), min(len(names), at + rows + 1)):
            items[j] = items[j]._replace(line=listed.line(j, inner))
        self.menu.items = items

        canvas = sheet([self._question(listed, pane), [Span("  "), *listed.header(inner)]], pane)
        canvas.paste(self.menu.draw(pane.sized(height=rows)), 0, 2)
        below = pane.sized(height=pane.height - rows - 3)
        canvas.paste(
            sheet(listed.notes(at, self._notes(listed), self.problem, below), below), 0, rows + 3
        )
        return canvas

    def _notes(self, listed: ColumnList) -> tuple[str, ...]:
        return listed.study.notes if self._bench else listed.study.reading_notes

    def _question(self, listed: ColumnList, pane: Pane) -> Line:
        study = listed.study
        if not study.target:
            return [Span("Move to the column that you want to predict, and press Enter.", Role.KEY)]
        name = pane.shorten("log " * (study.target in study.log) + study.target, pane.width // 4)
        line = [Span("Predict "), Span(name, Role.STRONG)]
        line.append(Span(f" from {count(len(study.features), 'predictor')}"))
        if self._bench:
            line.append(Span(f", on {count(self._bench.models.data.n, 'row')}. "))
            line.append(Span("n shows the figures.", Role.KEY, None, "key:n"))
        return line

    def _load(self, options: ReadOptions, study: Study | None = None) -> None:
        before, source, served = self.listed, self.source, self.session.served

        def read() -> tuple[ColumnList, str]:
            with stage(0, 0.9):
                found, mistake = study or Study.read(source, options, served=served), ""
            try:
                found = found.like(before.study) if before else found.asked(source)
            except InputError as error:
                mistake = str(error)
            with stage(0.9, 1):
                return ColumnList(found, tuple(profiles(found.table, found.log))), mistake

        def done(result: tuple[ColumnList, str]) -> None:
            listed, self.message = result
            self.options, self._onward = options, self._onward and not self.message
            self._is_reading, names = False, listed.study.table.names
            if not before and listed.study.target:
                self.menu.index = names.index(listed.study.target)
            self.menu.fill([Item([], partial(self._predict, name)) for name in names])
            self._change(listed)

        def failed(message: str) -> None:
            self._onward = self._is_reading = False
            if before:
                self.say(with_keys(message))
            else:
                self.options, self.problem = options, with_keys(message)

        self._is_reading, self.problem = True, self.problem if before else ""
        self.worker.run(read, done, failed, f"Reading {source.name}")

    def _change(self, listed: ColumnList) -> None:
        """Show a new question at once, and check it against the rows off the screen's loop."""
        self.listed, self._bench, self.problem = listed, None, ""
        served = self.session.served

        def check() -> tuple[ColumnList, Bench | str]:
            settled = listed.settled()
            try:
                return settled, Bench(Models.of(listed.study, served=served), self.source)
            except InputError as error:
                return settled, with_keys(str(error))

        def done(result: tuple[ColumnList, Bench | str]) -> None:
            self.listed, outcome = result
            if isinstance(outcome, Bench):
                self._bench = outcome
            elif listed.study.target:
                self.problem = outcome
            onward, self._onward = self._onward, False
            if onward and self._bench:
                self.go(figures := LabScreen(self._bench))
                figures.say(_unseen(listed.study))
            elif onward and not self.problem:
                self.say(str(outcome))

        self.worker.run(check, done, self.say, "Checking the rows")

    def _next(self, _: str) -> None:
        if self._bench and not self.worker.busy:
            self.go(LabScreen(self._bench))
        else:
            self._onward = True
            if self.listed and not self.worker.busy:
                self._change(self.listed)

    def _predict(self, name: str) -> None:
        if listed := self.listed:
            self._change(listed.asking(replace(listed.study, target=name)))

    def _use(self, listed: ColumnList, column: Column) -> None:
        study = listed.study
        if column.name == study.target:
            self.say("This is the response. Press Enter on another column to predict that instead.")
        else:
            used = column.name not in study.features
            self._change(listed.asking(study.using((column.name,), used)))

    def _use_all(self, listed: ColumnList, _: Column) -> None:
        study = listed.study
        study = (
            study.using(study.table.names, False) if study.features else replace(study, choices=())
        )
        self._change(listed.asking(study))

    def _log(self, listed: ColumnList, column: Column) -> None:
        try:
            self._change(listed.asking(listed.study.with_log_toggled(column)))
        except InputError as error:
            self.say(str(error))

    def _kind(self, listed: ColumnList, column: Column) -> None:
        question = (
            f"'{column.name}' is read as {KINDS[column.kind]}. As the response, numbers mean "
            "regression and labels mean classification."
        )
        kinds: dict[str, Kind | None] = {f"Read it as {KINDS[k]}": k for k in get_args(Kind)}
        choices = [
            (label, partial(self._load, self.options.with_kind(column.name, kind)))
            for label, kind in (kinds | {"Let the reader guess": None}).items()
        ]
        self.go(ChoiceScreen("Lab › A column's kind", question, choices))

    def _details(self, listed: ColumnList, column: Column) -> None:
        lines = partial(listed.details, self.menu.index, self._notes(listed))
        self.go(TextScreen(f"Lab › {self.source.name} › {column.name}", lines))

    def _reading(self, _: str) -> None:
        self.go(ReadingScreen(self.options, self._load))
