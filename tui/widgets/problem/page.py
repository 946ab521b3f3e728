"""A problem fitted to its pane. As room runs short, what the learner needs least gives way."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple

from tui.course.prose import layout
from tui.draw.canvas import Canvas, Line, Pane, Span, width_of
from tui.draw.roles import Role
from tui.draw.text import paragraph, wrap
from tui.figures.core.scene import Scene, draw_picture
from tui.learner.levels import Fading
from tui.learner.work import Settled
from tui.widgets.problem import lines as part
from tui.widgets.problem.solving import Solving

WIDEST_TEXT = 84
BESIDE = 116
"""From this width, the figure goes beside the text."""
_TEXT_BESIDE = 50
_GAP: list[Line] = [[]]
LEAST_PICTURE, TALLEST_PICTURE = 9, 22
_ANSWERING = 9
"""Rows that a picture leaves for the steps, so that it need not shrink as they go on."""


class Page(NamedTuple):
    lines: list[Line]
    focus: int
    """The row at which the step in hand starts."""


def page(solving: Solving, pane: Pane) -> Page:
    """It is taller than the pane only if nothing more can be left out."""
    scene = solving.scene
    beside = bool(scene) and pane.width >= BESIDE
    text = pane.sized(_TEXT_BESIDE if beside else min(pane.width, WIDEST_TEXT))
    ask = _GAP * (pane.height > 24) + list(layout(solving.work.problem.ask, text))
    if beside or not scene:
        for gap, given in ((1, ask), (1, _closed_up(ask)), (0, _closed_up(ask))):
            top = given + _GAP * gap
            steps = _steps(solving, text, pane.height - len(top))
            if len(top) + len(steps.lines) <= pane.height and not steps.squeezed:
                break
        lines = top + steps.lines
        if scene:
            room = pane.sized(pane.width - text.width - 3, min(pane.height - 1, TALLEST_PICTURE))
            rows = zip_longest(lines, _GAP + picture(scene, room), fillvalue=Line())
            lines = [[*a, Span(" " * (text.width + 3 - width_of(a, pane))), *b] for a, b in rows]
        return Page(lines, len(top) + steps.focus)
    ask = _closed_up(ask)
    left = pane.height - len(ask)
    least = LEAST_PICTURE + len(_caption(scene, pane))
    height = min(TALLEST_PICTURE, max(least, left - _ANSWERING + 2))
    steps = _steps(solving, text, left - height)
    height = max(least, min(height, left - len(steps.lines)))
    top = ask + picture(scene, pane.sized(height=height))
    return Page(top + steps.lines, len(top) + steps.focus)


@lru_cache(maxsize=8)
def picture(scene: Scene, pane: Pane) -> list[Line]:
    caption = _caption(scene, pane)
    return _rows(draw_picture(scene, pane.sized(height=pane.height - len(caption)))) + caption


def _caption(scene: Scene, pane: Pane) -> list[Line]:
    words = scene.figure.caption(scene.view)
    return paragraph(words, pane, Role.DIM) if words else []


def _rows(canvas: Canvas) -> list[Line]:
    def pen(x: int, y: int) -> tuple[Role, Role, str | None]:
        return Role(canvas.inks[y][x]), Role(canvas.papers[y][x]), canvas.action_at(x, y)

    return [
        [
            Span("".join(row[x] for x in run), *how)
            for how, run in groupby(range(canvas.width), lambda x, y=y: pen(x, y))  # type: ignore[misc]
        ]
        for y, row in enumerate(canvas.chars)
    ]


def _closed_up(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line]


class _Steps(NamedTuple):
    lines: list[Line]
    focus: int
    squeezed: bool
    """Whether a settled step is out of view."""


def _steps(solving: Solving, pane: Pane, room: int) -> _Steps:
    """The fullest account of the steps that fits."""
    for steps in _accounts(solving, pane):
        if len(steps.lines) <= room:
            break
    return steps


def _accounts(solving: Solving, pane: Pane) -> Iterator[_Steps]:
    work, focus = solving.work, solving.focus
    # A step that was not asked is shown only as part of the working.
    taught = bool(solving.unread) or work.fading < Fading.ALONE
    before = [i for i in work.settled if i < focus and (taught or i in work.asked)]
    if solving.step:
        now = part.question(solving, solving.step, pane)
    else:
        now = part.worked(work, focus, pane) if focus in work.settled else []
    said = part.verdict(solving, pane)
    news = wrap(solving.news, pane) if solving.is_done and solving.news else []

    def account(spaced: bool, in_full: int, dropped: int, every_hint: bool) -> _Steps:
        gap = _GAP * spaced
        done = []
        for place, index in list(enumerate(before))[dropped:]:
            told = place >= len(before) - in_full and work.settled[index] is not Settled.RIGHT
            done += part.worked(work, index, pane) + gap if told else part.brief(work, index, pane)
        done += gap if done and done[-1] else []
        after = said + part.hints(solving, pane, every=every_hint)
        lines = done + now + (gap + after if after else []) + (gap + news if news else [])
        return _Steps(lines, len(done), dropped > 0)

    yield account(True, len(before), 0, True)
    for in_full in range(len(before), -1, -1):
        yield account(False, in_full, 0, True)
    for dropped in range(len(before) + 1):
        yield account(False, 0, dropped, False)
