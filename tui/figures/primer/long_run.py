"""A running mean settling on its expected value."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Vector
from engine.data.worlds.lotteries import LOTTERIES, Lottery
from engine.summaries import running_mean
from engine.wording import counted
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.chart import Chart
from tui.draw.numbers import short
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.draw.text import columns, sheet
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.seeded import Seeded

_TURNS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
_FEW = 20
"""Up to so many turns, each is marked."""


@dataclass(frozen=True)
class LongRun(Seeded):
    """A game of chance, and the mean of its results. Each step plays on.

    The truth adds the expected value.
    """

    STEP = "turns"
    FACTS = {
        "turns": "How many turns have been played.",
        "mean": "The mean of their results.",
        "expected": "The expected value.",
    }
    steps = len(_TURNS)
    has_truth = True

    data: str = setting("die", "The game.", among=tuple(LOTTERIES), key="d", label="game")

    @property
    def _game(self) -> Lottery:
        return LOTTERIES[self.data]

    @cached_property
    def _results(self) -> Vector:
        return self._game.sample(_TURNS[-1], self.rng())

    def _means(self, view: View) -> Vector:
        return running_mean(self._results[: _TURNS[view.step]])

    def facts(self, view: View) -> Facts:
        means = self._means(view)
        return {"turns": len(means), "mean": means[-1], "expected": self._game.expected}

    def caption(self, view: View) -> str:
        means = self._means(view)
        caption = f"After {counted(len(means), 'turn')} the mean is {means[-1]:.2f}."
        return caption + f" The expected value is {short(self._game.expected)}." * view.truth

    def draw(self, view: View, pane: Pane) -> Canvas:
        return pair(pane, partial(self._table, view), partial(self._run, view), 0.33)

    def _table(self, view: View, pane: Pane) -> Canvas:
        game, shown = self._game, 3 if view.truth else 2
        rows = [[Span(name, Role.STRONG) for name in ("value", "chance", "product")]]
        for value, tickets, term in zip(game.values, game.tickets, game.terms, strict=True):
            chance = f"{tickets}/{sum(game.tickets)}"
            rows.append([Span(str(value)), Span(chance), Span(f"{term:.2f}")])
        total = [Span(text, Role.TRUTH) for text in ("", "total", f"{game.expected:.2f}")]
        return sheet(
            columns([row[:shown] for row in rows] + [total] * view.truth, pane, ">>>"), pane
        )

    def _run(self, view: View, pane: Pane) -> Canvas:
        means, values = self._means(view), self._game.values
        turns = np.arange(1, len(means) + 1)
        x = Axis("turns", 0, max(10, len(means)), whole=True)
        chart = Chart(pane, x, Axis("value", values[0], values[-1], whole=True))
        chart.line(turns, means, Role.FIT, "mean so far")
        if view.truth:  # On top, or the settled mean would hide it.
            chart.hline(self._game.expected, Role.TRUTH, "expected")
        if len(means) <= _FEW:
            chart.points(turns, self._results[: len(means)], Role.DATA, label="result")
        return chart.finish()

    def working(self, view: View) -> list[str]:
        means = self._means(view)
        return [
            "The mean so far: add up the results, and divide by the turns.",
            f"  {self._results[: len(means)].sum():,.0f} / {len(means):,} = {means[-1]:.2f}",
            "The expected value needs no turns: multiply each value by its chance, and add up.",
        ]

    def describe(self, view: View) -> str:
        game = self._game
        odds = zip(game.values, game.tickets, strict=True)
        listed = ", ".join(f"{value} ({tickets} in {sum(game.tickets)})" for value, tickets in odds)
        return f"The values and their chances are {listed}. A line follows the mean so far."
