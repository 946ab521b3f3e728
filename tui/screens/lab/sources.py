"""Choosing what to study."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.lab.sources import WORLDS, Source
from tui.screens.base import TutorScreen
from tui.screens.menus import MenuScreen
from tui.tables import bundled
from tui.widgets.menu import Item, heading

_FILES = "CSV, TSV, text in columns, or an xlsx workbook. It is only read."
_LOADING = "Loading the methods"
_TRUTH = "Simulated rows. The truth is known, so t shows it and r draws a new sample."


class SourceScreen(MenuScreen):
    def __init__(self, then: Callable[[Source], None] | None = None) -> None:
        """`then` takes the table to the project, in place of the lab."""
        super().__init__(f"{'Project' if then else 'Lab'} › Choose a table")
        self._then = then

    def items(self) -> Sequence[Item]:
        def named(name: str, what: str) -> list[Span]:
            return [Span(f"{name:<10}"), Span(what, Role.DIM)]

        items = []
        if self.session.tables:
            items.append(heading("Your class's tables"))
        for source in map(Source.of_file, self.session.tables):
            items.append(Item([Span(source.name)], partial(self._open, source)))
        if not self.session.served:
            items.append(heading("Your own table"))
            items.append(Item([Span("Open a file…")], self._pick, _FILES))
        items.append(heading("Bundled data"))
        for name, usual in bundled.SETS.items():
            choose = partial(self._open, Source.of_bundled(name))
            items.append(Item(named(name, usual.title), choose, usual.credit))
        if self._then:
            return items
        items.append(heading("Simulated worlds"))
        for name, shape in WORLDS.items():
            items.append(Item(named(name, shape), partial(self._simulate, name), _TRUTH))
        return items

    def _pick(self) -> None:
        def load() -> Callable[[], TutorScreen]:
            from tui.screens.lab.picker import PickerScreen

            return partial(PickerScreen, Path(), self._then)

        self.go_slowly(load, _LOADING)

    def _open(self, source: Source) -> None:
        def load() -> Callable[[], TutorScreen]:
            from tui.screens.lab.columns import ColumnsScreen

            return partial(ColumnsScreen, source)

        if self._then:
            self._then(source)
        else:
            self.go_slowly(load, _LOADING)

    def _simulate(self, name: str) -> None:
        served = self.session.served

        def load() -> Callable[[], TutorScreen]:
            from tui.lab.bench import Bench
            from tui.lab.models import Models
            from tui.lab.pages import GROW
            from tui.screens.lab.figures import LabScreen

            return partial(LabScreen, Bench(Models.of_world(name, served=served), None), GROW)

        self.go_slowly(load, _LOADING)
