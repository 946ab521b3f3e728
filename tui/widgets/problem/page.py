"""A problem fitted to its pane. As room runs short, what the learner needs least gives way."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple

from tui.course.problem import FIGURE_ROWS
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
TALLEST_PICTURE = 26
_ANSWERING = 7
"""Rows that a picture leaves for the steps, so that it need not shrink as they go on."""


class Page(NamedTuple):
    lines: list[Line]
    focus: int
    """The row at which the step in hand starts."""
    folded: set[int]
    """The steps before it that are shown without their working."""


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
        return Page(lines, len(top) + steps.focus, steps.folded)
    ask = _closed_up(ask)
    left = pane.height - len(ask)
    least = FIGURE_ROWS + len(_caption(scene, pane))
    height = min(TALLEST_PICTURE, max(least, left - _ANSWERING))
    steps = _steps(solving, text, left - height)
    if steps.squeezed and not solving.work.problem.steps[0].then:  # Moves stay in the picture.
        steps = _steps(solving, text, left - least, sparing=True)
    height = max(least, min(height, left - len(steps.lines)))
    top = ask + picture(scene, pane.sized(height=height))
    top += _GAP * (height + len(steps.lines) < left)
    return Page(top + steps.lines, len(top) + steps.focus, steps.folded)


def read_at_once(solving: Solving, pane: Pane) -> None:
    """After a miss, show all the working together if it fits, and each step has the same figure."""
    unread, work = solving.unread, solving.work
    if len(unread) > 1 and work.fading is not Fading.EXAMPLE and not work.problem.steps[0].then:
        whole = page(replace(solving, unread=unread[-1:]), pane)
        if len(whole.lines) <= pane.height and whole.folded.isdisjoint(unread):
            solving.unread = unread[-1:]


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
    folded: set[int]
    squeezed: bool
    """Whether a settled step is out of view."""


def _steps(solving: Solving, pane: Pane, room: int, *, sparing: bool = False) -> _Steps:
    """The fullest account of the steps that fits. If `sparing`, the briefest that hides none."""
    accounts = list(_accounts(solving, pane))
    if sparing:
        accounts = accounts[sum(not one.squeezed for one in accounts) - 1 :]
    return next((one for one in accounts if len(one.lines) <= room), accounts[-1])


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
        done, folded = [], set(before[: len(before) - in_full])
        for index in before[dropped:]:
            # Whoever was right needs no working, but a move's says what has changed in the picture.
            moved = bool(work.problem.steps[index].then) and index == before[-1]
            if index not in folded and (moved or work.settled[index] is not Settled.RIGHT):
                done += part.worked(work, index, pane) + gap
            else:
                done += part.brief(work, index, pane)
        done += gap if done and done[-1] else []
        after = said + part.hints(solving, pane, every=every_hint)
        lines = done + now + (gap + after if after else []) + (gap + news if news else [])
        return _Steps(lines, len(done), folded, dropped > 0)

    yield account(True, len(before), 0, True)
    for in_full in range(len(before), -1, -1):
        yield account(False, in_full, 0, True)
    for dropped in range(len(before) + 1):
        yield account(False, 0, dropped, False)
