"""The story of a page: its beats and questions in order, and the scene that goes with each.

Settings carry on. A stop's scene is the figure block's, changed by each marker so far and by the
`then` of each question passed. Only `point` and `veiled` end with their stop.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from engine.errors import InputError
from engine.wording import counted
from tui.course import expressions
from tui.course.blocks import Block, Fault, located
from tui.course.lesson import Page, Passage
from tui.course.question import Question, parse_question
from tui.course.staging import opening_scene
from tui.draw.canvas import Pane
from tui.figures.core.scene import Scene

FIGURE_ROOM, TEXT_ROOM = Pane(78, 15), Pane(78, 6)
"""What the figure with its caption, and one beat or question under it, have at 80x24."""


@dataclass(frozen=True)
class Stop:
    """A beat, which has `text`, or a question."""

    line: int
    """The line of the file before its first."""
    marker: Passage | None = None
    text: str = ""
    question: Question | None = None

    @property
    def predicts(self) -> bool:
        return self.question is not None and self.question.kind == "predict"


@dataclass(frozen=True)
class Story:
    """Finding a scene may fit a model, so do that off the screen's loop."""

    page: Page

    @cached_property
    def stops(self) -> tuple[Stop, ...]:
        return tuple(self._stops()) or (Stop(self.page.line),)

    @property
    def beats(self) -> list[int]:
        """Which of the stops are beats."""
        return [index for index, stop in enumerate(self.stops) if not stop.question]

    def beat(self, number: int) -> int:
        """The stop of a beat, counting beats from 1."""
        if not 1 <= number <= len(self.beats):
            has = counted(len(self.beats), "beat")
            raise InputError(f"The page '{self.page.id}' has {has}, counting from 1.")
        return self.beats[number - 1]

    def _stops(self) -> Iterator[Stop]:
        cue = None  # A marker with no words sets the scene for the question after it.
        for part in self.page.parts:
            if isinstance(part, Block):
                yield Stop(part.line, cue, question=parse_question(part))
            elif part.text.strip():
                yield Stop(part.line, part, part.text)
            cue = part if isinstance(part, Passage) and not part.text.strip() else None

    def scene(
        self, index: int, settled: frozenset[str] = frozenset(), resamples: int = 0
    ) -> Scene | None:
        """The scene at a stop, once the questions with these ids are settled."""
        if not self.page.figure:
            return None
        scene = opening_scene(self.page.figure)
        if resamples:
            scene = scene.refitted(resamples=resamples).settled()
        for at, stop in enumerate(self.stops[: index + 1]):
            scene = scene.viewed(point="", veiled=False)
            if stop.marker or not stop.question:
                scene = scene.viewed(veiled=self._leads_to_prediction(at, settled))
            if stop.marker:
                scene = self._changed(scene, stop.marker.settings, stop.marker.line)
            if stop.question and (at < index or stop.question.id in settled):
                scene = self._changed(scene.viewed(point=""), stop.question.then, stop.line)
        stop = self.stops[index]
        if stop.question:
            return scene.viewed(veiled=stop.predicts and stop.question.id not in settled)
        return scene.viewed(roaming=scene.view.veiled and self.page.is_in_beats)

    def quoted(self, index: int, shown: Scene | None, *, explaining: bool = False) -> Scene | None:
        """The scene that a stop's live numbers are true of, while the learner has `shown`.

        It marks a question too, except a `find`, which is marked on `shown`. With `explaining`, it
        is the scene for a question's `explain`. A page with no marker follows the learner's keys.
        """
        if shown is None or not self.page.is_in_beats:
            return shown
        question = self.stops[index].question
        settled = frozenset([question.id] if question and explaining else [])
        scene = self.scene(index, settled, shown.figure.resamples)
        return scene and scene.unveiled()

    def _leads_to_prediction(self, index: int, settled: frozenset[str]) -> bool:
        """Whether the page's first question is a prediction that is still to come."""
        for at, stop in enumerate(self.stops):
            if stop.question:
                return at > index and stop.predicts and stop.question.id not in settled
        return False

    def _changed(self, scene: Scene, settings: str, line: int) -> Scene:
        with located(partial(Fault, self.page.path, line)):
            return scene.changed(expressions.changes(settings)) if settings else scene


@dataclass(frozen=True)
class Reading:
    """Where a learner is in a story, and what Enter and Backspace do there."""

    story: Story
    at: int = 0
    settled: frozenset[str] = frozenset()
    """The ids of the questions that have been answered or skipped."""

    @property
    def stop(self) -> Stop:
        return self.story.stops[self.at]

    @property
    def told(self) -> tuple[Stop, ...]:
        """The stops so far, ending with this one. Nothing later may be shown."""
        return self.story.stops[: self.at + 1]

    @property
    def asking(self) -> Question | None:
        """The open question. While there is one, Enter answers it."""
        question = self.stop.question
        return question if question and question.id not in self.settled else None

    def scene(self, resamples: int = 0) -> Scene | None:
        """The story's own scene. Of the learner's exploring, only their sample is kept."""
        return self.story.scene(self.at, self.settled, resamples)

    def answered(self) -> Reading:
        asked = self.asking
        return replace(self, settled=self.settled | {asked.id}) if asked else self

    def onward(self) -> Reading | None:
        """After Enter. It never passes an open question; None turns the page."""
        if self.asking:
            return self
        return replace(self, at=self.at + 1) if self.at + 1 < len(self.story.stops) else None

    def back(self) -> Reading | None:
        """After Backspace; None turns the page back."""
        return replace(self, at=self.at - 1) if self.at else None
