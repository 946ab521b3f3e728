"""How a table was read, and what to predict from what."""

from dataclasses import replace
from functools import partial
from typing import get_args

from textual.app import ComposeResult
from textual.binding import Binding

from engine.errors import InputError
from engine.wording import counted
from engine.work import stage
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph
from tui.lab.advice import with_keys
from tui.lab.bench import Bench
from tui.lab.column_list import ColumnList
from tui.lab.models import Models
from tui.lab.pages import CARD, GROW
from tui.lab.profiles import KINDS, profiles
from tui.lab.sources import Source
from tui.lab.study import Study
from tui.screens.base import TutorScreen
from tui.screens.lab.figures import LabScreen
from tui.screens.lab.reading import ReadingScreen
from tui.screens.lab.rows import ROWS, RowsScreen
from tui.screens.menus import ChoiceScreen, TextScreen
from tui.tables.options import Kind, ReadOptions
from tui.tables.table import Column
from tui.widgets.canvas_view import Words
from tui.widgets.host import host
from tui.widgets.menu import Item, Menu
from tui.widgets.prose import Prose

_GUESS_ALL = ReadOptions()
_NOTE_ROWS = 5
_NEED_A_TABLE = ("predict", "use", "kind", "log", "use_all", "details", "classes", "rows", "next")


def _unseen(study: Study) -> str:
    """For someone who went past this screen before it was drawn."""
    used, rows = study.rows.data.n, counted(study.table.n, "row")
    rows = f"{used:,} of {rows}" if used < study.table.n else f"all {rows}"
    return f"Using {rows}. Esc shows how they were read: {counted(len(study.notes), 'note')}."


class ColumnsScreen(TutorScreen):
    BINDINGS = [
        Binding("enter", "predict", "predict", tooltip="Make this column the response"),
        Binding("u", "use", "use", tooltip="Use this column, or leave it out"),
        Binding("k", "kind", "kind", tooltip="Read it as numbers, labels or dates"),
        Binding("l", "log", "log", tooltip="Take its logarithm, or stop taking it"),
        Binding("a", "use_all", "all", tooltip="Use every usable column, or none"),
        Binding("w", "details", "details", tooltip="Its histogram, and every note"),
        Binding("o", "reading", "reading", tooltip="Change how the file is read"),
        Binding("c", "classes", "classes", tooltip="Predict a condition, such as Sales > 8"),
        ROWS,
        Binding("n", "next", "figures", tooltip="Go on to the figures"),
    ]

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
        self.source, self.options, self._study = source, options, study
        self.menu, self._asked, self._heads = Menu(), Words(), Words()
        self._filled: object = None
        self._below = Prose(self._note_lines, id="notes")
        self._below.can_focus = False
        self.listed: ColumnList | None = None
        self.problem = ""
        self._bench: Bench | None = None
        """It outlives a change of question, with the learner's settings and all that they did."""
        self._is_ready = False
        """Whether the rows allow the question on show, so that the bench has it too."""
        self._onward = onward
        """Whether to open the figures as soon as they can be."""
        self._first = (GROW if source.model == "tree" else CARD) if onward else None
        self._is_reading = False

    def on_mount(self) -> None:
        self._load(self.options, self._study)

    def on_screen_resume(self) -> None:
        """The figures may have changed the question, by a filter or a threshold."""
        if self.listed and self._bench and self._is_ready:
            self.listed = replace(self.listed, study=self._bench.models.study)

    def say(self, message: str) -> None:
        super().say(with_keys(message))

    def heading(self) -> tuple[str, Line]:
        if not self.listed:
            return f"Lab › {self.source.name}", []
        table = self.listed.study.table
        size = f"{counted(table.n, 'row')}, {counted(len(table.columns), 'column')}"
        return f"Lab › {self.source.name}", [Span(size, Role.DIM)]

    def compose_body(self) -> ComposeResult:
        yield self._asked
        yield self._heads
        yield self.menu
        yield self._below

    def update_body(self) -> None:
        width, height = self.app.size
        pane = Pane(width - 2, 1, host(self).glyphs)
        if listed := self.listed:
            self.menu.styles.height = min(max(2, height - 5 - _NOTE_ROWS), len(listed.profiles))
            if self._filled != (listed, pane):
                self._fill(listed, pane)
            self._asked.show(self._question(listed, pane))
        self._below.reflow()

    def _fill(self, listed: ColumnList, pane: Pane) -> None:
        study, (heads, *lines) = listed.study, listed.lines(pane)
        at = study.table.names.index(study.response) if study.target and not self._filled else None
        self.menu.fill([Item(line, self.action_predict) for line in lines], at)
        self._heads.show([Span("  "), *heads])
        self._filled = listed, pane

    def holds_keys(self, *, urgent: bool) -> bool:
        waiting = (self._onward or self._is_reading) and self.jobs.busy
        asks_for_help = self._is_reading and host(self).next_key == "question_mark"
        return waiting and not ((urgent or asks_for_help) and self.jobs.slow)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _NEED_A_TABLE:
            return bool(self.listed) and not self._is_reading
        if action == "reading":
            return not self._is_reading
        return super().check_action(action, parameters)

    def action_predict(self) -> None:
        if not self._is_reading:
            study, column = self._chosen
            self._change(study.predicting(column.name))

    def action_stop(self) -> None:
        if self._is_reading and not self.listed:
            self.problem = "Reading was stopped."
        self._onward = self._is_reading = False
        super().action_stop()

    @property
    def _at(self) -> int:
        """The column under the cursor. A table that is read again may have fewer."""
        assert self.listed
        return min(self.menu.highlighted or 0, len(self.listed.profiles) - 1)

    @property
    def _chosen(self) -> tuple[Study, Column]:
        assert self.listed
        return self.listed.study, self.listed.study.table.columns[self._at]

    def _note_lines(self, pane: Pane) -> list[Line]:
        if listed := self.listed:
            return listed.notes(self._at, self._notes(listed), self.problem, pane)[: pane.height]
        said = self.problem
        if said and "key o" not in said:
            said += " Press o to change how the file is read."
        return paragraph(said or "Reading the table…", pane, Role.BAD if said else Role.DIM)

    def _notes(self, listed: ColumnList) -> tuple[str, ...]:
        return listed.study.notes if self._is_ready else listed.study.reading_notes

    def _question(self, listed: ColumnList, pane: Pane) -> Line:
        study = listed.study
        if not study.target:
            return [Span("Move to the column that you want to predict, and press Enter.", Role.KEY)]
        name = pane.shorten("log " * (study.target in study.log) + study.target, pane.width // 4)
        line = [Span("Predict "), Span(name, Role.STRONG)]
        line.append(Span(f" from {counted(len(study.features), 'predictor')}"))
        if self._bench and self._is_ready:
            line.append(Span(f", on {counted(self._bench.models.data.n, 'row')}. "))
            line.append(Span("n shows the figures.", Role.KEY))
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
                return ColumnList(found, profiles(found.table, found.log)), mistake

        def done(result: tuple[ColumnList, str]) -> None:
            self.listed, self.message = result
            self.options, self._onward = options, self._onward and not self.message
            self._is_reading = False
            self._change(self.listed.study)

        def failed(message: str) -> None:
            self._onward = self._is_reading = False
            if before:
                self.say(message)
            else:
                self.options, self.problem = options, with_keys(message)

        self._is_reading, self.problem = True, self.problem if before else ""
        self.jobs.run(read, done, failed, f"Reading {source.name}")
        self.changed()

    def _change(self, study: Study) -> None:
        """Show a new question at once, and check it against the rows off the screen's loop."""
        assert self.listed
        listed = self.listed = replace(self.listed, study=study)
        served, bench = self.session.served, self._bench
        self._is_ready, self.problem = False, ""

        def check() -> tuple[ColumnList, Models | str]:
            settled = ColumnList(study, profiles(study.table, study.log, listed.profiles))
            try:
                if bench:
                    return settled, bench.models.asking(study)
                return settled, Models.of(study, served=served, model=self.source.model)
            except InputError as error:
                return settled, with_keys(str(error))

        def done(result: tuple[ColumnList, Models | str]) -> None:
            self.listed, outcome = result
            onward, self._onward = self._onward, False
            if isinstance(outcome, Models):
                self._bench = bench or Bench(outcome, self.source)
                self._bench.models, self._is_ready = outcome, True
                if onward:
                    self.go(figures := LabScreen(self._bench, None if bench else self._first))
                    figures.say(_unseen(study))
            elif study.target:
                self.problem = outcome
            elif onward:
                self.say(outcome)

        self.jobs.run(check, done, self.say, "Checking the rows")
        self.changed()

    def action_next(self) -> None:
        if self._bench and self._is_ready and not self.jobs.busy:
            self.go(LabScreen(self._bench))
        else:
            self._onward = True
            if self.listed and not self.jobs.busy:
                self._change(self.listed.study)

    def action_use(self) -> None:
        study, column = self._chosen
        if column.name == study.response:
            self.say("This is the response. Press Enter on another column to predict that instead.")
        else:
            self._change(study.using((column.name,), column.name not in study.features))

    def action_use_all(self) -> None:
        study, _ = self._chosen
        none, usable = study.using(study.table.names, False), replace(study, choices=())
        self._change(none if study.features else usable)

    def action_log(self) -> None:
        study, column = self._chosen
        try:
            self._change(study.with_log_toggled(column))
        except InputError as error:
            self.say(str(error))

    def action_classes(self) -> None:
        study, column = self._chosen
        start = f"{column.name} {'=' if column.variable.qualitative else '>'} "
        self.ask("Predict whether:", lambda text: self._change(study.predicting(text)), start)

    def action_rows(self) -> None:
        study, _ = self._chosen
        self.go(RowsScreen(study, self._change))

    def action_kind(self) -> None:
        _, column = self._chosen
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

    def action_details(self) -> None:
        assert self.listed
        _, column = self._chosen
        lines = partial(self.listed.details, self._at, self._notes(self.listed))
        self.go(TextScreen(f"Lab › {self.source.name} › {column.name}", lines))

    def action_reading(self) -> None:
        self.go(ReadingScreen(self.options, self._load, "Lab"))
