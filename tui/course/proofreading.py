"""Faults in a page's text: links, formulas and symbols."""

import re
from collections.abc import Iterator

from engine.errors import InputError
from tui.course import live
from tui.course.course import Course
from tui.course.lesson import Fault, Lesson, Page
from tui.course.prose import FORMULA_WIDTH, tokens
from tui.draw.canvas import Pane
from tui.draw.glyphs import Glyphs, unspelt

_LINK = re.compile(r"\]\(([^)\s]{1,300})[^)\n]{0,300}\)")
_SETTING = re.compile(r"^(id|ask|kind) *=", re.MULTILINE)
ASCII_FORMULA_WIDTH = 70
"""ASCII spellings are longer. They must fit the text pane of an 80-column window."""


def proofread(course: Course, lesson: Lesson, page: Page) -> Iterator[Fault]:
    blocks = [(b.line, b.source) for name in ("question", "terms") for b in page.blocks[name]]
    for start, text in [(page.line, page.title), (page.line, page.text), *blocks]:
        for number, line in enumerate(text.split("\n"), start + 1):
            for message in (*_symbols(line), *_links(course, lesson, line)):
                yield Fault(page.path, number, message)
    if live.LIVE.search(page.title):
        yield Fault(page.path, page.line + 1, "A title cannot hold a live number. Move it below.")
    for token in tokens(page.text):
        first = page.line + 1 + (token.map[0] if token.map else 0)
        if token.type == "heading_open" and token.tag == "h2":
            yield Fault(page.path, first, "Put <!-- page id --> above this title, or use ###.")
        elif token.info.strip().lower() == "toml" and _SETTING.search(token.content):
            message = "Learners would see this as it is. Write 'toml question' or 'toml figure'."
            yield Fault(page.path, first, message)
        elif token.type in ("fence", "code_block"):
            first += token.type == "fence"
            for number, line in enumerate(token.content.split("\n"), first):
                yield from (Fault(page.path, number, message) for message in _width(line))


def _symbols(line: str) -> Iterator[str]:
    for symbol in unspelt(line):
        if symbol.isprintable():
            yield f"'{symbol}' (U+{ord(symbol):04X}) has no ASCII spelling. Write it in words."
        else:
            yield f"There is a control code here (U+{ord(symbol):04X}). Delete it."


def _links(course: Course, lesson: Lesson, line: str) -> Iterator[str]:
    if "] (#" in line:
        yield "Take out the space between ] and (#, or this is no live number."
    for link in _LINK.findall(live.LIVE.sub("", line)):
        if link.startswith("#"):
            yield (
                f'Write a live number on one line, as [1.5](#fact "step=2"), '
                f"and a link to a page as {lesson.id}.md#page."
            )
        elif not re.match(r"https?:|mailto:", link):
            try:
                course.follow(link, lesson)
            except InputError as error:
                yield str(error)


def _width(line: str) -> Iterator[str]:
    shown = live.LIVE.sub(r"\1", line).rstrip()
    for glyphs, most in ((Glyphs.UNICODE, FORMULA_WIDTH), (Glyphs.ASCII, ASCII_FORMULA_WIDTH)):
        if (width := Pane(0, 0, glyphs).measure(shown)) > most:
            spelt = " in ASCII" * (glyphs is Glyphs.ASCII)
            yield (
                f"This formula is {width} columns wide{spelt}, and a window of 80 columns or more "
                f"is only sure to have room for {most}. Break it over two lines."
            )
            return
