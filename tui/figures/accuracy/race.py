"""A line against KNN as the sample grows."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.experiments.race import Heat
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.parts.curve_fits import mark_rows
from tui.figures.parts.on_curve import OnCurve, two
from tui.figures.parts.sampled import Source, data_setting

_SIZES = (10, 20, 40, 80, 160, 320)
_SAMPLES = 60
_DOTS = 40
_KNN, _LINE = (Role.FIT, "KNN", Stroke.SOLID), (Role.CLASS_0, "line", Stroke.DASHED)


@dataclass(frozen=True)
class Race(OnCurve):
    """Each step doubles n. KNN takes k = √n, and the errors are averaged over 60 samples."""

    STEP = "rows"
    FACTS = {
        "rows": "The size of each sample.",
        "line": "The line's average squared miss on new rows.",
        "knn": "KNN's.",
        "stored": "How many numbers KNN must keep.",
    }
    steps = len(_SIZES)

    data: Source = data_setting("straight", ("straight", "gentle", "curved"), "shape")

    @cached_property
    def _heats(self) -> list[Heat]:
        return [Heat.run(self.curve, n, _SAMPLES, self.rng(n)) for n in _SIZES]

    def facts(self, view: View) -> Facts:
        heat, n = self._heats[view.step], _SIZES[view.step]
        return {"rows": n, "line": heat.line_mse, "knn": heat.knn_mse, "stored": 2 * n}

    def caption(self, view: View) -> str:
        heat, n = self._heats[view.step], _SIZES[view.step]
        return (
            f"n = {n}. On new rows the line's average squared miss is {two(heat.line_mse)}, and "
            f"KNN's (k = {heat.k}) is {two(heat.knn_mse)}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        return pair(pane, partial(self._fits, view), partial(self._errors, view))

    def _fits(self, view: View, pane: Pane) -> Canvas:
        heat, every_y = self._heats[view.step], np.concatenate([h.y[0] for h in self._heats])
        chart = self.chart(pane, every_y, truth=view.truth)
        every = max(1, len(heat.x) // _DOTS)
        mark_rows(chart, heat.x[::every], heat.y[0, ::every])
        chart.line(self.curve.grid, heat.knn[0], *_KNN)
        chart.line(self.curve.grid, heat.line[0], *_LINE)
        if every > 1:
            chart.key(f"1 row in {every} shown", "", Role.DIM)
        return chart.finish()

    def _errors(self, view: View, pane: Pane) -> Canvas:
        errors = np.array([(heat.knn_mse, heat.line_mse) for heat in self._heats])
        floor, reach = self.curve.noise_variance, errors.max() - self.curve.noise_variance or 1
        ticks = tuple((float(n), str(n)) for n in _SIZES)
        chart = Chart(
            pane,
            Axis("rows, n", 9, 350, log=True, ticks=ticks),
            Axis("error", floor - 0.06 * reach, floor + 1.1 * reach),
        )
        sizes = _SIZES[: view.step + 1]
        chart.hline(floor, Role.NOISE, stroke=Stroke.DOTTED)
        for known, (ink, label, stroke) in zip(errors[: len(sizes)].T, (_KNN, _LINE), strict=True):
            chart.line(sizes, known, ink, label, stroke)
            chart.points(sizes[-1], known[-1], ink)
        chart.line_key(Role.NOISE, "Var(ε)", Stroke.DOTTED)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        heat, floor = self._heats[view.step], self.curve.noise_variance
        return [
            f"Both methods are fitted to {_SAMPLES} samples of {len(heat.x)} rows, with evenly "
            "spaced X. One sample is drawn. Each error is the mean reducible error plus Var(ε).",
            f"  line: {two(heat.line_mse - floor)} + {two(floor)} = {two(heat.line_mse)}",
            f"  KNN:  {two(heat.knn_mse - floor)} + {two(floor)} = {two(heat.knn_mse)}",
            f"KNN takes k = √n, rounded, which is {heat.k}. It keeps every row's X and Y.",
        ]

    def describe(self, view: View) -> str:
        heats = (
            f"n = {len(heat.x)}, line {two(heat.line_mse)} and KNN {two(heat.knn_mse)}"
            for heat in self._heats[: view.step + 1]
        )
        return f"The errors on new rows so far: {'; '.join(heats)}."
