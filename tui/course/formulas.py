"""The formula sheet: what the pages declare in their `toml formulas` blocks."""

from tui.course.course import Course
from tui.course.glossary import declared
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph, wrap


def formula_sheet(course: Course, pane: Pane) -> list[Line]:
    """A row a formula, under the title of its part. Its name links to its page."""
    formulas = declared(course, "formulas")
    names = min(max((pane.measure(f.name) for f in formulas), default=0), pane.width // 3)
    lines: list[Line] = []
    for title, lessons in course.parts:
        if in_part := [formula for formula in formulas if formula.place.lesson in lessons]:
            lines += [[], *paragraph(title, pane, Role.HEADING)] if title else [[]]
        for name, text, place in in_part:
            label = Span(name, action=f"link:{place}")
            margin = [label, Span(" " * (names + 2 - pane.measure(name)))]
            if pane.measure(name) > names:
                lines += wrap([label], pane)
                margin = [Span(" " * (names + 2))]
            lines += wrap([Span(text, Role.FORMULA)], pane, margin, [Span(" " * (names + 2))])
    return lines[1:]
