"""One query point, its nearest neighbours and their vote."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine import knn
from engine.arrays import Vector
from engine.data.worlds import Mixture
from engine.errors import InputError
from engine.knn.distance import Metric
from engine.knn.votes import Voters, tied
from tui.draw import numbers
from tui.draw.bars import bar_chart
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.panels import above, beside, is_wide
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.ballots import class_bars, sharing_text, tally, vote_text
from tui.figures.parts.sampled import Sampled, Source, data_setting
from tui.figures.parts.values import class_look, papers_of

_LISTED = 9


@dataclass(frozen=True)
class KnnVote(Sampled):
    """The k training rows nearest to the crosshair, and each class's share of their vote."""

    FACTS = {
        "winner": "KNN's answer at the crosshair.",
        "share": "The winner's share of the vote.",
        "tied_share": "The share of the map where the vote is tied.",
    }

    data: Source = data_setting("bends", ("bends", "three"))  # noqa: RUF009
    k: int = setting(
        5, "How many rows vote.", within=(1, 200), among=(1, 3, 4, 5, 15), key="k", label="voters"
    )
    ties: bool = setting(False, "Tint the map by the winner, and mark where the vote is tied.")

    @property
    def has_crosshair(self) -> bool:
        return True

    @property
    def _k(self) -> int:
        if not self.train.classes or not self.plane.is_map:
            raise InputError("This figure needs two predictors and a class to predict.")
        return min(self.k, self.train.n)

    def _row(self, view: View) -> Vector:
        return self.plane.row_at(view.cursor or (0.5, 0.5))

    def _voters(self, view: View) -> Voters:
        return Voters.of(self.train, self._row(view), self._k)

    def _shares(self, view: View) -> Vector:
        return np.asarray(knn.class_shares(self.train, self._row(view)[None], self._k)[0])

    @cached_property
    def _tied_share(self) -> float:
        return float(tied(knn.class_shares(self.train, self.plane.grid(50, 30), self._k)).mean())

    def facts(self, view: View) -> Facts:
        shares = self._shares(view)
        return {
            "winner": self.train.target.levels[shares.argmax()],
            "share": shares.max(),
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

        def shares(room: Pane) -> Canvas:
            if not isinstance(self.world, Mixture):
                return vote(room)
            truth = class_bars(self.train, self.world.probabilities(self._row(view)[None])[0])
            title, bars = ("True chances", truth) if view.truth else ("", [])
            return inner(room, vote, lambda half: bar_chart(title, bars, half, 1.0))

        share = 0.66 if is_wide(pane) else 0.76
        return outer(pane, lambda room: self._map(view, room), shares, share)

    def _map(self, view: View, pane: Pane) -> Canvas:
        plane, voters = self.plane, self._voters(view)
        chart = plane.chart(pane)
        if self.ties and not view.veiled:
            self._tint_ties(chart)
        else:
            grid = plane.under(chart)
            distances = Metric.of(self.train, standardise=True).distances(self._row(view), grid)
            inside = distances <= voters.distances[-1]
            chart.regions(np.where(inside, Role.LIT, Role.PAGE).reshape(-1, chart.plot.width))
        plane.scatter(chart, self.train)
        plane.highlight(chart, self.train.rows(voters.rows))
        chart.key("voter", " ", Role.TEXT, Role.PICKED)
        chart.crosshair(view.cursor)
        return chart.finish()

    def _tint_ties(self, chart: Chart) -> None:
        left, top, width, height = chart.plot
        shares = knn.class_shares(self.train, self.plane.under(chart, 1, 1), self._k)
        ties = tied(shares).reshape(height, width)
        papers = papers_of(self.train, shares.argmax(axis=1).astype(np.float64))
        chart.regions(np.where(ties, Role.PAGE, papers.reshape(height, width)).repeat(2, axis=0))
        for y, x in np.argwhere(ties).tolist():
            chart.canvas.put(left + x, top + y, "=", Role.FOCUS)
        chart.key("tie", "=", Role.FOCUS)

    def working(self, view: View) -> list[str]:
        voters, shares = self._voters(view), self._shares(view)
        levels, labels = self.train.target.levels, self.train.labels[voters.rows[:_LISTED]].tolist()
        unlisted = len(voters.rows) - len(labels)
        return [
            f"The nearest rows to {self.plane.place_text(self._row(view))}, once the "
            "predictors have been put on one scale (standardised):",
            *(
                f"  {distance:.2f} away  {class_look(code)[0]} {levels[code][:20]}"
                + f", {vote_text(vote)} of a vote" * bool(vote < 1)
                for distance, vote, code in zip(
                    voters.distances, voters.votes, labels, strict=False
                )
            ),
            *[f"  and {unlisted} more"] * bool(unlisted),
            f"The estimated chance of {levels[shares.argmax()]} is its share of the vote.",
            f"  {vote_text(self._k * shares.max())} / {self._k} = {shares.max():.0%}",
            *filter(None, [self.plane.held()]),
        ]

    def describe(self, view: View) -> str:
        place, boxed = self.plane.place_text(self._row(view)), len(self._voters(view).rows)
        return f"A map of {self.train.n:,} training rows. The {boxed} nearest to {place} are boxed."


FIGURE = KnnVote
