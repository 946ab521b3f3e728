"""Where a split sends the rows that lack its predictor."""

import math
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.trees.gaps import Way, ways_for_gaps
from engine.wording import counted
from tui.draw import numbers
from tui.draw.axis import GAP
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.marks import SPECK
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.picking import picked_bars
from tui.figures.parts.plane import Plane
from tui.figures.trees._blanked import Blanked


@dataclass(frozen=True)
class GapSplit(Blanked):
    """The first predictor's best cut with its gaps sent left, sent right, and set apart."""

    SHOWS_MAP = False
    STEP = "way"
    FACTS = {
        "way": "left, right or apart.",
        "cut": "The best cut with the gaps sent this way; infinite if they are set apart.",
        "rss": "The RSS that it leaves.",
        "missing": "How many rows lack the predictor.",
        "best_way": "The way with the least RSS.",
        "best_step": "Its step.",
    }

    gaps: int = setting(40, "Rub out the first predictor in this many rows.", within=(0, 10_000))

    @cached_property
    def _ways(self) -> dict[str, Way]:
        self.need_numbers()
        return ways_for_gaps(self.train, 0, self.rules)

    @property
    def steps(self) -> int:
        return len(self._ways)

    @property
    def _best(self) -> str:
        return min(self._ways, key=lambda name: self._ways[name].rss)

    @property
    def _missing(self) -> int:
        return int(np.isnan(self.train.x[:, 0]).sum())

    def _way(self, view: View) -> tuple[str, Way]:
        return list(self._ways.items())[view.step]

    def facts(self, view: View) -> Facts:
        name, way = self._way(view)
        return {
            "way": name,
            "cut": way.s,
            "rss": way.rss,
            "missing": self._missing,
            "best_way": self._best,
            "best_step": list(self._ways).index(self._best),
        }

    def _verdict(self, name: str) -> str:
        way, predictor = self._ways[name], self.train.features[0].name
        split = f"With the gaps sent {name}, the best cut is {predictor} < {numbers.short(way.s)}"
        if way.s == math.inf:
            split = f"With the gaps set apart, the split asks only if {predictor} is known"
        return f"{split}. It leaves RSS {self.total_text(way.rss)}."

    def caption(self, view: View) -> str:
        if view.veiled:
            name = self.train.features[0].name
            return f"{self._missing:,} of the {self.train.n:,} rows lack a value for {name}."
        name = self._way(view)[0]
        return self._verdict(name) + " The tree takes this way." * (name == self._best)

    def draw(self, view: View, pane: Pane) -> Canvas:
        def bars(room: Pane) -> Canvas:
            known = not view.veiled
            scores = [
                Bar(name, [(w.rss * known, Role.TRAIN)], self.total_text(w.rss) if known else "")
                for name, w in self._ways.items()
            ]
            full = float(self.tree.loss[0])
            return picked_bars("RSS if the gaps go", scores, view.step if known else -1, room, full)

        return pair(pane, partial(self._rows, view), bars, 0.64, stacked=0.75)

    def _rows(self, view: View, pane: Pane) -> Canvas:
        plane = Plane(self.train.columns([0]))
        chart, (name, way) = plane.chart(pane), self._way(view)
        x, y = plane.places_of(plane.data)
        across, gaps = plane.axes[0], np.isnan(plane.data.x[:, 0])
        start, end = across.gaps_from, across.high
        # Spread over the band, or they would all share one column.
        x[gaps] += (end - start) * np.linspace(-0.3, 0.3, self._missing)
        chart.vline(start, Role.DIM)
        chart.key("missing", GAP, Role.DIM)
        chart.canvas.name("gaps", chart.box((start, end), (chart.y.low, chart.y.high)))
        chart.points(x, y, Role.DATA, SPECK)
        if not view.veiled:
            s, (left, right) = min(way.s, start), way.means
            chart.vline(s, Role.FOCUS, "cut")
            in_gaps = left if name == "left" else right
            for low, high, mean in (across.low, s, left), (s, start, right), (start, end, in_gaps):
                if low < high:
                    chart.line((low, high), (mean, mean), Role.FIT)
            chart.line_key(Role.FIT, "mean")
        return chart.finish()

    def working(self, view: View) -> list[str]:
        way = self._way(view)[1]
        on_right = int(way.goes_right.sum())
        sides = zip(("left", "right"), (self.train.n - on_right, on_right), way.means, strict=True)
        return [
            *(
                f"The {side} box has {counted(n, 'row')}, with mean {numbers.number(mean)}."
                for side, n, mean in sides
            ),
            "The rows with gaps count like any others, in their box's mean and in its RSS.",
        ]

    def describe(self, view: View) -> str:
        return " ".join(map(self._verdict, self._ways))
