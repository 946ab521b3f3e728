"""A project's first step: which column to predict."""

from dataclasses import dataclass

import numpy as np

from engine.wording import counted
from tui.draw.canvas import Canvas, Pane
from tui.draw.text import paragraph, sheet
from tui.figures.core.figure import Facts, View
from tui.figures.parts.first_look import draw_histogram
from tui.figures.parts.project_step import ProjectStep
from tui.tables.table import Column


@dataclass(frozen=True)
class EachColumn(ProjectStep):
    """The values in each column of the worked project's table, on their own."""

    STEP = "column"
    FACTS = {"name": "The column.", "rows": "The rows in the table."}

    @property
    def steps(self) -> int:
        return len(self.project.whole.columns)

    def column(self, view: View) -> Column:
        return self.project.whole.columns[view.step]

    def facts(self, view: View) -> Facts:
        return {"name": self.column(view).name, "rows": self.project.whole.n}

    def caption(self, view: View) -> str:
        column = self.column(view)
        holds = "dates" if column.variable.is_date else "numbers"
        if levels := column.variable.levels:
            holds = counted(len(levels), "label")
        gaps = f", {column.missing:,} of them missing" * bool(column.missing)
        rows = counted(len(column.values), "row")
        return (
            f"Column {view.step + 1} of {self.steps}: {column.name} holds {holds}, in {rows}{gaps}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        if np.isnan((column := self.column(view)).values).all():
            return sheet(paragraph("It is empty.", pane), pane)
        return draw_histogram(pane, column)

    def working(self, view: View) -> list[str]:
        column = self.column(view)
        return [f"Each bar counts the rows by their value of {column.name}.", *column.notes]
