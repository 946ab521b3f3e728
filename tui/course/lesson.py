"""A lesson file: a title, a summary, and pages with fenced TOML in their Markdown.

The home screen reads every lesson, so this only cuts the text up. TOML is parsed on first use.
"""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from engine.errors import InputError, suggest
from tui.course.blocks import Block, Fault

ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
BLOCKS = ("figure", "question", "terms", "formulas", "lesson")
_PAGE = re.compile(r"<!--\s*page\b\s*(.*?)(\s+optional)?\s*-->\s*", re.IGNORECASE)
_BEAT = re.compile(r"<!--\s*beat\b\s*(.*?)\s*-->\s*", re.IGNORECASE)
_FENCE = re.compile(r"(`{3,}|~{3,})\s*(.*?)\s*")


class Passage(NamedTuple):
    """The Markdown from the line after `line` to the next marker or question."""

    line: int
    settings: str
    text: str


@dataclass(eq=False)
class Page:
    id: str
    path: Path
    line: int
    optional: bool = False
    """Off the main path: reached by a link or from the list of pages."""
    title: str = ""
    lines: list[str] = field(default_factory=list)
    """The Markdown from the line after the marker. Title, TOML and beat markers are left blank."""
    markers: dict[int, str] = field(default_factory=dict)
    """The settings in each beat marker, by its line."""
    blocks: dict[str, list[Block]] = field(default_factory=lambda: {name: [] for name in BLOCKS})

    @cached_property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def is_in_beats(self) -> bool:
        return bool(self.markers)

    @cached_property
    def parts(self) -> list[Passage | Block]:
        """Passages and questions in order. With no marker, all the text comes first."""
        questions = {block.line: block for block in self.blocks["question"]}
        if not self.markers:
            return [Passage(self.line, "", self.text), *questions.values()]
        starts = [self.line, *sorted([*self.markers, *questions])]
        parts: list[Passage | Block] = []
        for start, end in zip(starts, [*starts[1:], self.line + len(self.lines) + 1], strict=True):
            text = "\n".join(self.lines[start - self.line : end - self.line - 1])
            parts += [questions[start]] if start in questions else []
            if start in self.markers or text.strip():
                parts.append(Passage(start, self.markers.get(start, ""), text))
        return parts

    @property
    def beats(self) -> int:
        return max(1, sum(isinstance(p, Passage) and bool(p.text.strip()) for p in self.parts))

    @property
    def figure(self) -> Block | None:
        return next(iter(self.blocks["figure"]), None)

    def question_at(self, line: int) -> Block:
        return next(block for block in self.blocks["question"] if block.line == line)

    @property
    def question_ids(self) -> list[str]:
        return [str(block.values.get("id")) for block in self.blocks["question"]]


@dataclass(eq=False)
class Lesson:
    id: str
    path: Path
    title: str = ""
    summary: str = ""
    pages: list[Page] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    about: Block | None = None
    """The `toml lesson` block."""

    @property
    def question(self) -> str:
        """The question that the lesson opens with, and will answer."""
        return str(self._about("question") or "")

    @property
    def section(self) -> str:
        """Where the course's book covers this."""
        return str(self._about("section") or "")

    @property
    def optional(self) -> bool:
        return self._about("optional") is True

    @property
    def main_pages(self) -> list[Page]:
        """Those that Enter visits, and that finish the lesson."""
        return [page for page in self.pages if not page.optional]

    @property
    def first_page(self) -> Page:
        """Where it opens."""
        return (self.main_pages or self.pages)[0]

    def _about(self, key: str) -> object:
        with suppress(Fault):  # `check` reports it, and the lesson can be read without.
            return self.about.values.get(key) if self.about else None
        return None

    def page(self, name: str) -> Page:
        for page in self.pages:
            if page.id == name.lower():
                return page
        hint = suggest(name, (page.id for page in self.pages))
        raise InputError(f"The lesson '{self.id}' has no page '{name}'. {hint}")


def parse_lesson(path: Path, text: str) -> Lesson:
    lesson = Lesson(path.stem.lower(), path)
    page = opening = Page("", path, 0)
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        if line.startswith(("```", "~~~")) and (fence := _FENCE.fullmatch(line)):
            inside = []
            for _, held in lines:
                if held.strip().startswith(fence[1]) and not held.strip().strip(fence[1][0]):
                    break
                inside.append(held)
            else:
                lesson.faults.append(Fault(path, number, f"Close this block with {fence[1]}."))
            match fence[2].lower().split():
                case ["toml", name] if name in BLOCKS:
                    page.blocks[name].append(Block(path, number, "\n".join(inside)))
                    page.lines += [""] * (len(inside) + 2)
                case words:
                    page.lines += [line, *inside, fence[1]]
                    if words and (words[0] in BLOCKS or (words[0] == "toml" and words[1:])):
                        hint = suggest(" ".join(words), (f"toml {name}" for name in BLOCKS))
                        message = f"There is no block '{fence[2]}'. {hint}"
                        lesson.faults.append(Fault(path, number, message))
        elif line.startswith("<!--") and (marker := _PAGE.fullmatch(line)):
            page = Page(marker[1], path, number, optional=bool(marker[2]))
            lesson.pages.append(page)
        elif line.startswith("<!--") and (marker := _BEAT.fullmatch(line)):
            page.markers[number] = marker[1]
            page.lines.append("")
        elif not page.title and re.match(r"#\s" if page is opening else r"##\s", line):
            page.title = line.strip().strip("#").strip()
            page.lines.append("")
        else:
            page.lines.append(line)
    _take_opening(lesson, opening)
    return lesson


def _take_opening(lesson: Lesson, opening: Page) -> None:
    """What comes before the first page is about the whole lesson."""
    path = lesson.path
    about = opening.blocks.pop("lesson")
    lesson.about = about[0] if about else None
    for block in about[1:] + [block for page in lesson.pages for block in page.blocks["lesson"]]:
        lesson.faults.append(block.fault("A lesson has one such block, above its first page."))
    lesson.title = opening.title or lesson.id
    lesson.summary = " ".join(opening.text.split())
    if not opening.title:
        lesson.faults.append(Fault(path, 1, "Start the lesson with its title: # Title"))
    if not lesson.pages:
        message = "There is no page. Start one with <!-- page id -->, not indented."
        lesson.faults.append(Fault(path, 1, message))
        return
    blocks = (block.line for blocks in opening.blocks.values() for block in blocks)
    for line in (*blocks, *opening.markers):
        lesson.faults.append(
            Fault(path, line, "This is on no page. Put <!-- page id --> above it.")
        )
