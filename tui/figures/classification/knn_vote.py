"""One query point, its nearest neighbours and their vote."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from engine import knn
from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset
from engine.data.worlds import Mixture
from engine.knn.distance import Metric
from engine.knn.votes import Voters, tied
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.bars import bar_chart
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.chart import Chart
from tui.draw.panels import above, beside, is_wide
from tui.draw.roles import Role
from tui.draw.text import columns, sheet
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.ballots import class_bars, sharing_text, tally, vote_text
from tui.figures.parts.plane import Plane
from tui.figures.parts.sampled import Sampled, Source, data_setting
from tui.figures.parts.values import class_look, papers_of

_LOW, _HIGH = 3.0, 7.0


class _Strip(Plane):
    """The middle of a simulated map: wide and low, so that it fills a window when true to scale."""

    @cached_property
    def axes(self) -> tuple[Axis, Axis]:
        across, up = super().axes
        return across, replace(up, low=_LOW, high=_HIGH)


@dataclass(frozen=True)
class KnnVote(Sampled):
    """The k training rows nearest to the crosshair, and each class's share of their vote."""

    FACTS = {
        "winner": "KNN's answer at the crosshair.",
        "share": "The winner's share of the vote.",
        "sharing": "How many equally near rows share the last votes.",
        "tied_share": "The share of the map where the vote is tied.",
    }
    has_crosshair = True

    data: Source = data_setting("bends", ("bends", "three"))
    k: int = setting(
        5, "How many rows vote.", within=(1, 200), among=(1, 3, 4, 5, 15), key="k", label="voters"
    )
    ties: bool = setting(False, "Tint the map by the winner, and mark where the vote is tied.")
    strip: bool = setting(False, "Keep to the middle of a simulated map, and draw it to scale.")
    whole: bool = setting(False, "In the strip, round to whole numbers, so that distances tie.")

    @property
    def _in_strip(self) -> bool:
        return self.strip and isinstance(self.world, Mixture)

    @cached_property
    def original(self) -> Dataset:
        if not self.world or not self._in_strip:
            return super().original
        rows = self.world.sample(10 * self.n, self.rng(0))
        rows = rows.rows((rows.x[:, 1] >= _LOW) & (rows.x[:, 1] <= _HIGH)).rows(slice(self.n))
        if not self.whole:
            return rows
        # One row at each place, since a second would be hidden.
        places, first = np.unique(rows.x.round(), axis=0, return_index=True)
        return replace(rows.rows(first), x=places)

    @cached_property
    def plane(self) -> Plane:
        return _Strip(self.original, (), self.world) if self._in_strip else super().plane

    @property
    def _standardise(self) -> bool:
        """A world's predictors are on one scale already."""
        return not self.world

    @property
    def _k(self) -> int:
        self.need_map_of_classes()
        return min(self.k, self.train.n)

    def _row(self, view: View) -> Vector:
        # Rounded, so that the crosshair can be exactly as far from one row as from another.
        row = self.picked_row(view)
        return (4 * row).round() / 4 if self.whole and self._in_strip else row

    def _voters(self, view: View) -> Voters:
        return Voters.of(self.train, self._row(view), self._k, self._standardise)

    def _shares(self, view: View) -> Vector:
        return np.asarray(self._shares_at(self._row(view)[None])[0])

    def _shares_at(self, x: Matrix) -> Matrix:
        return knn.class_shares(self.train, x, self._k, self._standardise)

    @cached_property
    def _tied_share(self) -> float:
        return float(tied(self._shares_at(self.plane.grid(50, 30))).mean())

    def facts(self, view: View) -> Facts:
        shares = self._shares(view)
        return {
            "winner": self.train.target.levels[shares.argmax()],
            "share": shares.max(),
            "sharing": self._voters(view).sharing,
            "tied_share": self._tied_share,
        }

    def caption(self, view: View) -> str:
        shares = self._shares(view)
        winner = self.train.target.levels[shares.argmax()]
        result = (
            f": a tie, which goes to {winner}" if tied(shares[None]) else f", so KNN says {winner}"
        )
        votes = tally(self.train, self._k * shares)
        caption = f"With k = {self._k} the vote here is {votes}{result}."
        caption += sharing_text(self._voters(view))
        if self.ties and not view.veiled:
            extent = numbers.percent(self._tied_share) if self._tied_share else "none"
            caption += f" The vote is tied on {extent} of the map."
        return caption

    def draw(self, view: View, pane: Pane) -> Canvas:
        # The bars go the other way from the panels, so each has the room that it needs.
        outer, inner = (beside, above) if is_wide(pane) else (above, beside)
        votes = class_bars(self.train, self._shares(view))

        def vote(room: Pane) -> Canvas:
            return bar_chart("Share of the vote", votes, room, 1.0)

        def detail(room: Pane) -> Canvas:
            if not view.truth or not isinstance(self.world, Mixture):
                return self._roll(view, room)
            truth = class_bars(self.train, self.world.probabilities(self._row(view)[None])[0])
            return bar_chart("True chances", truth, room, 1.0)

        def shares(room: Pane) -> Canvas:
            rows = (self.train.classes + 2) / pane.height
            return inner(room, vote, detail, min(0.5, rows) if is_wide(pane) else 0.5)

        return outer(pane, partial(self._map, view), shares, 0.64)

    def _roll(self, view: View, pane: Pane) -> Canvas:
        """The voters, nearest first."""
        voters = self._voters(view)
        rows = [[Span(name, Role.STRONG) for name in ("class", "distance", "vote")]]
        for row, distance, vote in zip(voters.rows, voters.distances, voters.votes, strict=True):
            mark = Span(*class_look(int(self.train.y[row])))
            rows.append([mark, Span(f"{distance:.2f}"), Span(vote_text(vote))])
        lines = columns(rows, pane, ">>>")
        if len(lines) > pane.height > 1:
            lines[pane.height - 1] = [Span(f"and {len(lines) - pane.height + 1} more", Role.DIM)]
        return sheet(lines, pane)

    def _map(self, view: View, pane: Pane) -> Canvas:
        plane, voters = self.plane, self._voters(view)
        chart = plane.chart(pane, equal=self._in_strip)
        if self.ties and not view.veiled:
            self._tint_ties(chart)
        elif not self.ties:
            grid = plane.under(chart)
            distances = Metric.of(self.train, self._standardise).distances(self._row(view), grid)
            inside = distances <= voters.distances[-1]
            chart.regions(np.where(inside, Role.LIT, Role.PAGE))
        plane.scatter(chart, self.train)
        plane.highlight(chart, self.train.rows(voters.rows))
        chart.key("voter", " ", Role.TEXT, Role.PICKED)
        chart.crosshair(view.cursor)
        return chart.finish()

    def _tint_ties(self, chart: Chart) -> None:
        shares = self._shares_at(self.plane.under(chart, 1, 1))
        winners = papers_of(self.train, shares.argmax(axis=1))
        papers = np.where(tied(shares), Role.PAGE, winners).reshape(-1, chart.plot.width)
        chart.regions(papers.repeat(2, axis=0))
        chart.stamp(tied(shares), "=", Role.FOCUS, "tie")

    def working(self, view: View) -> list[str]:
        voters, shares = self._voters(view), self._shares(view)
        scale = ", once the predictors are standardised" * self._standardise
        level = self.train.target.levels[shares.argmax()]
        return [
            f"The voters are the rows within {voters.distances[-1]:.2f} of "
            f"{self.plane.place_text(self._row(view))}{scale}.{sharing_text(voters)}",
            f"The estimated chance of {level} is its share of the vote.",
            f"  {vote_text(self._k * shares.max())} / {self._k} = {shares.max():.0%}",
            *self.plane.held(),
        ]

    def describe(self, view: View) -> str:
        place, boxed = self.plane.place_text(self._row(view)), len(self._voters(view).rows)
        return f"A map of {self.train.n:,} training rows. The {boxed} nearest to {place} are boxed."
