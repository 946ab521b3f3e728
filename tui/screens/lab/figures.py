"""The lab's figures, a page each."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from textual import events
from textual.binding import Binding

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
from tui.widgets.canvas_view import CanvasView
from tui.widgets.prose import SHORT

_WALKING = ("up", "down", "left", "right", "home", "end", "pageup", "pagedown")
_LEVEL = "Go up to the parent, or down into a branch"
_FOLD = "Fold or unfold a branch, or show a rule in the tree"


class LabScreen(FigureScreen):
    BINDINGS = [
        Binding(
            "down", "walk('down')", "walk", key_display="↑↓", tooltip="The line above or below"
        ),
        Binding("up", "walk('up')"),
        Binding("right", "walk('right')", "level", key_display="←→", tooltip=_LEVEL),
        Binding("left", "walk('left')"),
        Binding("enter", "walk('enter')", "fold", tooltip=_FOLD),
        Binding("home", "walk('home')", key_display="Home End", tooltip="First and last line"),
        Binding("end", "walk('end')"),
        Binding(
            "pagedown", "walk('pagedown')", key_display="PgDn PgUp", tooltip="A page at a time"
        ),
        Binding("pageup", "walk('pageup')"),
        # A subclass's bindings replace its parent's for the same key, so these follow on.
        *(key for key in Binding.make_bindings(FigureScreen.BINDINGS) if key.key in _WALKING),
        Binding("i", "follow", "row", tooltip="Pick or type a row, and follow it"),
        Binding("y", "axes", "axes", tooltip="Choose the predictors on the axes"),
        Binding("n", "turn(1)", "next", tooltip="Next figure"),
        Binding("p", "turn(-1)", "previous", tooltip="Previous figure"),
        Binding("o", "options", "options", tooltip="How trees grow, and how many rows are used"),
        Binding("ctrl+s", "save", "save", tooltip="Save a report, figure or predictions"),
        Binding("tab", "menu", "menu", tooltip="List every figure, and what else can be done"),
    ]

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.bench, self.page = bench, bench.pages[0]
        self._row: int | None = 0
        """Which row of the table is being followed; None once it has been typed over."""

    def on_mount(self) -> None:
        self._open(self.page)

    @property
    def has_text(self) -> bool:
        return not self.page.is_walk

    def heading(self) -> tuple[str, Line]:
        pages = self.bench.pages
        place = Span(f"figure {pages.index(self.page) + 1} of {len(pages)}", Role.DIM)
        name = Pane(0, 0).shorten(self.bench.name, 24)
        return f"Lab › {name} › {self.page.title}", [place]

    def lines(self, pane: Pane) -> Sequence[Line]:
        cautions = self.figure.notes.get("cautions")
        simulated = self.figure.frame is not None and self.figure.frame.has_truth
        advice = self.page.advice + " These rows are simulated, so t shows the truth." * simulated
        parts = [[Span(advice)], self.bench.class_key(self.page)]
        parts.append([Span(cautions, Role.LIVE)] if cautions else [])
        # In a short pane, what must be known comes before the advice.
        parts, gap = (parts, [Line()]) if pane.height > SHORT else ([*parts[1:], parts[0]], [])
        return [line for part in parts if part for line in (*gap, *wrap(part, pane))][len(gap) :]

    def status(self) -> Line:
        note = self.bench.models.sample_note(self.page.method) if self.page.is_walk else ""
        return [Span(note, Role.LIVE)] if note else super().status()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        frame = self.figure.frame
        if action in ("axes", "options") and frame:  # A figure's own key comes first.
            key = {"axes": "y", "options": "o"}[action]
            if key in frame.actions or key in frame.scene.control_labels():
                return False
        return {
            "walk": self.page.is_walk,
            "follow": bool(frame and isinstance(frame.scene.figure, Walker)),
            "axes": self.page.has_axes and self.bench.models.data.p > 1,
            "save": not self.session.served,
        }.get(action, super().check_action(action, parameters))

    def on_canvas_view_clicked(self, click: CanvasView.Clicked) -> None:
        if click.action.startswith(CLICK):
            self._walk(partial(Walker.clicked, node=int(click.action.removeprefix(CLICK))))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if self.page.is_walk:
            self.action_walk("down")

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if self.page.is_walk:
            self.action_walk("up")

    def on_unmount(self) -> None:
        forget()

    def turn_to(self, page: Page) -> None:
        self._keep()
        self._open(page)

    def _keep(self) -> None:
        if self.figure.frame:
            self.bench.left[self.page] = self.figure.frame.scene

    def _open(self, page: Page) -> None:
        self.page, self.text.top, self.figure.with_working = page, 0, False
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

    def action_turn(self, by: int) -> None:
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

    def action_menu(self) -> None:
        actions = {"Options…": self.action_options}
        if self.bench.models.data.p > 1:
            actions = {"Choose the axes…": self.action_axes} | actions
        if not self.session.served:
            actions = {"Save a report, this figure or predictions…": self.action_save} | actions
        self.go(LabMenu(self.bench, self.page, self.turn_to, actions))

    def action_axes(self) -> None:
        features = self.bench.models.data.features
        self.go(AxesScreen(features, lambda axes: self._rebuild(lambda b: b.with_axes(axes))))

    def action_options(self) -> None:
        def change(**changes: object) -> None:
            self._rebuild(lambda bench: bench.with_models(**changes))

        self.go(OptionsScreen(self.bench.models, change))

    def action_save(self) -> None:
        self._keep()
        self.go(SaveScreen(self.bench, self.page))

    def action_walk(self, key: str) -> None:
        self._walk(lambda walker: walker.moved(key))

    def _walk(self, move: Callable[[Walker], Walker]) -> None:
        self.figure.change(lambda scene: Scene(move(cast(Walker, scene.figure))))

    def action_follow(self) -> None:
        assert self.figure.frame
        walker = cast(Walker, self.figure.frame.scene.figure)

        def follow(place: int | None, row: Row) -> None:
            self._row = place
            self._walk(lambda now: now.following(row))

        place = self._row if walker.row else 0
        self.go(RowScreen(self.bench.models.study, walker.outline, place, walker.row, follow))
