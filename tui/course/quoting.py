"""Every live number on a page, with the scene that it must be true of."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tui.course import live
from tui.course.question import OPTION_KEYS, QUESTION_KEYS
from tui.course.story import Story
from tui.figures.core.scene import Scene

_KEYS = "|".join(QUESTION_KEYS | OPTION_KEYS)
_KEY = re.compile(rf"^\s*({_KEYS})\s*=", re.MULTILINE)


class Quotation(NamedTuple):
    line: int
    reference: re.Match[str]
    scene: Scene | None


def quotations(story: Story, index: int, opening: Scene | None) -> Iterator[Quotation]:
    """Those of one stop."""
    stop = story.stops[index]
    text = story.page.question_at(stop.line).source if stop.question else stop.text
    for reference in live.LIVE.finditer(text):
        before = text[: reference.start()]
        explaining = bool(stop.question) and _KEY.findall(before)[-1:] == ["explain"]
        scene = story.quoted(index, opening, explaining=explaining)
        yield Quotation(stop.line + 1 + before.count("\n"), reference, scene)
