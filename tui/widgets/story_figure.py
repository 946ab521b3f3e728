"""The figure of a page, which follows the page's story and remembers the learner's moves."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

from tui.course import live
from tui.course.story import Reading, Story
from tui.draw.canvas import Pane
from tui.figures.core.scene import Scene, render
from tui.learner.unmarked import Move, staging
from tui.widgets.figure_view import LATER, SOON, Change, FigureView, Notes

T = TypeVar("T")


class StoryFigure(FigureView):
    def __init__(self) -> None:
        super().__init__()
        self.following: Story | None = None
        """The page with a figure that is likely to be opened next."""
        self._reading: Reading | None = None

    @property
    def consulting(self) -> bool:
        return any(change.then for change in self._queue)

    @property
    def moves(self) -> list[Move]:
        """Every move since the figure was opened, with those not yet drawn."""
        return [*self._made, *(change.move for change in self._queue if change.move)]

    def begin(self, reading: Reading | None) -> None:
        """Open a page's figure at a stop of its story, or show none."""
        self._reading, self.with_working = reading, False
        if reading and reading.story.page.figure:
            self.open(partial(_staged, reading), partial(_notes, reading), reading)
            self._made = [staging(reading, keep_sample=False)]
        else:
            self.open(None)

    def go_to(self, reading: Reading) -> None:
        """Show another stop of the same story, on the learner's sample."""
        if self.error or not self.is_open:
            self.begin(reading)
            return
        self._reading = reading
        self._opening, self._annotate = partial(_staged, reading), partial(_notes, reading)
        self.pause()
        self.take(reading, Change(partial(_staged, reading), staging(reading)))

    def reset(self) -> None:
        if reading := self._reading:
            self.change(lambda _: _staged(reading), staging(reading, keep_sample=False))

    def fill(self, index: int, markdown: str) -> str:
        """Some text of a stop, with its live numbers."""
        return self.notes.get(f"{index} {markdown}") or live.fill(markdown, None)

    def consult(self, ask: Callable[[Scene], T], done: Callable[[T], object]) -> None:
        """Ask something of the scene as it will be after the keys pressed so far."""
        answers: list[T] = []

        def asked(scene: Scene) -> Scene:
            answers.append(ask(scene.settled()))
            return scene

        self._queue.append(Change(asked, then=lambda: done(answers[-1])))
        self.redraw()

    def prepare(self, story: Story, pane: Pane, after: float) -> None:
        """Draw a page's first picture while the learner is still reading something else."""
        self.jobs.when_idle(lambda: render(_staged(Reading(story)), pane), after)

    def look_ahead(self, scene: Scene) -> None:
        reading = self._reading
        if reading and (ahead := reading.answered() if reading.asking else reading.onward()):
            self.draw_ahead(ahead, partial(_staged, ahead), SOON, partial(_notes, ahead))
        if self.following:
            first = Reading(self.following)
            self.draw_ahead(first, lambda _: _staged(first), LATER, partial(_notes, first))
        super().look_ahead(scene)


def _staged(reading: Reading, before: Scene | None = None) -> Scene:
    scene = reading.scene(before.figure.resamples if before else 0)
    assert scene
    return scene


def _notes(reading: Reading, shown: Scene) -> Notes:
    """The text that has been told, with its live numbers."""
    story, notes = reading.story, {}
    for index, stop in enumerate(reading.told):
        explain = stop.question.explain if stop.question else ""
        for text in stop.question.texts() if stop.question else [stop.text]:
            if not live.LIVE.search(text):
                continue
            if story.page.is_in_beats:
                filled = _filled(story, index, text, text == explain, shown.figure.resamples)
            else:
                filled = live.fill(text, shown)
            notes[f"{index} {text}"] = filled
    return notes


@lru_cache(maxsize=64)
def _filled(story: Story, index: int, text: str, explaining: bool, resamples: int) -> str:
    """A beat's numbers depend on the sample alone, so exploring need not work them out again."""
    sample = story.scene(index, resamples=resamples)
    return live.fill(text, story.quoted(index, sample, explaining=explaining))
