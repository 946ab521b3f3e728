"""Markdown as lines of styled text."""

import re
from collections.abc import Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from rich.cells import chop_cells

from tui.course.live import CLOSE, OPEN
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import columns, wrap

FORMULA_WIDTH = 40
"""The widest formula that every layout from 80 columns up has room for."""
_INKS = {"strong": Role.STRONG, "em": Role.EMPHASIS, "link": Role.LINK}
_MARKED = re.compile(f"({OPEN}[^{CLOSE}]*{CLOSE})")
_PARSER = MarkdownIt("commonmark").enable("table")


@lru_cache(maxsize=128)
def tokens(markdown: str) -> list[Token]:
    return _PARSER.parse(markdown)


def inline(markdown: str, ink: Role = Role.TEXT) -> Line:
    """One paragraph, unwrapped."""
    return [span for token in _PARSER.parseInline(markdown) for span in _spans(token, ink)]


def plain_words(markdown: str) -> str:
    """Without its markup, a line for each paragraph, cell or formula."""
    lines = []
    for token in tokens(markdown):
        if token.type == "inline":
            lines.append("".join(span.text for span in _spans(token, Role.TEXT)))
        elif token.type in ("fence", "code_block"):
            lines.append(" ".join(_unmarked(token.content).split()))
    return "\n".join(lines)


def is_code(token: Token) -> bool:
    """A fenced block that names a language. One that names none is a formula."""
    return token.type == "fence" and bool(token.info.strip())


@lru_cache(maxsize=128)
def layout(markdown: str, pane: Pane) -> tuple[Line, ...]:
    lines: list[Line] = []
    margin: list[Span] = []  # What each enclosing list or quote puts before a line.
    bullet: Span | None = None
    table: list[list[Span]] | None = None
    ink = Role.TEXT
    for token in tokens(markdown):
        if token.level == 0 and token.nesting >= 0 and token.type != "html_block" and lines:
            lines.append([])
        match token.type:
            case "heading_open" | "th_open":
                ink = Role.STRONG
            case "heading_close" | "th_close":
                ink = Role.TEXT
            case "blockquote_open":
                margin.append(Span("▌ ", Role.KEY))
            case "list_item_open":
                bullet = Span(f"{token.info}. " if token.info else "• ", Role.KEY)
                margin.append(Span(" " * len(bullet.text)))
            case "blockquote_close" | "list_item_close":
                margin.pop()
            case "table_open":
                table = []
            case "tr_open" if table is not None:
                table.append([])
            case "inline" if table is not None:
                table[-1].append(Span("".join(span.text for span in _spans(token, ink)), ink))
            case "table_close":
                lines += columns(table or [], pane)
                table = None
            case "inline":
                first = [*margin[:-1], bullet] if bullet else margin
                lines += wrap(_spans(token, ink), pane, first, margin)
                bullet = None
            case "fence" if is_code(token):
                lines += _code(token.content.rstrip("\n").expandtabs(4), pane, margin)
            case "fence" | "code_block":
                lines += _formula(token.content.rstrip("\n").expandtabs(4), pane, margin)
            case "hr":
                lines.append([Span("─" * pane.width, Role.AXIS)])
    return tuple(lines)


def _unmarked(text: str) -> str:
    return _MARKED.sub(lambda live: re.sub(r"\\(.)", r"\1", live[0][1:-1]), text)


def _code(text: str, pane: Pane, margin: Sequence[Span]) -> list[Line]:
    """Every space is kept. A line that is too long runs on, behind a broken rule."""
    room = max(2, pane.width - 2 - sum(len(span.text) for span in margin))
    return [
        [*margin, Span("┊ " if runs_on else "│ ", Role.AXIS), Span(piece, Role.FORMULA)]
        for row in _unmarked(text).split("\n")
        for runs_on, piece in enumerate(chop_cells(pane.glyphs.spell(row), room) or [""])
    ]


def _formula(text: str, pane: Pane, margin: Sequence[Span]) -> list[Line]:
    rows = _unmarked(text).split("\n")
    spare = pane.width - max(map(pane.measure, rows)) - sum(len(span.text) for span in margin)
    indent = [*margin, Span(" " * max(0, min(2, spare)))]
    lines: list[Line] = []
    for row in rows:
        span = Span(row, Role.FORMULA)
        fits = pane.measure(row) + sum(len(part.text) for part in indent) <= pane.width
        lines += [[*indent, span]] if fits else wrap([span], pane, indent, [*indent, Span("  ")])
    return lines


def _spans(token: Token, base: Role) -> Line:
    spans: Line = []
    inks, action = [base], None
    for child in token.children or ():
        name, _, edge = child.type.rpartition("_")
        if edge == "open":
            inks.append(_INKS.get(name, inks[-1]))
            action = f"link:{child.attrs['href']}" if name == "link" else action
        elif edge == "close":
            inks.pop()
            action = None if name == "link" else action
        elif child.type in ("softbreak", "hardbreak"):
            spans.append(Span(" ", inks[-1], None, action))
        elif child.type == "image":
            spans.append(Span(f"[Picture: {child.content}]", Role.DIM, None, action))
        elif child.type == "code_inline":
            spans.append(Span(child.content, Role.KEY, None, action))
        elif not child.content.startswith("<!--"):
            for piece in filter(None, _MARKED.split(child.content)):
                ink = Role.LIVE if piece[0] == OPEN else inks[-1]
                spans.append(Span(piece.strip(OPEN + CLOSE), ink, None, action))
    return spans
