"""Every live number on a page, with the scene that it must be true of."""

import re
from collections.abc import Iterator
from dataclasses import fields
from typing import NamedTuple

from tui.course import live
from tui.course.question import Option, Question
from tui.course.story import Story
from tui.figures.core.scene import Scene

_KEYS = "|".join(field.name for kind in (Question, Option) for field in fields(kind))
_KEY = re.compile(rf"^\s*({_KEYS})\s*=", re.MULTILINE)


class Quotation(NamedTuple):
    line: int
    reference: re.Match[str]
    scene: Scene | None


def quotations(story: Story, index: int, opening: Scene | None) -> Iterator[Quotation]:
    """Those of one stop."""
    stop = story.stops[index]
    sources = {block.line: block.source for block in story.page.blocks["question"]}
    text = sources[stop.line] if stop.question else stop.text
    for reference in live.LIVE.finditer(text):
        before = text[: reference.start()]
        explaining = bool(stop.question) and _KEY.findall(before)[-1:] == ["explain"]
        scene = story.quoted(index, opening, explaining=explaining)
        yield Quotation(stop.line + 1 + before.count("\n"), reference, scene)
