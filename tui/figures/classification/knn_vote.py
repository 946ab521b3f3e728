"""One query point, its nearest neighbours and their vote."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine import knn
from engine.arrays import Indices, Vector
from engine.data.worlds import Mixture
from engine.errors import InputError
from engine.knn.votes import count_votes, distances_from, tied
from tui.draw import numbers
from tui.draw.bars import bar_chart
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.panels import above, beside, is_wide
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.ballots import class_bars, tally
from tui.figures.parts.sampled import Sampled, Source, data_setting
from tui.figures.parts.values import class_look, papers_of

_LISTED = 9


@dataclass(frozen=True)
class KnnVote(Sampled):
    """The k training rows nearest to the crosshair, and each class's share of their vote."""

    FACTS = {  # noqa: RUF012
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

    def _nearest(self, view: View) -> tuple[Indices, Vector]:
        rows, distances = knn.neighbours(self.train, self._row(view)[None], self._k)
        return rows[0], distances[0]

    def _votes(self, view: View) -> Indices:
        return np.asarray(count_votes(self.train, self._row(view)[None], self._k)[0])

    @cached_property
    def _tied_share(self) -> float:
        return float(tied(count_votes(self.train, self.plane.grid(50, 30), self._k)).mean())

    def facts(self, view: View) -> Facts:
        votes = self._votes(view)
        return {
            "winner": self.train.target.levels[votes.argmax()],
            "share": votes.max() / self._k,
            "tied_share": self._tied_share,
        }

    def caption(self, view: View) -> str:
        votes = self._votes(view)
        winner = self.train.target.levels[votes.argmax()]
        result = (
            f": a tie, which goes to {winner}" if tied(votes[None]) else f", so KNN says {winner}"
        )
        caption = f"With k = {self._k} the vote here is {tally(self.train, votes)}{result}."
        if self.ties and not view.veiled:
            extent = numbers.percent(self._tied_share) if self._tied_share else "none"
            caption += f" The vote is tied on {extent} of the map."
        return caption

    def draw(self, view: View, pane: Pane) -> Canvas:
        # The bars go the other way from the panels, so each has the room that it needs.
        outer, inner = (beside, above) if is_wide(pane) else (above, beside)
        votes = class_bars(self.train, self._votes(view) / self._k)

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
        plane, (nearest, distances) = self.plane, self._nearest(view)
        chart = plane.chart(pane)
        if self.ties and not view.veiled:
            self._tint_ties(chart)
        else:
            grid = plane.grid(chart.plot.width, 2 * chart.plot.height)
            inside = distances_from(self.train, self._row(view), grid) <= distances[-1]
            chart.regions(np.where(inside, Role.LIT, Role.PAGE).reshape(-1, chart.plot.width))
        plane.scatter(chart, self.train)
        plane.highlight(chart, self.train.rows(nearest))
        chart.key("voter", " ", Role.TEXT, Role.PICKED)
        chart.crosshair(view.cursor)
        return chart.finish()

    def _tint_ties(self, chart: Chart) -> None:
        left, top, width, height = chart.plot
        votes = count_votes(self.train, self.plane.grid(width, height), self._k)
        ties = tied(votes).reshape(height, width)
        papers = papers_of(self.train, votes.argmax(axis=1).astype(np.float64))
        chart.regions(np.where(ties, Role.PAGE, papers.reshape(height, width)).repeat(2, axis=0))
        for y, x in np.argwhere(ties).tolist():
            chart.canvas.put(left + x, top + y, "=", Role.FOCUS)
        chart.key("tie", "=", Role.FOCUS)

    def working(self, view: View) -> list[str]:
        (nearest, distances), votes = self._nearest(view), self._votes(view)
        levels, labels = self.train.target.levels, self.train.labels[nearest[:_LISTED]].tolist()
        return [
            f"The nearest rows to {self.plane.place_text(self._row(view))}, once the "
            "predictors have been put on one scale (standardised):",
            *(
                f"  {distance:.2f} away  {class_look(code)[0]} {levels[code][:20]}"
                for distance, code in zip(distances, labels, strict=False)
            ),
            *[f"  and {self._k - _LISTED} more"] * (self._k > _LISTED),
            f"The estimated chance of {levels[votes.argmax()]} is its share of the vote.",
            f"  {votes.max()} / {self._k} = {votes.max() / self._k:.0%}",
            *filter(None, [self.plane.held()]),
        ]

    def describe(self, view: View) -> str:
        place = self.plane.place_text(self._row(view))
        return (
            f"A map of {self.train.n:,} training rows. The {self._k} nearest to {place} are boxed."
        )


FIGURE = KnnVote
