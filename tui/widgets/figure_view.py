"""A live figure. Keys only queue changes; one job applies them all and draws the result."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from tui.draw.canvas import Canvas, Line, Pane
from tui.draw.roles import Role
from tui.draw.text import paragraph, sheet
from tui.figures.core.scene import Frame, Scene, render, working_lines
from tui.widgets.keys import Key
from tui.widgets.worker import Worker

T = TypeVar("T")
Change = Callable[[Scene], Scene]
_Queued = Callable[[Scene, list[Callable[[], None]]], Scene]
Notes = dict[str, str]
_WHOLE_PLAY = 12.0
"""Seconds that playing through every step should take, within the limits below."""
_PACE = (0.06, 0.9)


@dataclass
class _Drawn:
    frame: Frame
    notes: Notes
    working: list[str]
    callbacks: list[Callable[[], None]] = field(default_factory=list)


def _pressed(key: str, scene: Scene, _: object) -> Scene:
    return scene.pressed(key)


def _keep(ready: dict[str, _Drawn], key: str, job: Callable[[], _Drawn]) -> None:
    ready[key] = job()


class FigureView:
    def __init__(self, changed: Callable[[], None], say: Callable[[str], None]) -> None:
        self.worker = Worker(changed)
        self.frame: Frame | None = None
        self.notes: Notes = {}
        """What `annotate` made of the scene in `frame`."""
        self.following: Callable[[], Scene] | None = None
        """The figure that is likely to be opened next."""
        self.eager = False
        """Whether refits are cheap enough to prepare `r` and the controls in advance too."""
        self.error = ""
        self.shows_working = False
        self._say = say
        self._opening: Callable[[], Scene] | None = None
        self._annotate: Callable[[Scene], Notes] = lambda _: {}
        self._changes: list[_Queued] = []
        self._ready: dict[str, _Drawn] = {}
        self._working: list[str] = []
        self._pane: Pane | None = None
        self._stale = False
        self.consulting = False
        self._playing: asyncio.TimerHandle | None = None

    @property
    def is_open(self) -> bool:
        return self._opening is not None

    @property
    def held(self) -> bool:
        """Whether the figure is waiting for a prediction."""
        return bool(self.frame and self.frame.scene.view.veiled and not self._changes)

    def open(
        self,
        opening: Callable[[], Scene] | None,
        annotate: Callable[[Scene], Notes] = lambda _: {},
    ) -> None:
        """Show another figure, or none. Both functions are called off the screen's loop."""
        self.stop()
        self._opening, self._annotate = opening, annotate
        self.frame, self.notes, self.error, self._working = None, {}, "", []
        self._stale = True

    def stop(self) -> None:
        """Give up whatever is being worked out, and keep the last picture."""
        self.worker.cancel()
        self.pause()
        self._ready = {}
        self._changes, self._stale, self.consulting = [], False, False
        if not self.frame:
            self.error = "Stopped. Press 0 to start again."

    def change(self, change: Change) -> None:
        self._changes.append(lambda scene, _: change(scene))
        self._stale = True

    def consult(self, ask: Callable[[Scene], T], done: Callable[[T], None]) -> None:
        """Ask something of the scene as it will be after the keys pressed so far."""

        def asked(scene: Scene, callbacks: list[Callable[[], None]]) -> Scene:
            callbacks.append(partial(done, ask(scene.settled())))
            return scene

        self._changes.append(asked)
        self._stale = self.consulting = True

    def press(self, key: str) -> None:
        if not self._opening or (self.error and key != "0"):
            return
        if self.held:
            self._say("Make your prediction first, or press s to skip it.")
            return
        self.pause()
        if key in self._ready and self._pane and not self._stale:
            self._show(self._ready[key], self._pane)
        elif key == "0":
            opening, self.error = self._opening, ""
            self.change(lambda scene: opening().viewed(veiled=scene.view.veiled))
        else:
            plot = self.frame and self.frame.canvas.plot
            self.change(lambda scene: scene.pressed(key, plot[2:] if plot else (40, 12)))
        if self.worker.slow and len(key) == 1 and self.frame:
            self.worker.cancel()  # The figure that it was fitting is no longer wanted.

    def point(self, x: int, y: int) -> None:
        """Move the crosshair to a cell of the figure's canvas."""
        plot = self.frame and not self.frame.scene.view.veiled and self.frame.canvas.plot
        if plot and plot.holds(x, y):
            across, down = (x - plot.x + 0.5) / plot.width, (y - plot.y + 0.5) / plot.height
            self.change(lambda scene: scene.pointed(across, 1 - down))

    def pause(self) -> None:
        if self._playing:
            self._playing.cancel()
            self._playing = None

    def keys(self) -> list[Key]:
        if not self.frame:
            return [Key("0", "try again", self.press)] if self._opening and self.error else []
        frame, press = self.frame, self.press
        scene, view = frame.scene, frame.scene.view
        if view.veiled:
            return []
        keys = []
        if view.cursor:
            keys.append(Key("left right up down", "move", press, "Move the crosshair", 0))
        elif frame.steps > 1:
            keys.append(Key("left right", scene.figure.STEP, press, "Step back and forward", 0))
        if frame.has_crosshair:
            label, rank = ("crosshair off", 1) if view.cursor else ("crosshair", 6)
            keys.append(Key("x", label, press, "Turn the crosshair on or off", rank))
        keys += [Key(key, label, press, rank=3) for key, label in frame.actions.items()]
        for key, (_, label) in scene.control_labels().items():
            keys.append(Key(key, label, press, f"Change {label} ({key.upper()} goes back)", 3))
        if frame.resample:
            keys.append(Key("r", frame.resample, press, f"Draw afresh: {frame.resample}", 4))
        if frame.has_truth:
            keys.append(Key("t", "truth", press, "Show or hide the truth", 4))
        if frame.steps > 1:
            label = "pause" if self._playing else "play"
            keys.append(Key("space", label, self._play, "Play or pause", 1 if self._playing else 7))
            keys.append(Key("home end", "", press, "First and last step", 9))
        label = "hide working" if self.shows_working else "working"
        working = Key("w", label, self.toggle_working, "Show the arithmetic behind the numbers")
        reset = Key("0", "reset", press, "Put the figure back as it was", 8)
        return [*keys, working._replace(rank=1 if self.shows_working else 5), reset]

    def working(self, pane: Pane) -> list[Line]:
        return working_lines(self._working, pane)

    def draw(self, pane: Pane) -> Canvas:
        """The latest picture. If it is out of date, a job starts on the next one."""
        self.catch_up(pane)
        if self.frame:
            return self.frame.canvas
        return sheet(paragraph(self.error, pane, Role.BAD), pane)

    def catch_up(self, pane: Pane | None = None) -> None:
        """Start on the next picture if one is due; by default, at the size of the last."""
        pane = pane or (self._pane if self.frame else None)
        if pane and (self._stale or pane != self._pane) and not self.worker.busy and not self.error:
            self._start(pane)

    def _job(self, changes: list[_Queued], pane: Pane) -> Callable[[], _Drawn]:
        """What to run off the loop. It holds all that it needs, as things stand now."""
        last, opening, annotate = self.frame, self._opening, self._annotate
        with_working = self.shows_working
        assert opening

        def job() -> _Drawn:
            scene = last.scene if last else opening()
            callbacks: list[Callable[[], None]] = []
            for change in changes:
                scene = change(scene, callbacks)
            frame = render(scene, pane)
            figure, view = frame.scene.figure, frame.scene.view
            working = figure.working(view) if with_working and not view.veiled else []
            return _Drawn(frame, annotate(frame.scene), working, callbacks)

        return job

    def _show(self, drawn: _Drawn, pane: Pane) -> None:
        self.frame, self.notes, self._working = drawn.frame, drawn.notes, drawn.working
        for callback in drawn.callbacks:
            self.consulting = False
            callback()
        # While the learner looks, draw what the next key is likely to ask for.
        self.worker.cancel()
        ready: dict[str, _Drawn] = {}
        self._ready = ready
        for key in () if drawn.frame.scene.view.cursor else ("right", "left"):
            job = self._job([partial(_pressed, key)], pane)
            self.worker.when_idle(partial(_keep, ready, key, job), 0.01)
        if following := self.following:
            self.worker.when_idle(lambda: render(following(), pane), 0.1)
        if self.eager and not drawn.frame.scene.view.veiled:
            for key in ("r", *drawn.frame.scene.control_labels()):
                job = self._job([partial(_pressed, key)], pane)
                self.worker.when_idle(partial(_keep, ready, key, job), 0.15)

    def _start(self, pane: Pane) -> None:
        if not self._opening:
            return
        self._pane, self._stale, self._ready = pane, False, {}
        changes = list(self._changes)

        def done(drawn: _Drawn) -> None:
            del self._changes[: len(changes)]
            self._show(drawn, pane)

        def failed(message: str) -> None:
            self.stop()
            if self.frame:
                self._say(message)
            else:
                self.error = message

        self.worker.run(self._job(changes, pane), done, failed)

    def toggle_working(self, _: str) -> None:
        self.shows_working, self._stale = not self.shows_working, True

    def _play(self, _: str) -> None:
        if self._playing:
            self.pause()
        else:
            self.change(lambda s: s.at(s.view.step + 1 if s.view.step + 1 < s.figure.steps else 0))
            self._wait()

    def _wait(self) -> None:
        steps = self.frame.steps if self.frame else 1
        pace = max(_PACE[0], min(_WHOLE_PLAY / steps, _PACE[1]))
        self._playing = asyncio.get_running_loop().call_later(pace, self._advance)

    def _advance(self) -> None:
        self._wait()
        if self.worker.busy or self._changes or not self.frame:
            return
        if self.frame.scene.view.step + 1 < self.frame.steps:
            self.change(lambda scene: scene.at(scene.view.step + 1))
        else:
            self.pause()
        self.worker.changed()
