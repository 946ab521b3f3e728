"""A tree and a straight line, on a boundary that turns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from engine.arrays import Matrix, Vector
from engine.data.worlds.tilted import tilted
from engine.experiments.tilting import Match, tree_against_line
from engine.linear.model import predict_linear
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import beside
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.plane import Plane
from tui.figures.parts.sampled import TEST_ROWS
from tui.figures.parts.seeded import Seeded

_ANGLES = (0, 15, 30, 45, 60, 75, 90)


@dataclass(frozen=True)
class TiltedBoundary(Seeded):
    """A pruned tree's regions beside a linear model's. Each step turns the true boundary."""

    STEP = "angle"
    FACTS = {
        "angle": "How far the boundary is turned, in degrees.",
        "tree_error": "The tree's test error.",
        "line_error": "The linear model's test error.",
        "leaves": "The tree's leaves, chosen by the least five-fold CV error.",
    }
    steps = len(_ANGLES)
    has_truth = True

    shape: str = setting("straight", "The true boundary.", among=("straight", "square"), key="d")
    n: int = setting(110, "Training rows.", within=(20, 1000))
    rows: bool = setting(True, "Whether the training rows are drawn.", key="v")

    @cached_property
    def _races(self) -> list[Match]:
        races = []
        for angle in _ANGLES:
            world, rng = tilted(self.shape, angle), self.rng()
            train, test = world.sample(self.n, rng), world.sample(TEST_ROWS, rng)
            races.append(tree_against_line(train, test, rng))
        return races

    def facts(self, view: View) -> Facts:
        race = self._races[view.step]
        return {
            "angle": _ANGLES[view.step],
            "tree_error": race.tree_error,
            "line_error": race.line_error,
            "leaves": race.tree.leaves,
        }

    def caption(self, view: View) -> str:
        race = self._races[view.step]
        return (
            f"Turned by {_ANGLES[view.step]}°: test error is {numbers.percent(race.tree_error)} "
            f"for the tree, with {numbers.leaves(race.tree.leaves)}, and "
            f"{numbers.percent(race.line_error)} for the line."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        race = self._races[view.step]
        plane, tree = Plane(race.train, (), tilted(self.shape, _ANGLES[view.step])), race.tree
        rows = race.train if self.rows else race.train.rows(slice(0))

        def panel(name: str, predict: Callable[[Matrix], Vector], room: Pane) -> Canvas:
            chart = plane.chart(room, equal=True)
            chart.key(name, "", Role.STRONG)
            plane.predicted(chart, rows, predict(plane.places(chart)), name, truth=view.truth)
            return chart.finish()

        line = partial(predict_linear, plane.data)
        return beside(pane, partial(panel, "TREE", tree.predict), partial(panel, "LINE", line))

    def working(self, view: View) -> list[str]:
        race = self._races[view.step]
        return [
            f"Both are fitted to the same {self.n} rows. Five-fold CV prunes the tree. The line "
            f"comes from logistic regression. Each then classifies {TEST_ROWS:,} fresh rows:",
            *(
                f"  {name}  {error * TEST_ROWS:.0f} wrong / {TEST_ROWS:,} = {error:.1%}"
                for name, error in (("tree", race.tree_error), ("line", race.line_error))
            ),
        ]

    def describe(self, view: View) -> str:
        bayes = tilted(self.shape, _ANGLES[view.step]).bayes_error
        return (
            f"The true boundary is {self.shape}, and the Bayes rate is {numbers.percent(bayes)}. "
            "The tree's border runs only along the axes. The line may lie at any angle."
        )
