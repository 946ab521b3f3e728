"""A table's columns as lines of text: one line each, and the notes on one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tui.draw.bars import bar_lines
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph, wrap
from tui.lab.profiles import BINS, KINDS, Profile
from tui.lab.shown import bullet
from tui.lab.study import Study

_HEADS = ("use", "column", "kind", "missing", "histogram", "summary")
_MOST_NOTES = 300


@dataclass(frozen=True)
class ColumnList:
    study: Study
    profiles: Sequence[Profile]

    @cached_property
    def _used(self) -> frozenset[str]:
        return frozenset(self.study.features)

    def _name(self, name: str) -> str:
        return "log " * (name in self.study.log) + name

    def lines(self, pane: Pane) -> list[Line]:
        """The headings, then a line for each column. The summary may run past the pane."""
        longest = max(pane.measure(self._name(name)) for name in self.study.table.names)
        widths = (7, min(max(6, longest), pane.width // 4), 7, 7, BINS)

        def line(*cells: Span) -> Line:
            fitted = []
            for (text, ink, *_), width in zip(cells, widths, strict=False):
                short = pane.shorten(text, width)
                fitted.append(Span(short + " " * (width + 1 - pane.measure(short)), ink))
            return [*fitted, cells[-1]]

        heads = line(*(Span(head, Role.DIM) for head in _HEADS))
        return [heads, *(line(*self._cells(j, pane)) for j in range(len(self.profiles)))]

    def _cells(self, j: int, pane: Pane) -> list[Span]:
        column, shape = self.study.table.columns[j], self.profiles[j]
        use, ink, summary = Span("no", Role.DIM), Role.DIM, shape.summary
        if column.name == self.study.response:
            use, ink = Span("predict", Role.FOCUS), Role.STRONG
        elif column.name in self._used:
            use, ink = Span("yes", Role.GOOD), Role.TEXT
        elif column.left_out:
            summary = column.left_out
        return [
            use,
            Span(self._name(column.name), ink),
            Span(KINDS[column.kind], ink),
            Span(f"{shape.missing:>7,}", Role.BAD if shape.missing else Role.DIM),
            Span(shape.sparkline(pane.glyphs), Role.DIM if ink is Role.DIM else Role.LIVE),
            Span(summary, ink),
        ]

    def _summary(self, j: int, pane: Pane) -> list[Line]:
        name = self._name(self.study.table.columns[j].name)
        return wrap([Span(f"{name}: ", Role.STRONG), Span(self.profiles[j].summary)], pane)

    def _its_own_first(self, j: int, notes: Sequence[str]) -> list[str]:
        name = f"'{self.study.table.columns[j].name}'"
        return sorted(notes, key=lambda note: name not in note)

    def notes(self, j: int, notes: Sequence[str], problem: str, pane: Pane) -> list[Line]:
        """As many notes as fit, those on column j first."""
        lines = paragraph(problem, pane, Role.BAD) if problem else self._summary(j, pane)[:2]
        for shown, note in enumerate(self._its_own_first(j, notes)):
            more = bullet(note, pane, Role.DIM)
            if len(lines) + len(more) > pane.height - (shown + 1 < len(notes)):
                cue = Span(f"w shows all {len(notes):,} notes.", Role.KEY, None, "key:w")
                return [*[*lines, *more][: max(1, pane.height - 1)], [cue]]
            lines += more
        return lines

    def details(self, j: int, notes: Sequence[str], pane: Pane) -> list[Line]:
        """Column j's histogram, then the notes, its own first."""
        ordered = self._its_own_first(j, notes)
        if (more := len(ordered) - _MOST_NOTES) > 0:
            ordered[_MOST_NOTES:] = [f"And {more:,} more, each shown with its own column."]
        return [
            *self._summary(j, pane),
            *bar_lines(self.profiles[j].bars(), pane.sized(min(pane.width, 78))),
            [],
            [Span("How the table was read", Role.STRONG)],
            *(line for note in ordered for line in bullet(note, pane, Role.TEXT)),
        ]
