"""Pages as plain text, for a pipe, a printer or a screen reader."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.wording import counted
from tui.course import live
from tui.course.attempt import Attempt
from tui.course.lesson import Lesson, Page
from tui.course.prose import inline, layout
from tui.course.question import Question
from tui.course.story import FIGURE_ROOM, Story
from tui.course.timing import minutes
from tui.draw.canvas import Line, Pane, Span
from tui.draw.palette import plain
from tui.draw.text import paragraph, text_of, wrap
from tui.figures.core.scene import Scene, draw_picture, render, working_lines

_LETTERS = "abcdefgh"
_MOST_PICTURES = 4
Paragraphs = Iterator[list[str]]


@dataclass(frozen=True)
class Printer:
    """Each method gives paragraphs, to be printed with a blank line between."""

    pane: Pane
    step: int | None = None
    """Draw each figure once, at this step, and not as the story has it."""
    pictures: bool = True

    def opening(self, lesson: Lesson) -> Paragraphs:
        if lesson.question:
            yield self._prose(lesson.question)
        about = [lesson.summary, f"About {counted(minutes(lesson), 'minute')}."]
        about += [f"In the book: {lesson.section}."] * bool(lesson.section)
        yield self._prose(" ".join(about + ["This lesson is optional."] * lesson.optional))

    def heading(self, title: str, rule: str) -> list[str]:
        lines = self._text(paragraph(title, self.pane))
        return [*lines, rule * max(map(self.pane.measure, lines))]

    def pages(self, pages: Iterable[Page]) -> Paragraphs:
        for story, numbers in _numbered(pages):
            page, drawn = story.page, self._illustrated(story)
            yield self.heading(f"{page.title} [{page.id}]" + " (optional)" * page.optional, "-")
            for index, stop in enumerate(story.stops):
                scene = self._quoted(story, index)
                if stop.text:
                    yield self._prose(stop.text, scene)
                if index in drawn:
                    yield from self._figure(drawn[index])
                if stop.question:
                    yield self._question(numbers[index], stop.question, stop.line, scene)

    def answers(self, pages: Iterable[Page]) -> Paragraphs:
        yield self.heading("Answers and working", "-")
        for story, numbers in _numbered(pages):
            for index, number in numbers.items():
                yield self._answer(number, story, index)
            if drawn := self._illustrated(story):
                scene = drawn[max(drawn)].unveiled()
                title = paragraph(f"The working for '{story.page.title}':", self.pane)
                yield self._text(title + working_lines(scene.figure.working(scene.view), self.pane))

    def beat(self, page: Page, number: int) -> Paragraphs:
        """One beat, counting from 1, with its figure above it as on the screen."""
        story = Story(page)
        index, beats = story.beat(number), len(story.beats)
        yield self.heading(f"{page.title} [{page.id}], beat {number} of {beats}", "-")
        if (scene := story.scene(index)) and self.pictures:
            rows = FIGURE_ROOM.height + (self.pane.height - 24) // 2
            yield plain(render(scene, self.pane.sized(height=rows)).canvas)
        elif scene:
            yield from self._figure(scene)
        yield self._prose(story.stops[index].text, story.quoted(index, scene))

    def _illustrated(self, story: Story) -> dict[int, Scene]:
        """The pictures, by stop: the first, the last beat's, and those that questions are about.

        A beat that changes the figure's settings has one too, while the page has room.
        """
        stops = story.stops
        if not (opening := story.scene(0)):
            return {}
        if self.step is not None:
            return {0: opening.unveiled().at(self.step)}
        last = max(story.beats, default=0)
        wanted = {0, last}
        if story.page.is_in_beats:
            wanted |= {i for i, s in enumerate(stops) if s.question and s.question.needs_figure}
        scenes = [story.scene(index) or opening for index in range(len(stops))]
        for index in range(1, last):
            is_new = all(scenes[index].figure != scenes[other].figure for other in wanted)
            if is_new and len(wanted) < _MOST_PICTURES:
                wanted.add(index)
        drawn: dict[int, Scene] = {}
        for index in sorted(wanted):
            if not drawn or not _look_alike(scenes[index], drawn[max(drawn)]):
                drawn[index] = scenes[index]
        return drawn

    def _quoted(self, story: Story, index: int, *, explaining: bool = False) -> Scene | None:
        scene = story.scene(0)
        if scene and self.step is not None:
            scene = scene.at(self.step)
        return story.quoted(index, scene and scene.unveiled(), explaining=explaining)

    def _figure(self, scene: Scene) -> Paragraphs:
        figure, view, pane = scene.figure, scene.view, self.pane
        if self.pictures:
            yield plain(draw_picture(scene, pane.sized(height=pane.height - 3)))
        where = f"Step {view.step} of 0 to {figure.steps - 1}. " if figure.steps > 1 else ""
        lines = paragraph(where + figure.caption(view), pane)
        # The description may run ahead of the story, but without pictures it is all there is.
        if not self.pictures or self.step is not None:
            lines += paragraph(figure.describe(view), pane)
        yield self._text(lines)

    def _question(
        self, number: int, question: Question, seed: int, scene: Scene | None
    ) -> list[str]:
        attempt = Attempt(question, seed)
        ask = attempt.problem.ask if attempt.problem else question.ask
        label = " (predict before you read on)" * (question.kind == "predict")
        lines = self._prose(f"Question {number}{label}: {ask}", scene)
        for letter, option in zip(_LETTERS, attempt.options, strict=False):
            words = inline(live.fill(option.text, scene))
            lines += self._text(wrap(words, self.pane, [Span(f"  {letter}) ")]))
        return lines

    def _answer(self, number: int, story: Story, index: int) -> list[str]:
        stop, scene = story.stops[index], self._quoted(story, index)
        assert stop.question
        attempt = Attempt(stop.question, stop.line).shown(scene)
        answer = attempt.correct
        for letter, option in zip(_LETTERS, attempt.options, strict=False):
            if option.text == attempt.correct:
                # With `when`, an option's reply is for the times that it is wrong.
                reply = "" if option.when else option.reply
                answer = f"({letter}) {option.text.rstrip('.')}. {reply}"
        lines = self._prose(f"Answer {number}: {answer}", scene)
        if stop.question.goal and (found := story.scene(index, frozenset([stop.question.id]))):
            caption = found.figure.caption(found.view)
            lines = self._text(paragraph(f"Answer {number}: {caption}", self.pane))
        lines += self._prose(stop.question.explain, self._quoted(story, index, explaining=True))
        if attempt.problem:
            lines += self._text(working_lines(attempt.problem.working, self.pane))
        return lines

    def _prose(self, markdown: str, scene: Scene | None = None) -> list[str]:
        return self._text(layout(live.fill(markdown, scene), self.pane))

    def _text(self, lines: Iterable[Line]) -> list[str]:
        return list(map(self.pane.glyphs.spell, text_of(lines)))


def _numbered(pages: Iterable[Page]) -> Iterator[tuple[Story, dict[int, int]]]:
    """Each page's story, and its questions' numbers by stop. They run on from page to page."""
    asked = 0
    for story in map(Story, pages):
        at = [index for index, stop in enumerate(story.stops) if stop.question]
        yield story, {index: number for number, index in enumerate(at, asked + 1)}
        asked += len(at)


def _look_alike(one: Scene, other: Scene) -> bool:
    return one.unveiled() == other.unveiled() and one.view.veiled == other.view.veiled
