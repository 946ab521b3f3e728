"""Faults in a page's text: links, formulas, symbols, and what a terminal cannot show."""

import re
from collections.abc import Iterator

from engine.errors import InputError
from tui.course import live
from tui.course.blocks import Fault
from tui.course.course import PROJECT_LINK, Course
from tui.course.lesson import Lesson, Page
from tui.course.prose import FORMULA_WIDTH, is_code, tokens
from tui.draw.canvas import Pane
from tui.draw.glyphs import Glyphs, unspelt

_LINK = re.compile(r"\]\(([^)\s]{1,300})[^)\n]{0,300}\)")
_SETTING = re.compile(r"^(id|ask|kind) *=", re.MULTILINE)
_WITH_WORDS = ("question", "terms", "formulas")
_CODE_SPAN = re.compile(r"`[^`]*`")
_UNSHOWN = {
    re.compile(r"!\[[^\]]*\][(\[]|<img\b"): (
        "A terminal cannot show an image. Use a figure, or say what it shows."
    ),
    # Two prices in a line are not mathematics: LaTeX has no space inside its dollar signs.
    re.compile(r"\$\$|\\\(|^\s*\\\[\s*$|\$[^\s$](?:[^$]*[^\s$])?\$(?!\d)|\\[a-z]{2,}\{"): (
        "LaTeX is shown as it is typed. Write the formula in Unicode, such as Σ (y − ŷ)²."
    ),
    re.compile(r"<![-–—]+\s*(beats?\b|page\b|(\w+\s+)?(step|point)\s*=)", re.IGNORECASE): (
        "Write a marker as <!-- beat step=1 --> or <!-- page id -->, alone on its line and not "
        "indented."
    ),
}
_DRAWN_ELSEWHERE = ("math", "latex", "tex", "katex", "mermaid")
ASCII_FORMULA_WIDTH = 70
"""ASCII spellings are longer. They must fit the text pane of an 80-column window."""


def proofread(course: Course, lesson: Lesson, page: Page) -> Iterator[Fault]:
    blocks = [(b.line, b.source) for name in _WITH_WORDS for b in page.blocks[name]]
    code = {
        page.line + 1 + row
        for token in tokens(page.text)
        if is_code(token) and token.map
        for row in range(*token.map)
    }
    for start, text in [(page.line, page.title), (page.line, page.text), *blocks]:
        for number, line in enumerate(text.split("\n"), start + 1):
            messages = [*_symbols(line)]
            if number not in code:
                messages += [*_unshown(line)] or _links(course, lesson, line)
            yield from (Fault(page.path, number, message) for message in messages)
    if live.LIVE.search(page.title):
        yield Fault(page.path, page.line + 1, "A title cannot hold a live number. Move it below.")
    for token in tokens(page.text):
        first = page.line + 1 + (token.map[0] if token.map else 0)
        if token.type == "heading_open" and token.tag == "h2":
            yield Fault(page.path, first, "Put <!-- page id --> above this title, or use ###.")
        elif token.info.strip().lower() == "toml" and _SETTING.search(token.content):
            message = "Learners would see this as it is. Write 'toml question' or 'toml figure'."
            yield Fault(page.path, first, message)
        elif token.info.strip().lower() in _DRAWN_ELSEWHERE:
            message = (
                f"A '{token.info.strip()}' block is shown as it is typed. Write it in Unicode."
            )
            yield Fault(page.path, first, message)
        elif token.type == "html_block" and not token.content.lstrip().startswith(("<!--", "<img")):
            yield Fault(page.path, first, "HTML is not shown. Write this in Markdown.")
        elif token.type in ("fence", "code_block") and not is_code(token):
            first += token.type == "fence"
            for number, line in enumerate(token.content.split("\n"), first):
                yield from (Fault(page.path, number, message) for message in _width(line))


def _symbols(line: str) -> Iterator[str]:
    for symbol in unspelt(line):
        if symbol.isprintable():
            yield f"'{symbol}' (U+{ord(symbol):04X}) has no ASCII spelling. Write it in words."
        else:
            yield f"There is a control code here (U+{ord(symbol):04X}). Delete it."


def _unshown(line: str) -> Iterator[str]:
    words = _CODE_SPAN.sub("", line)
    return (message for pattern, message in _UNSHOWN.items() if pattern.search(words))


def _links(course: Course, lesson: Lesson, line: str) -> Iterator[str]:
    if "] (#" in line:
        yield "Take out the space between ] and (#, or this is no live number."
    for link in _LINK.findall(live.LIVE.sub("", line)):
        if link.startswith("#"):
            yield (
                f'Write a live number on one line, as [1.5](#fact "step=2"), '
                f"and a link to a page as {lesson.id}.md#page."
            )
        elif link != PROJECT_LINK and not re.match(r"https?:|mailto:", link):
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
