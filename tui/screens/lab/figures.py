"""The lab's figures, a page each."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import wrap
from tui.figures.core.figure import Figure
from tui.figures.core.scene import Scene, forget
from tui.lab.bench import Bench
from tui.lab.outline import Row
from tui.lab.pages import Page
from tui.lab.walker import Walker
from tui.lab.walker_pictures import CLICK
from tui.screens.figure import FigureScreen
from tui.screens.lab.menu import LabMenu
from tui.screens.lab.options import AxesScreen, OptionsScreen
from tui.screens.lab.row import RowScreen
from tui.screens.lab.saving import SaveScreen
from tui.widgets.keys import Key


class LabScreen(FigureScreen):
    page: Page

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.bench = bench
        self._row: int | None = 0
        """Which row of the table is being followed; None once it has been typed over."""
        self._open(bench.pages[0])

    def heading(self) -> tuple[str, Line]:
        pages = self.bench.pages
        place = Span(f"figure {pages.index(self.page) + 1} of {len(pages)}", Role.DIM)
        name = Pane(0, 0).shorten(self.bench.name, 24)
        return f"Lab › {name} › {self.page.title}", [place]

    def lines(self, pane: Pane) -> Sequence[Line]:
        if self.page.is_walk:
            return []
        cautions = self.figure.notes.get("cautions")
        simulated = self.figure.frame is not None and self.figure.frame.has_truth
        advice = self.page.advice + " These rows are simulated, so t shows the truth." * simulated
        parts = [[Span(advice)], self.bench.class_key(self.page)]
        parts.append([Span(cautions, Role.LIVE)] if cautions else [])
        # In a short pane, what must be known comes before the advice.
        parts, gap = (parts, [Line()]) if pane.height > 12 else ([*parts[1:], parts[0]], [])
        return [line for part in parts if part for line in (*gap, *wrap(part, pane))][len(gap) :]

    def status(self) -> Line:
        note = self.bench.models.sample_note(self.page.method) if self.page.is_walk else ""
        return [Span(note, Role.LIVE)] if note else super().status()

    def own_keys(self) -> list[Key]:
        keys = [*self._walking_keys(), *super().own_keys()]
        if self.page.has_axes and self.bench.models.data.p > 1:
            rank = 2 if self.bench.models.data.p > 2 else 8
            keys.append(Key("y", "axes", self._axes, "Choose the predictors on the axes", rank))
        saves = not self.session.served
        return [
            *keys,
            Key("n", "next", lambda _: self._turn(1), "Next figure", 0),
            Key("p", "previous", lambda _: self._turn(-1), "Previous figure", 6),
            Key("o", "options", self._options, "How trees grow, and how many rows are used", 8),
            *[Key("ctrl+s", "save", self._save, "Save a report, figure or predictions", 7)] * saves,
            Key("tab", "menu, save" if saves else "menu", self._menu, "List all of the above", 1),
        ]

    def other_key(self, key: str) -> None:
        # The first frame is not back yet, so the walker has not offered its keys.
        if self.page.is_walk and key in ("up", "down", "left", "right", "enter", "home", "end"):
            self._walk(lambda walker: walker.moved(key))
        else:
            super().other_key(key)

    def clicked(self, action: str | None, x: int, y: int) -> None:
        if action and action.startswith(CLICK):
            self._walk(partial(Walker.clicked, node=int(action.removeprefix(CLICK))))
        else:
            super().clicked(action, x, y)

    def wheel(self, by: int) -> None:
        if not self.page.is_walk or self.figure.shows_working:
            super().wheel(by)
        else:
            self.press("down" if by > 0 else "up")

    def on_unmount(self) -> None:
        forget()

    def turn_to(self, page: Page) -> None:
        self._keep()
        self._open(page)

    def _keep(self) -> None:
        if self.figure.frame:
            self.bench.left[self.page] = self.figure.frame.scene

    def _open(self, page: Page) -> None:
        self.page, self.text.top, self.figure.shows_working = page, 0, False
        bench, kept = self.bench, self.bench.left.get(page)
        drawn: Figure | None = None

        def opening() -> Scene:
            # As it was left; but once that has been drawn, `0` starts afresh.
            return kept if kept and not drawn else page.opening(bench.models, bench.axes)

        def annotate(scene: Scene) -> dict[str, str]:
            nonlocal drawn
            if scene.figure is not drawn:
                forget()  # A forest on a big table is too large to keep on the off chance.
            drawn = scene.figure
            return {"cautions": " ".join(bench.cautions(page, scene))}

        self.figure.open(opening, annotate)

    def _turn(self, by: int) -> None:
        pages = self.bench.pages
        index = pages.index(self.page) + by
        if index == len(pages):
            saving = "" if self.session.served else ", and saves a report"
            self.say(f"That was the last figure. Tab lists them all{saving}.")
        elif index >= 0:
            self.turn_to(pages[index])
        else:
            self.say("This is the first figure. Esc goes back to the data.")

    def _rebuild(self, change: Callable[[Bench], Bench]) -> None:
        self._keep()
        self.bench = change(self.bench)
        self._open(self.page)

    def _menu(self, _: str) -> None:
        actions = {"Options…": self._options}
        if self.bench.models.data.p > 1:
            actions = {"Choose the axes…": self._axes} | actions
        if not self.session.served:
            actions = {"Save a report, this figure or predictions…": self._save} | actions
        self.go(LabMenu(self.bench, self.page, self.turn_to, actions))

    def _axes(self, _: str) -> None:
        features = self.bench.models.data.features
        self.go(AxesScreen(features, lambda axes: self._rebuild(lambda b: b.with_axes(axes))))

    def _options(self, _: str) -> None:
        def change(**changes: object) -> None:
            self._rebuild(lambda bench: bench.with_models(**changes))

        self.go(OptionsScreen(self.bench.models, change))

    def _save(self, _: str) -> None:
        self._keep()
        self.go(SaveScreen(self.bench, self.page))

    def _walking_keys(self) -> list[Key]:
        walker = self.figure.frame and self.figure.frame.scene.figure
        if not isinstance(walker, Walker):
            return []

        def move(key: str) -> None:
            self._walk(lambda now: now.moved(key))

        fold = "show" if walker.as_rules else "fold"
        paging = Key("pagedown pageup", "", move, "Move a page at a time", 9)
        return [
            Key("up down", "walk", move, "Go to the line above or below", 0),
            Key("left right", "level", move, "Go up to the parent, or down into a branch", 7),
            Key("enter", fold, move, "Fold or unfold a branch, or show a rule in the tree", 1),
            Key("home end", "", move, "First and last line", 9),
            *[paging] * (not self.figure.shows_working),
            Key("i", "row", partial(self._follow, walker), "Pick or type a row, and follow it", 2),
        ]

    def _walk(self, move: Callable[[Walker], Walker]) -> None:
        self.figure.change(lambda scene: Scene(move(cast(Walker, scene.figure))))

    def _follow(self, walker: Walker, _: str) -> None:
        def follow(place: int | None, row: Row) -> None:
            self._row = place
            self._walk(lambda now: now.following(row))

        place = self._row if walker.row else 0
        self.go(RowScreen(self.bench.models.study, walker.outline, place, walker.row, follow))
