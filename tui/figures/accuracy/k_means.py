"""K-means on two predictors, half a round at a time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Matrix
from engine.errors import InputError
from engine.kmeans import Round, k_means, purity
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.sampled import Sampled, Source, data_setting
from tui.figures.parts.values import class_look

_NAMES = "ABCDEF"


@dataclass(frozen=True)
class KMeans(Sampled):
    """Steps take turns: rows join their nearest centre, then centres move to their rows' mean."""

    FACTS = {
        "spread": "The sum of squared standardised distances from rows to their centres.",
        "purity": "The share of rows that have their cluster's commonest label; n/a with none.",
    }

    data: Source = data_setting("penguins")  # noqa: RUF009
    k: int = setting(
        3, "How many clusters.", within=(2, 6), among=(2, 3, 4, 5), key="k", label="clusters"
    )
    marks: str = setting(
        "clusters", "What the marks show.", among=("clusters", "labels"), key="v", label="marks"
    )

    @property
    def steps(self) -> int:
        return 2 * len(self._rounds)

    @property
    def has_truth(self) -> bool:
        return False

    @property
    def resample(self) -> str:
        return "new start"

    @cached_property
    def _x(self) -> Matrix:
        if not self.plane.is_map or any(v.qualitative for v in self.plane.variables):
            raise InputError("This figure needs two quantitative predictors.")
        return self.original.x[:, list(self.plane.shown)]

    @cached_property
    def _rounds(self) -> list[Round]:
        return k_means(self._x, self.k, self.rng(3))

    def _round(self, view: View) -> tuple[Round, bool]:
        """This step's round, and whether its centres have moved yet."""
        return self._rounds[max(0, view.step - 1) // 2], view.step > 0 and view.step % 2 == 0

    def _spread(self, view: View) -> float:
        now, moved = self._round(view)
        return now.moved_spread if moved else now.spread

    def _purity(self, view: View) -> float:
        rows = self.original
        return purity(self._round(view)[0].clusters, rows.labels) if rows.classes else np.nan

    def facts(self, view: View) -> Facts:
        return {"spread": self._spread(view), "purity": self._purity(view)}

    def caption(self, view: View) -> str:
        (now, moved), spread = self._round(view), numbers.number(self._spread(view))
        if self.marks == "labels":
            caption = f"The marks now show {self.original.target.name}, which k-means never saw."
            if not self.original.classes or not view.step:
                return caption
            share = numbers.percent(self._purity(view), 0)
            return f"{caption} {share} of rows have the commonest label in their cluster."
        if not view.step:
            return f"To start, {self.k} rows are picked at random as the centres."
        if moved:
            return f"Each centre moves to the mean of its rows. The spread is now {spread}."
        if view.step == 1:
            return f"Each row joins its nearest centre. The spread is {spread}."
        changed = int((now.clusters != self._rounds[view.step // 2 - 1].clusters).sum())
        if not changed:
            return f"No row changes cluster, so k-means stops, with a spread of {spread}."
        rows = numbers.count(changed, "row changes", "rows change")
        return f"Each row joins its nearest centre: {rows} cluster. The spread is now {spread}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        (now, moved), (x, y), chart = self._round(view), self._x.T, self.plane.chart(pane)
        if self.marks == "labels":
            self.plane.scatter(chart, self.original, thin=False)
        elif not view.step:
            chart.points(x, y, Role.DATA, "•")
        else:
            for cluster in range(self.k):
                (mark, ink), mine = class_look(cluster), now.clusters == cluster
                chart.points(x[mine], y[mine], ink, mark, _NAMES[cluster])
        chart.key("centre", "[A]", Role.STRONG)
        for name, (across, up) in zip(_NAMES, now.means if moved else now.centres, strict=False):
            column, row = chart.column(across), chart.row(up)
            chart.canvas.write(column - 1, row, f"[{name}]", Role.STRONG, Role.PICKED)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        now, moved = self._round(view)
        return [
            "Each predictor is first divided by its standard deviation, a measure of how widely "
            "it varies, so that both count equally. The spread adds up every row's squared "
            f"distance from its centre, and comes to {numbers.number(self._spread(view))}.",
            *(
                f"  {name}: {(now.clusters == i).sum()} rows, at "
                f"({numbers.number(x)}, {numbers.number(y)})"
                for i, (name, (x, y)) in enumerate(
                    zip(_NAMES, now.means if moved else now.centres, strict=False)
                )
            ),
        ]

    def describe(self, view: View) -> str:
        return "The centres, and the rows nearest to them:" + ";".join(
            line[1:] for line in self.working(view)[1:]
        )


FIGURE = KMeans
