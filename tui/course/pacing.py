"""Whether each stop of a story works as it is seen at 80x24: its room, its pointer, its keys."""

import re
from collections.abc import Iterator

from tui.course import live
from tui.course.blocks import Advice, Fault
from tui.course.prose import inline, layout
from tui.course.question import Question
from tui.course.story import FIGURE_ROOM, TEXT_ROOM, Story
from tui.draw.canvas import Span
from tui.draw.text import wrap
from tui.figures.core import pointing
from tui.figures.core.scene import Scene, caption_rows, draw_picture

_LABEL, _MARK, _VERDICT = "In the figure: ", "> ○ ", "✓ Right. "
"""The most that the screen puts before a question, an option and a reply."""
_KEY = re.compile(r"`([^`]+)`")
_FIGURE_KEYS = ("→", "←", "Home", "End", "Space", "r", "t", "x", "w")


def check_pacing(story: Story) -> Iterator[Fault]:
    page = story.page
    # A page with no marker scrolls, so its length is no mistake.
    report = Fault if page.is_in_beats else Advice
    for index, stop in enumerate(story.stops):
        scene, question = story.scene(index), stop.question
        if question:
            problems = list(_question_overflows(question))
            asked = [question.ask, question.hint, *(option.text for option in question.options)]
            problems += _blocked_keys(" ".join(asked), scene)
        else:
            advice = "Shorten it, or start another with <!-- beat -->."
            problems = [*_overflow("This beat", _rows(stop.text), advice)]
            problems += _blocked_keys(stop.text, scene)
        line = stop.marker.line if stop.marker and not question else stop.line
        yield from (report(page.path, line, problem) for problem in problems)
        line = stop.marker.line if stop.marker else stop.line
        yield from (Fault(page.path, line, problem) for problem in _unlit(scene))
        if question and question.then:
            shown = story.scene(index, frozenset([question.id]))
            if shown and scene and shown.view.point != scene.view.point:
                yield from (Fault(page.path, stop.line, problem) for problem in _unlit(shown))


def _rows(markdown: str, before: str = "") -> int:
    text = live.fill(markdown, None)
    if not before:
        return len(layout(text, TEXT_ROOM))
    first, _, rest = text.partition("\n\n")
    return len(wrap([Span(before), *inline(first)], TEXT_ROOM)) + len(layout(rest, TEXT_ROOM))


def _overflow(what: str, rows: int, advice: str) -> Iterator[str]:
    if rows > TEXT_ROOM.height:
        yield f"{what} takes {rows} rows at 80x24, where there are {TEXT_ROOM.height}. {advice}"


def _question_overflows(question: Question) -> Iterator[str]:
    options = (inline(live.fill(option.text, None)) for option in question.options)
    # A question with no options has a row that says how to answer.
    rows = sum(len(wrap(option, TEXT_ROOM, [Span(_MARK)])) for option in options) or 1
    yield from _overflow("This question", _rows(question.ask, _LABEL) + rows, "Shorten it.")
    # A wrong choice is tried again, so only a prediction's wrong replies meet the explanation.
    last = (o for o in question.options if o.right or o.when or question.kind == "predict")
    reply = max((_rows(option.reply, _VERDICT) for option in last), default=1)
    advice = "Move the explanation to a beat after the question."
    yield from _overflow("The reply with 'explain'", reply + _rows(question.explain), advice)


def _blocked_keys(text: str, scene: Scene | None) -> Iterator[str]:
    if not scene or not scene.view.held:
        return
    own = [*scene.control_labels(), *scene.figure.actions(scene.view)]
    held = {*_FIGURE_KEYS, *own}
    for key in dict.fromkeys(_KEY.findall(text)):
        if key in held:
            yield (
                f"This names the key {key}, which does nothing until the prediction is made. "
                "Say it in a beat after the question."
            )


def _unlit(scene: Scene | None) -> Iterator[str]:
    if not scene or not scene.view.point:
        return
    room = FIGURE_ROOM.sized(height=FIGURE_ROOM.height - caption_rows(FIGURE_ROOM))
    picture, own = draw_picture(scene.viewed(point=""), room), scene.figure.PARTS
    for name in pointing.names_in(scene.view.point):
        if not pointing.cells_named(picture, name, own):
            names = "".join(f"{name}, " for name in pointing.on_offer(picture, own))
            yield f"Pointing at '{name}' lights nothing here. Use {names}or words in the picture."
