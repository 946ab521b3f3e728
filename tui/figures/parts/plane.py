"""The flat picture of a data set: two predictors, or one and the response."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.data.dataset import Dataset, Variable
from engine.data.describing import median
from engine.data.worlds import Curve, Mixture
from engine.data.worlds.curves import evenly_spaced
from tui.draw import curves, numbers
from tui.draw.axis import GAP, Axis, Tick
from tui.draw.canvas import Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.marks import DOT
from tui.draw.roles import REGIONS, Role
from tui.figures.parts.values import (
    axis_of,
    class_look,
    digits_for,
    exact_text,
    jittered,
    papers_of,
    rounded_text,
)

MARK_WIDTH = 5
_MOST_HELD_NAMED = 24
_THIRDS = {"low": ("▼", Role.CLASS_0), "mid": ("•", Role.DATA), "high": ("▲", Role.CLASS_1)}


@dataclass(frozen=True, eq=False)
class Plane:
    data: Dataset
    names: tuple[str, ...] = ()
    world: Curve | Mixture | None = None

    @cached_property
    def shown(self) -> tuple[int, ...]:
        """The predictors on the axes."""
        chosen = tuple(map(self.data.column_of, dict.fromkeys(self.names)))
        return chosen[:2] or (0, 1)[: self.data.p]

    @property
    def is_map(self) -> bool:
        """Whether both axes are predictors. Otherwise the response is upright."""
        return len(self.shown) == 2

    @cached_property
    def variables(self) -> tuple[Variable, Variable]:
        across, *up = (self.data.features[j] for j in self.shown)
        return across, up[0] if up else self.data.target

    @cached_property
    def axes(self) -> tuple[Axis, Axis]:
        across, up = (
            axis.with_gap_band() if np.isnan(values).any() else axis
            for axis, values in zip(self._scales(), self._values(self.data), strict=True)
        )
        return across, up

    def _scales(self) -> tuple[Axis, Axis]:
        if isinstance(self.world, Mixture) and self.is_map:
            first, second = (Axis(one.name, *self.world.limits) for one in self.variables)
            return first, second
        if isinstance(self.world, Curve):
            # Fixed by the truth, so that the picture keeps still from sample to sample.
            f, room = self.world.f(self.world.grid), 2.5 * max(self.world.noise_sd, 0.4)
            across = Axis(self.world.feature, *self.world.limits)
            return across, Axis(self.world.target, f.min() - room, f.max() + room)
        x, y = self._values(self.data)
        return axis_of(self.variables[0], x), axis_of(self.variables[1], y)

    @cached_property
    def typical(self) -> Vector:
        """What predictors off the axes are held at: the median, or the commonest level."""
        pairs = zip(self.data.features, self.data.x.T, strict=True)
        row = [np.bincount(x.astype(int)).argmax() if f.levels else median(x) for f, x in pairs]
        return np.array(row, dtype=np.float64)

    def held(self) -> tuple[str, ...]:
        """A paragraph on what the other predictors are held at, if there are any."""
        others = [j for j in range(self.data.p) if j not in self.shown]
        values = (
            f"{self.data.features[j].name} = {exact_text(self.data.features[j], self.typical[j])}"
            for j in others[:_MOST_HELD_NAMED]
        )
        more = len(others) - _MOST_HELD_NAMED
        rest = f", and {more:,} more at their medians or commonest levels" * (more > 0)
        return (f"The other predictors are held at {', '.join(values)}{rest}.",) if others else ()

    def row_at(self, cursor: tuple[float, float]) -> Vector:
        return np.asarray(self._rows(self.axes, np.array(cursor[:1]), np.array(cursor[1:]))[0])

    def grid(self, width: int, height: int) -> Matrix:
        """A row for the centre of each cell of a grid over the plane's own axes.

        For a grid to draw, use `under`: a chart's axes are wider.
        """
        return self._rows(self.axes, evenly_spaced(width), evenly_spaced(height))

    def under(
        self, chart: Chart, across: int = 1, down: int = 2, *, corners: bool = False
    ) -> Matrix:
        """The grid of a chart, with each cell cut this finely. `down=0` gives one line of it."""
        # A cut on a border is in the upper cell, as its tick is, so corners lean the other way.
        x, y = (
            np.linspace(0, 1, size + 1) - 1e-11 if corners else evenly_spaced(size)
            for size in (across * chart.plot.width, max(1, down * chart.plot.height))
        )
        return self._rows((chart.x, chart.y), x, y)

    def _rows(self, axes: tuple[Axis, Axis], across: Vector, up: Vector) -> Matrix:
        """A whole row for each pair of these shares of the axes, top row first."""
        rows = np.tile(self.typical, (len(across) * len(up), 1))
        for j, axis, share in zip(self.shown, axes, np.meshgrid(across, up[::-1]), strict=False):
            levels, values = len(self.data.features[j].levels), axis.at(share.ravel())
            values = np.where(values < axis.gaps_from, values, np.nan)
            rows[:, j] = np.clip(np.round(values), 0, levels - 1) if levels else values
        return rows

    def place_text(self, row: Vector) -> str:
        """Where a row is, on the axes."""
        places = []
        for j, axis in zip(self.shown, self.axes, strict=False):
            feature, ends = self.data.features[j], np.array([axis.low, axis.high])
            text = rounded_text(feature, row[j], ends)
            if not (feature.qualitative or feature.is_date or np.isnan(row[j])):
                text = numbers.short(row[j], digits_for(ends))
            places.append(f"{feature.name} = {text}")
        return ", ".join(places)

    def chart(
        self,
        pane: Pane,
        marked: Mapping[int, tuple[Tick, ...]] | None = None,
        *,
        equal: bool = False,
    ) -> Chart:
        """`marked` gives extra ticks for a predictor's axis."""
        x, y = self.axes
        if marked is not None:
            x = replace(x, marked=x.marked + marked.get(self.shown[0], ()))
            y = replace(y, marked=y.marked + (marked.get(self.shown[1], ()) if self.is_map else ()))
        chart = Chart(pane, x, y, gutter=0 if marked is None else MARK_WIDTH, equal=equal)
        if self.data.p > len(self.shown):
            chart.aside = "others held typical"
        return chart

    def scatter(self, chart: Chart, rows: Dataset, *, thin: bool = True) -> None:
        """Mark the rows by class, or on a map by low, middle and high response."""
        self._mark_gap_bands(chart)
        if self.is_curve and thin:
            rows = rows.rows(self.thinned(chart, rows))
        x, y = self.places_of(rows)
        x, y = (jittered(v, variable) for v, variable in zip((x, y), self.variables, strict=True))
        if self.is_curve:
            chart.points(x, y, Role.DATA, DOT, "data")
            return
        if rows.classes:
            codes, looks = rows.labels, [class_look(code) for code in range(rows.classes)]
            for code, level in enumerate(rows.target.levels):
                paper = REGIONS[code % len(REGIONS)] if chart.has_regions else None
                chart.key(chart.pane.shorten(level, 12), *looks[code], paper)
        else:
            thirds = np.quantile(self.data.y, [1 / 3, 2 / 3])
            codes, looks = np.searchsorted(thirds, rows.y, side="right"), [*_THIRDS.values()]
            for label, look in _THIRDS.items():
                chart.key(label, *look)
        chart.classes(x, y, codes, looks, chart.room if thin and rows.n > chart.room else 0)

    def _mark_gap_bands(self, chart: Chart) -> None:
        """Fence off the rows that lack a shown predictor, and count them in the key."""
        if lacking := int(np.isnan(self._values(self.data)).any(axis=0).sum()):
            chart.key(f"{lacking:,} missing", GAP, Role.DIM)
            chart.vline(chart.x.gaps_from, Role.DIM)
            if chart.plot.holds(chart.plot.x, row := chart.row(chart.y.gaps_from)):
                chart.canvas.write(chart.plot.x, row, "╌" * chart.plot.width, Role.DIM)

    def thinned(self, chart: Chart, rows: Dataset) -> Indices:
        """As many of a curve's rows as there is room for. The key says if any are left out."""
        if rows.n <= (most := chart.room):
            return np.arange(rows.n)
        chart.caveat = f"{most} of {rows.n:,} shown"
        # Evenly by rank of X, so that the sparse ends of a curve keep their share of the rows.
        by_x = np.argsort(rows.x[:, self.shown[0]], kind="stable")
        return by_x[np.linspace(0, rows.n - 1, most).round().astype(np.intp)]

    def places(self, chart: Chart) -> Matrix:
        """The rows to predict for `predicted`: two to each cell of a map, or column of a curve."""
        return self.under(chart, 2, 0) if self.is_curve else self.under(chart)

    def predicted(
        self, chart: Chart, rows: Dataset, predictions: Vector, label: str, *, truth: bool = False
    ) -> None:
        """Draw a model's predictions for `places` as regions or a curve, with the rows."""
        if not self.is_curve:
            chart.regions(papers_of(rows, predictions))
        if truth:
            self.truth(chart)
        self.scatter(chart, rows)
        self._name_regions(chart, predictions)
        if self.is_curve:
            chart.line(chart.lattice(2)[0], predictions, Role.FIT, label)

    @property
    def is_curve(self) -> bool:
        return not self.is_map and not self.data.classes

    def _name_regions(self, chart: Chart, predictions: Vector) -> None:
        """With more classes than tints, write each class in its region."""
        if self.data.classes <= len(REGIONS):
            return
        left, top, width, height = chart.plot
        cells = predictions.reshape(2 * height, width)[1::2].astype(np.intp)
        for code in np.unique(cells).tolist():
            for longest in (20, 14, 9, 5):
                name = chart.pane.shorten(self.data.target.levels[code], longest)
                size = max(1, min(width, chart.pane.measure(name)))
                runs = np.lib.stride_tricks.sliding_window_view(cells == code, size, axis=1)
                if len(places := np.argwhere(runs.all(axis=2))):
                    y, x = places[np.abs(places - places.mean(axis=0)).sum(axis=1).argmin()]
                    chart.canvas.write(left + int(x), top + int(y), name, Role.STRONG)
                    break

    def highlight(self, chart: Chart, rows: Dataset) -> None:
        """Pick some rows out, such as a point's neighbours. Classes keep their shapes."""
        x, y = self.places_of(rows)
        if not rows.classes:
            chart.points(x, y, Role.FOCUS)
            return
        for across, up, code in zip(x.tolist(), y.tolist(), rows.labels.tolist(), strict=True):
            if chart.plot.holds(column := chart.column(across), row := chart.row(up)):
                chart.canvas.put(column, row, *class_look(code), Role.PICKED)

    def truth(self, chart: Chart) -> None:
        """Draw f, or the Bayes boundary."""
        if isinstance(self.world, Curve):
            chart.line(self.world.grid, self.world.f(self.world.grid), Role.TRUTH, "true f")
        elif self.world and self.is_map:
            corners = self.under(chart, 2, 4, corners=True)  # Of each braille dot.
            best = self.world.bayes(corners).reshape(4 * chart.plot.height + 1, -1)
            changes = (best[:-1, :-1] != best[1:, :-1]) | (best[:-1, :-1] != best[:-1, 1:])
            chart.dots(curves.pack(changes), Role.TRUTH, "Bayes", Stroke.HEAVY)

    def places_of(self, rows: Dataset) -> tuple[Vector, Vector]:
        """Where the rows are drawn. Those that lack a value are in that axis's band for gaps."""
        x, y = self._values(rows)
        return self.axes[0].placed(x), self.axes[1].placed(y)

    def _values(self, rows: Dataset) -> tuple[Vector, Vector]:
        return rows.x[:, self.shown[0]], rows.x[:, self.shown[1]] if self.is_map else rows.y
