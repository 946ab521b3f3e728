"""A live figure. Keys only queue changes; one job applies them all and draws the result."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from textual.timer import Timer

from tui.draw.roles import Role
from tui.draw.text import paragraph, sheet
from tui.figures.core.scene import Frame, Scene, render
from tui.learner.unmarked import Move, moved
from tui.widgets.canvas_view import CanvasView
from tui.widgets.host import Changed, Said
from tui.widgets.jobs import Jobs
from tui.widgets.key_bar import Hint

Notes = dict[str, str]
Annotate = Callable[[Scene], Notes]
_WHOLE_PLAY = 12.0
"""Seconds that playing through every step should take, within the limits below."""
_PACE = (0.06, 0.9)
SOON, LATER = 0.02, 0.15
"""Seconds before drawing ahead. What may need a fit waits, so that a held key never starts one."""


class Change(NamedTuple):
    apply: Callable[[Scene], Scene]
    move: Move | None = None
    then: Callable[[], object] | None = None
    """Called on the loop, once the change has been drawn."""


class _Drawn(NamedTuple):
    frame: Frame
    notes: Notes
    working: list[str]


class FigureView(CanvasView):
    """Posts `Changed` with each new frame, for `update` to show. Figures run off the loop."""

    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.frame: Frame | None = None
        self.notes: Notes = {}
        """What `annotate` made of the scene in `frame`."""
        self.working: list[str] = []
        """The arithmetic of `frame`, while `with_working` is set."""
        self.with_working = False
        self.eager = False
        """Whether refits are cheap enough to prepare `r` and the controls in advance too."""
        self.error = ""
        self._opening: Callable[[], Scene] | None = None
        self._annotate: Annotate = lambda _: {}
        self._queue: list[Change] = []
        self._made: list[Move] = []
        self._ahead: dict[Hashable, _Drawn] = {}
        self._stale = False
        self._player: Timer | None = None

    @property
    def is_open(self) -> bool:
        return self._opening is not None

    @property
    def is_playing(self) -> bool:
        return self._player is not None

    @property
    def held(self) -> bool:
        """Whether the figure is waiting for a prediction."""
        return bool(self.frame and self.frame.scene.view.held and not self._queue)

    @property
    def veiled(self) -> bool:
        """Whether it hides its numbers. A change that is on its way may be the unveiling."""
        return bool(self.frame and self.frame.scene.view.veiled and not self._queue)

    @property
    def has_cursor(self) -> bool:
        return bool(self.frame and self.frame.scene.view.cursor and not self.held)

    def open(
        self,
        opening: Callable[[], Scene] | None,
        annotate: Annotate = lambda _: {},
        name: Hashable = None,
    ) -> None:
        """Show another figure, or none: at once, if it has been drawn ahead under this name.

        Both functions are called off the screen's loop.
        """
        drawn = self._ahead.get(name)
        self.stop()
        self._opening, self._annotate, self._made = opening, annotate, []
        self.frame, self.notes, self.error, self.working = None, {}, "", []
        if drawn and drawn.frame.canvas.pane == self.pane:
            self._present(drawn)
        else:
            self.redraw()

    def stop(self) -> None:
        """Give up whatever is being worked out, and keep the last picture."""
        self.jobs.cancel()
        self.pause()
        self._ahead, self._queue, self._stale = {}, [], False
        if not self.frame:
            self.error = "Stopped. Press 0 to start again."
        self.post_message(Changed())

    def redraw(self) -> None:
        self._stale = True
        self.call_later(self._catch_up)

    def change(self, change: Callable[[Scene], Scene], move: Move | None = None) -> None:
        """Prefer `move` where there are questions: a saved answer is marked by replaying those."""
        self._queue.append(Change(change, move))
        self.redraw()

    def move(self, *move: object) -> None:
        self.change(partial(moved, move=move), move)

    def take(self, name: Hashable, change: Change) -> None:
        """Make a change, at once if its frame has been drawn ahead under this name."""
        if name in self._ahead and not self._stale:
            self._made += [change.move] if change.move else []
            self._present(self._ahead[name])
            self.post_message(Changed())
        else:
            self.change(change.apply, change.move)

    def reset(self) -> None:
        if opening := self._opening:
            self.change(lambda _: opening())

    def press(self, key: str) -> None:
        if not self.is_open or (self.error and key != "0"):
            return
        if self.held:
            self.post_message(Said("The figure is held until you have made your prediction."))
            return
        self.pause()
        plot = self.frame and self.frame.canvas.plot
        move = ("pressed", key, *(plot[2:] if plot else (40, 12)))
        if key == "0":
            self.error = ""
            self.reset()
        else:
            self.take(key, Change(partial(moved, move=move), move))
        if self.jobs.slow and len(key) == 1 and self.frame:
            self.jobs.cancel()  # The figure that it was fitting is no longer wanted.

    def play(self) -> None:
        if self.frame:
            step = self.frame.scene.view.step + 1
            self.move("at", step if step < self.frame.steps else 0)
            pace = max(_PACE[0], min(_WHOLE_PLAY / self.frame.steps, _PACE[1]))
            self._player = self.set_interval(pace, self._advance)

    def pause(self) -> None:
        if self._player:
            self._player.stop()
            self._player = None
            self.post_message(Changed())

    def own_keys(self) -> list[Hint]:
        """The keys whose labels belong to this figure."""
        if not (frame := self.frame) or frame.scene.view.held:
            return [Hint("0", "0", "try again")] if self.is_open and self.error else []
        scene, keys = frame.scene, []
        if scene.view.cursor:
            keys.append(Hint("right", "arrows", "move", "Move the crosshair", 0))
        elif frame.steps > 1:
            keys.append(Hint("right", "←→", scene.figure.STEP, "Step back and forward", 0))
        keys += [Hint(key, key, label) for key, label in frame.actions.items()]
        for key, (_, label) in scene.control_labels().items():
            keys.append(Hint(key, key, label, f"Change {label} ({key.upper()} goes back)"))
        if frame.resample:
            keys.append(Hint("r", "r", frame.resample, f"Draw afresh: {frame.resample}", 4))
        return keys

    def update(self) -> None:
        """The last page's picture stays for a moment, which spares a flash and many bytes."""
        if self.frame:
            self.show(self.frame.canvas)
        elif self.error or self.jobs.slow or not self.is_open:
            self.show(sheet(paragraph(self.error, self.pane, Role.BAD), self.pane))

    def clicked(self, x: int, y: int) -> None:
        plot = self.frame and not self.frame.scene.view.held and self.frame.canvas.plot
        if plot and plot.holds(x, y) and not self.canvas.action_at(x, y):
            across, down = (x - plot.x + 0.5) / plot.width, (y - plot.y + 0.5) / plot.height
            self.move("pointed", across, 1 - down)
        else:
            super().clicked(x, y)

    def on_resize(self) -> None:
        if self._stale or not self.frame or self.frame.canvas.pane != self.pane:
            self.redraw()

    def _catch_up(self) -> None:
        if not (self._stale and self.is_open and all(self.size)) or self.jobs.busy or self.error:
            return
        self._stale, self._ahead = False, {}
        changes = list(self._queue)

        def done(drawn: _Drawn) -> None:
            del self._queue[: len(changes)]
            self._made += [change.move for change in changes if change.move]
            self._present(drawn)
            for change in changes:
                if change.then:
                    change.then()
            self._stale |= drawn.frame.canvas.pane != self.pane
            self._catch_up()

        def failed(message: str) -> None:
            self.stop()
            if self.frame:
                self.post_message(Said(message))
            else:
                self.error = message

        self.jobs.run(self._job([change.apply for change in changes]), done, failed)

    def _job(
        self, changes: list[Callable[[Scene], Scene]], annotate: Annotate | None = None
    ) -> Callable[[], _Drawn]:
        """What to run off the loop. It holds all that it needs, as things stand now."""
        last, opening, annotate = self.frame, self._opening, annotate or self._annotate
        pane, with_working = self.pane, self.with_working
        assert opening

        def job() -> _Drawn:
            scene = last.scene if last else opening()
            for change in changes:
                scene = change(scene)
            frame = render(scene, pane)
            figure, view = frame.scene.figure, frame.scene.view
            working = figure.working(view) if with_working and not view.veiled else []
            return _Drawn(frame, annotate(frame.scene), working)

        return job

    def _present(self, drawn: _Drawn) -> None:
        """Take a frame and, while the learner looks, draw what the next key may ask for."""
        self.frame, self.notes, self.working = drawn
        self.jobs.cancel()
        self._ahead = {}
        self.look_ahead(self.frame.scene)

    def look_ahead(self, scene: Scene) -> None:
        if scene.view.held:
            return
        for key in () if scene.view.cursor else ("right", "left"):
            self.draw_ahead(key, partial(Scene.pressed, key=key), SOON)
        for key in ("r", *scene.control_labels()) if self.eager else ():
            self.draw_ahead(key, partial(Scene.pressed, key=key), LATER)

    def draw_ahead(
        self,
        name: Hashable,
        change: Callable[[Scene], Scene],
        after: float,
        annotate: Annotate | None = None,
    ) -> None:
        ahead, job = self._ahead, self._job([change], annotate)
        self.jobs.when_idle(lambda: ahead.update({name: job()}), after)

    def _advance(self) -> None:
        if self.frame and not self._queue:
            if (step := self.frame.scene.view.step + 1) < self.frame.steps:
                self.move("at", step)
            else:
                self.pause()
