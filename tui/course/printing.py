"""A page as plain text, for a pipe, a printer or a screen reader."""

from collections.abc import Iterable, Iterator

from tui.course import live
from tui.course.attempt import Attempt
from tui.course.lesson import Page
from tui.course.prose import inline, layout
from tui.course.question import Question, questions_of
from tui.course.staging import opening_scene
from tui.draw.canvas import Line, Pane, Span
from tui.draw.palette import plain
from tui.draw.text import paragraph, wrap
from tui.figures.core.scene import Scene, draw_picture, working_lines


def print_page(
    page: Page, pane: Pane, step: int | None = None, *, pictures: bool = True, answers: bool = False
) -> Iterator[str]:
    scene = opening_scene(page.figure) if page.figure else None
    if scene and step is not None:
        scene = scene.at(step)
    yield from _text(paragraph(f"{page.title} [{page.id}]", pane), pane)
    yield ""
    yield from _text(layout(live.fill(page.text, scene), pane), pane)
    if scene:
        yield ""
        if pictures:
            yield from plain(draw_picture(scene, pane.sized(height=pane.height - 3)))
            yield ""
        figure, view = scene.figure, scene.view
        where = f"Step {view.step} of 0 to {figure.steps - 1}. " if figure.steps > 1 else ""
        yield from _text(paragraph(where + figure.caption(view), pane), pane)
        yield from _text(paragraph(figure.describe(view), pane), pane)
        if answers:
            yield ""
            yield from _text(working_lines(figure.working(view), pane), pane)
    for number, question in enumerate(questions_of(page)):
        yield ""
        yield from _text(_question(question, page.line + number, scene, pane, answers), pane)


def _question(
    question: Question, seed: int, scene: Scene | None, pane: Pane, answers: bool
) -> list[Line]:
    attempt = Attempt(question, seed)
    ask = attempt.problem.ask if attempt.problem else live.fill(question.ask, scene)
    lines = list(layout(f"Question: {ask}", pane))
    for letter, option in zip("abcdefgh", attempt.options, strict=False):
        lines += wrap(inline(live.fill(option.text, scene)), pane, [Span(f"  {letter}) ")])
    if answers:
        correct = attempt.shown(scene).correct or f"`{question.then}`"
        lines += layout(live.fill(f"Answer: {correct}\n\n{question.explain}", scene), pane)
        lines += working_lines(attempt.problem.working, pane) if attempt.problem else []
    return lines


def _text(lines: Iterable[Line], pane: Pane) -> Iterator[str]:
    return (pane.glyphs.spell("".join(span.text for span in line)).rstrip() for line in lines)
