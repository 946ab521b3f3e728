"""K-means on two predictors, half a round at a time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.errors import InputError
from engine.kmeans import Round, k_means, label_counts, nearest_centre, purity
from engine.wording import counted
from tui.draw import numbers
from tui.draw.canvas import Box, Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.marks import DOT
from tui.draw.roles import REGIONS, Role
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
    has_truth = False
    resample = "new start"

    data: Source = data_setting("penguins")
    k: int = setting(
        3, "How many clusters.", within=(2, 6), among=(2, 3, 4, 5), key="k", label="clusters"
    )
    marks: str = setting(
        "clusters", "What the marks show.", among=("clusters", "labels"), key="v", label="marks"
    )

    @property
    def steps(self) -> int:
        return 2 * len(self._rounds)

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

    def _centres(self, view: View) -> dict[str, Vector]:
        now, moved = self._round(view)
        return dict(zip(_NAMES, now.means if moved else now.centres, strict=False))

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
        if not now.changed:
            return f"No row changes cluster, so k-means stops, with a spread of {spread}."
        rows = counted(now.changed, "row changes", "rows change")
        return f"Each row joins its nearest centre: {rows} cluster. The spread is {spread}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        now, chart = self._round(view)[0], self.plane.chart(pane)
        if view.step:
            chart.regions(self._regions(now, chart))
        if self.marks == "labels":
            self.plane.scatter(chart, self.original)
        elif view.step:
            self._mark_clusters(now, chart)
        else:
            chart.points(self._x[:, 0], self._x[:, 1], Role.DATA, DOT)
        chart.key("centre", "[A]", Role.STRONG)
        for name, (across, up) in self._centres(view).items():
            column, row = chart.column(across), chart.row(up)
            chart.canvas.write(column - 1, row, f"[{name}]", Role.STRONG, Role.PICKED)
            chart.canvas.name("centres", Box(column - 1, row, 3, 1))
        return chart.finish()

    def _regions(self, now: Round, chart: Chart) -> Indices:
        """Each place takes its nearest centre's tint, or that of the commonest label there."""
        places = self.plane.under(chart)[:, list(self.plane.shown)]
        codes = nearest_centre(self._x, now.centres, places)
        if self.marks == "labels" and self.original.classes:
            codes = label_counts(now.clusters, self.original.labels, self.k).argmax(axis=1)[codes]
        return np.asarray(REGIONS[0] + codes % len(REGIONS))

    def _mark_clusters(self, now: Round, chart: Chart) -> None:
        looks = [class_look(cluster) for cluster in range(self.k)]
        for name, look, paper in zip(_NAMES, looks, REGIONS, strict=False):
            chart.key(name, *look, paper)
        chart.classes(self._x[:, 0], self._x[:, 1], now.clusters, looks, chart.room // 2)

    def _clusters(self, view: View) -> list[str]:
        sizes, number = np.bincount(self._round(view)[0].clusters, minlength=self.k), numbers.number
        return [
            f"{name}: {size} rows, at ({number(x)}, {number(y)})"
            for size, (name, (x, y)) in zip(sizes, self._centres(view).items(), strict=True)
        ]

    def working(self, view: View) -> list[str]:
        return [
            "Each predictor is first divided by its standard deviation, a measure of how widely "
            "it varies, so that both count equally. The spread adds up every row's squared "
            f"distance from its centre, and comes to {numbers.number(self._spread(view))}.",
            *(f"  {cluster}" for cluster in self._clusters(view)),
        ]

    def describe(self, view: View) -> str:
        return f"The centres, and the rows nearest to them: {'; '.join(self._clusters(view))}"
