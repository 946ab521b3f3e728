"""A live figure. Keys only queue changes; one job applies them all and draws the result."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from textual.timer import Timer

from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.draw.text import paragraph, sheet
from tui.figures.core.scene import Frame, Scene, render
from tui.learner.unmarked import Move, moved
from tui.widgets.canvas_view import CanvasView
from tui.widgets.host import Changed, Said
from tui.widgets.jobs import Jobs
from tui.widgets.key_bar import Hint

T = TypeVar("T")
Notes = dict[str, str]
_WHOLE_PLAY = 12.0
"""Seconds that playing through every step should take, within the limits below."""
_PACE = (0.06, 0.9)


class _Change(NamedTuple):
    apply: Callable[[Scene], Scene]
    move: Move | None = None
    then: Callable[[], object] | None = None
    """Called on the loop, once the change has been drawn."""


class _Drawn(NamedTuple):
    frame: Frame
    notes: Notes
    working: list[str]


class FigureView(CanvasView):
    """Posts `Changed` with each new frame. Nothing of a figure is ever called on the loop."""

    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.frame: Frame | None = None
        self.notes: Notes = {}
        """What `annotate` made of the scene in `frame`."""
        self.working: list[str] = []
        """The arithmetic of `frame`, while `with_working` is set."""
        self.with_working = False
        self.following: Callable[[], Scene] | None = None
        """The figure that is likely to be opened next."""
        self.eager = False
        """Whether refits are cheap enough to prepare `r` and the controls in advance too."""
        self.error = ""
        self._opening: Callable[[], Scene] | None = None
        self._annotate: Callable[[Scene], Notes] = lambda _: {}
        self._queue: list[_Change] = []
        self._made: list[Move] = []
        self._ahead: dict[str, _Drawn] = {}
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
        return bool(self.frame and self.frame.scene.view.veiled and not self._queue)

    @property
    def has_cursor(self) -> bool:
        return bool(self.frame and self.frame.scene.view.cursor and not self.held)

    @property
    def consulting(self) -> bool:
        return any(change.then for change in self._queue)

    @property
    def moves(self) -> list[Move]:
        """Every move since the figure was opened or reset, with those not yet drawn."""
        moves = [*self._made, *(change.move for change in self._queue if change.move)]
        return moves[
            max((i + 1 for i, move in enumerate(moves) if move[0] == "reset"), default=0) :
        ]

    def open(
        self,
        opening: Callable[[], Scene] | None,
        annotate: Callable[[Scene], Notes] = lambda _: {},
    ) -> None:
        """Show another figure, or none. Both functions are called off the screen's loop."""
        self.stop()
        self._opening, self._annotate, self._made = opening, annotate, []
        self.frame, self.notes, self.error, self.working = None, {}, "", []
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
        self._queue.append(_Change(change, move))
        self.redraw()

    def move(self, *move: object) -> None:
        self.change(partial(moved, move=move), move)

    def consult(self, ask: Callable[[Scene], T], done: Callable[[T], object]) -> None:
        """Ask something of the scene as it will be after the keys pressed so far."""
        answers: list[T] = []

        def asked(scene: Scene) -> Scene:
            answers.append(ask(scene.settled()))
            return scene

        self._queue.append(_Change(asked, then=lambda: done(answers[-1])))
        self.redraw()

    def press(self, key: str) -> None:
        if not (opening := self._opening) or (self.error and key != "0"):
            return
        if self.held:
            self.post_message(Said("Make your prediction first, or press s to skip it."))
            return
        self.pause()
        plot = self.frame and self.frame.canvas.plot
        move = ("pressed", key, *(plot[2:] if plot else (40, 12)))
        if key in self._ahead and not self._stale:
            self._made.append(move)
            self._present(self._ahead[key])
            self.post_message(Changed())
        elif key == "0":
            self.error = ""
            self.change(lambda scene: opening().viewed(veiled=scene.view.veiled), ("reset",))
        else:
            self.move(*move)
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
        if not (frame := self.frame) or frame.scene.view.veiled:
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

    def clicked(self, x: int, y: int) -> None:
        plot = self.frame and not self.frame.scene.view.veiled and self.frame.canvas.plot
        if plot and plot.holds(x, y) and not self.canvas.action_at(x, y):
            across, down = (x - plot.x + 0.5) / plot.width, (y - plot.y + 0.5) / plot.height
            self.move("pointed", across, 1 - down)
        else:
            super().clicked(x, y)

    def on_resize(self) -> None:
        if not self.frame or self.frame.canvas.pane != self.pane:
            self.redraw()

    def on_changed(self) -> None:
        # The last page's picture stays for a moment, which spares a flash and many bytes.
        if not self.frame and (self.error or self.jobs.slow):
            pane = self.pane
            self.show(sheet(paragraph(self.error, pane, Role.BAD), pane))
        elif not self.is_open:
            self.show(Canvas(Pane(0, 0)))

    def on_unmount(self) -> None:
        self.jobs.cancel()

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

    def _job(self, changes: list[Callable[[Scene], Scene]]) -> Callable[[], _Drawn]:
        """What to run off the loop. It holds all that it needs, as things stand now."""
        last, opening, annotate = self.frame, self._opening, self._annotate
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
        """Show a frame and, while the learner looks, draw what the next key may ask for."""
        self.frame, self.notes, self.working = drawn
        self.show(self.frame.canvas)
        self.jobs.cancel()
        self._ahead = {}
        ahead, scene, pane = self._ahead, self.frame.scene, self.pane

        def draw_ahead(key: str, after: float) -> None:
            job = self._job([lambda scene: scene.pressed(key)])
            self.jobs.when_idle(lambda: ahead.update({key: job()}), after)

        if not scene.view.cursor:
            draw_ahead("right", 0.02)
            draw_ahead("left", 0.025)
        if following := self.following:
            self.jobs.when_idle(lambda: render(following(), pane), 0.15)
        if self.eager and not scene.view.veiled:
            for key in ("r", *scene.control_labels()):
                draw_ahead(key, 0.2)

    def _advance(self) -> None:
        if self.frame and not self._queue:
            if (step := self.frame.scene.view.step + 1) < self.frame.steps:
                self.move("at", step)
            else:
                self.pause()
