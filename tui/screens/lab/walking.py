"""The keys and clicks of the page that walks a tree."""

from collections.abc import Callable
from functools import partial
from typing import cast

from textual import events
from textual.binding import Binding

from tui.figures.core.scene import Scene
from tui.lab.bench import Bench
from tui.lab.outline import Row
from tui.lab.pages import WALK, Page
from tui.lab.walker import Walker
from tui.lab.walker_pictures import CLICK
from tui.screens.figure import FigureScreen
from tui.screens.lab.row import RowScreen
from tui.widgets.canvas_view import CanvasView

_WALKING = ("up", "down", "left", "right", "home", "end", "pageup", "pagedown")
_LEVEL = "Go up to the parent, or down into a branch"
FOLD = Binding(
    "enter", "walk('enter')", "fold", tooltip="Fold or unfold a branch, or show a rule in the tree"
)


class WalkingScreen(FigureScreen):
    BINDINGS = [
        Binding(
            "down", "walk('down')", "walk", key_display="↑↓", tooltip="The line above or below"
        ),
        Binding("up", "walk('up')"),
        Binding("right", "walk('right')", "level", key_display="←→", tooltip=_LEVEL),
        Binding("left", "walk('left')"),
        Binding("home", "walk('home')", key_display="Home End", tooltip="First and last line"),
        Binding("end", "walk('end')"),
        Binding(
            "pagedown", "walk('pagedown')", key_display="PgDn PgUp", tooltip="A page at a time"
        ),
        Binding("pageup", "walk('pageup')"),
        # A subclass's bindings replace its parent's for the same key, so these follow on.
        *(key for key in Binding.make_bindings(FigureScreen.BINDINGS) if key.key in _WALKING),
        # Several pages are lists, which invite these.
        Binding("down", "figure('right')"),
        Binding("up", "figure('left')"),
        Binding("i", "follow", "row", tooltip="Pick or type a row, and follow it"),
    ]

    def __init__(self, bench: Bench, page: Page) -> None:
        super().__init__()
        self.bench, self.page = bench, page
        self._row: int | None = 0
        """Which row of the table is being followed; None once it has been typed over."""

    @property
    def has_text(self) -> bool:
        return self.page is not WALK

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "follow":
            return bool(self.figure.frame and self.page is WALK)
        return self.page is WALK if action == "walk" else super().check_action(action, parameters)

    def on_canvas_view_clicked(self, click: CanvasView.Clicked) -> None:
        if click.action.startswith(CLICK):
            self._walk(partial(Walker.clicked, node=int(click.action.removeprefix(CLICK))))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if self.page is WALK:
            self.action_walk("down")

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if self.page is WALK:
            self.action_walk("up")

    def action_walk(self, key: str) -> None:
        self._walk(lambda walker: walker.moved(key))

    def _walk(self, move: Callable[[Walker], Walker]) -> None:
        self.figure.change(lambda scene: Scene(move(cast(Walker, scene.figure))))

    def action_follow(self) -> None:
        assert self.figure.frame
        walker, study = cast(Walker, self.figure.frame.scene.figure), self.bench.models.study

        def follow(place: int | None, row: Row) -> None:
            self._row = place
            self._walk(lambda now: now.following(row))

        place = self._row if walker.row and (self._row or 0) < study.rows.data.n else 0
        self.go(RowScreen(study, walker.outline, place, walker.row, follow))
