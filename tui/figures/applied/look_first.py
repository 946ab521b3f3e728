"""The training rows before any model: the response, and then each column against it."""

from dataclasses import dataclass
from functools import cached_property

from engine.assessment.cautions import GIVEN_AWAY, left_unexplained
from engine.data.describing import correlation
from engine.wording import counted
from tui.draw.canvas import Canvas, Pane
from tui.figures.core.figure import Facts, View
from tui.figures.parts.first_look import draw_two
from tui.figures.parts.project_step import ProjectStep
from tui.tables.table import Column


@dataclass(frozen=True)
class LookFirst(ProjectStep):
    """The worked project's training rows. Step 0 has the response, and the rest a column each."""

    STEP = "column"
    FACTS = {
        "name": "The column.",
        "correlation": "Its correlation with the response.",
        "top": "The highest response.",
        "at_top": "How many rows have exactly that.",
    }

    @cached_property
    def columns(self) -> dict[str, Column]:
        """By their names in the table. Those in use are as the models will see them."""
        rows, data = self.project.sealed, self.project.data
        used = map(Column, (*data.features, data.target), (*data.x.T.copy(), data.y.copy()))
        as_read = {column.name: column for column in rows.table.rows(rows.train.rows).columns}
        every = as_read | dict(zip(rows.train.sources, used, strict=True))
        target = rows.train.sources[-1]
        return {target: every[target]} | every

    @property
    def steps(self) -> int:
        return len(self.columns)

    def source(self, view: View) -> str:
        return list(self.columns)[view.step]

    def _pair(self, view: View) -> tuple[Column, Column]:
        return self.columns[self.source(view)], self.columns[self.source(View())]

    def _correlation(self, view: View) -> float | None:
        column, response = self._pair(view)
        if not view.step or column.variable.levels or response.variable.levels:
            return None
        return correlation(column.values, response.values)

    @cached_property
    def _suspects(self) -> set[str]:
        left = zip(
            self.project.sealed.train.sources, left_unexplained(self.project.data), strict=False
        )
        return {name for name, share in left if share < GIVEN_AWAY}

    def facts(self, view: View) -> Facts:
        y, r = self.project.data.y, self._correlation(view)
        return {
            "name": self.source(view),
            "correlation": float("nan") if r is None else r,
            "top": y.max(),
            "at_top": (y == y.max()).sum(),
        }

    def caption(self, view: View) -> str:
        (column, response), name = self._pair(view), self.source(view)
        if not view.step:
            return f"The response, {response.name}, in the {self.project.data.n:,} training rows."
        said = [f"Column {view.step} of {self.steps - 1}: {column.name}, with {response.name}."]
        if (r := self._correlation(view)) is not None:
            said.append(f"Their correlation is {r:z.2f}.")
        if column.missing:
            said.append(f"It is missing in {counted(column.missing, 'row')}.")
        if name not in self.project.sealed.train.sources:
            said.append(f"LEFT OUT: {column.left_out or 'your choice'}.")
        said += ["It all but gives the answer away."] * (name in self._suspects)
        return " ".join(said)

    def draw(self, view: View, pane: Pane) -> Canvas:
        return draw_two(pane, *self._pair(view))

    def working(self, view: View) -> list[str]:
        return [
            "Only the training rows are drawn: what you notice here will steer your choices.",
            "A correlation runs from −1 to 1, and measures only how well a straight line fits. A "
            "curve can matter a great deal, and still have a correlation near 0.",
        ]
