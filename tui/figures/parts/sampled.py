"""Figures that fit something to rows: simulated, bundled, or the user's own."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, TypeAlias, Union

import numpy as np

from engine.arrays import Indices, Vector
from engine.assessment.validation import make_folds
from engine.data.dataset import Dataset
from engine.data.worlds import CURVES, MIXTURES, Curve, Mixture
from engine.errors import InputError, suggest
from tui.figures.core.figure import View
from tui.figures.core.settings import setting, settings_of
from tui.figures.parts.plane import Plane
from tui.figures.parts.seeded import Seeded
from tui.tables import bundled

if TYPE_CHECKING:
    from tui.tables.table import Table

Source: TypeAlias = Union[str, "Table", Dataset]
TEST_ROWS = 4000


def data_setting(default: str, among: tuple[str, ...] = (), label: str = "data") -> Source:
    """The `data` setting with a figure's own default. `d` cycles through `among`."""
    doc = "A simulated world, a bundled data set, or a table in the course's folder."
    return setting(default, doc, among=among, key="d" if among else "", label=label, free=True)


@dataclass(frozen=True)
class Sampled(Seeded):
    CROSS_VALIDATES: ClassVar[bool] = False
    """On real data, whether `r` draws fresh folds. Otherwise it draws a bootstrap sample."""

    data: Source = data_setting("hitters")
    target: str = setting("", "The response. A bundled data set has a usual one.")
    features: tuple[str, ...] = setting((), 'The predictors; ["*"] for all that are usable.')
    log: tuple[str, ...] = setting((), "Columns to take logarithms of.")
    axes: tuple[str, ...] = setting((), "The two predictors of a map; by default the first two.")
    n: int = setting(100, "Training rows, in a simulated world.", within=(10, 1000))
    noise: float = setting(1.0, "The standard deviation of ε, on a curve.", within=(0.0, 5.0))

    @property
    def world(self) -> Curve | Mixture | None:
        """The truth, if the rows are simulated."""
        if not isinstance(self.data, str):
            return None
        if self.data in CURVES:
            return replace(CURVES[self.data], noise_sd=self.noise)
        return MIXTURES.get(self.data)

    @property
    def has_truth(self) -> bool:
        return self.world is not None

    @property
    def resample(self) -> str:
        if self.world:
            return "new sample"
        return "new folds" if self.CROSS_VALIDATES else "resample"

    def offers(self, name: str) -> bool:
        if name == "data":
            return self.data in settings_of(type(self))["data"].among
        return self.world is not None or name not in ("n", "noise")

    @cached_property
    def original(self) -> Dataset:
        """The rows before any bootstrap."""
        if world := self.world:
            return world.sample(self.n, self.rng(0))
        if isinstance(self.data, Dataset):
            return self.data
        if not isinstance(self.data, str):
            from tui.tables.selecting import select

            if not self.target:
                raise InputError('Name the column to predict, as in target = "price".')
            features = None if self.features in ((), bundled.ALL) else self.features
            return select(self.data, self.target, features, log=self.log, complete_rows=True).data
        if self.data not in bundled.SETS:
            hint = suggest(self.data, [*bundled.SETS, *CURVES, *MIXTURES])
            raise InputError(f"There is no data set '{self.data}'. {hint}")
        return bundled.load(self.data, self.target or None, self.features or None, self.log or None)

    @cached_property
    def train(self) -> Dataset:
        rows = self.original
        if self.world or self.CROSS_VALIDATES or not self.resamples:
            return rows
        return rows.rows(self.rng(0).integers(rows.n, size=rows.n))

    @cached_property
    def test(self) -> Dataset | None:
        """Fresh rows from a simulated world."""
        return world.sample(TEST_ROWS, self.rng(1)) if (world := self.world) else None

    def folds(self, k: int = 10) -> Indices:
        # On the user's own rows, the first folds are those of `stattutor fit`.
        own = isinstance(self.data, Dataset) and not self.resamples
        return make_folds(self.train.n, k, np.random.default_rng(self.seed) if own else self.rng(2))

    @cached_property
    def plane(self) -> Plane:
        return Plane(self.original, self.axes, self.world)

    def picked_row(self, view: View) -> Vector:
        """The row at the crosshair, or in the middle of the plot."""
        return self.plane.row_at(view.cursor or (0.5, 0.5))

    def need_map_of_classes(self) -> None:
        if not self.train.classes or not self.plane.is_map:
            raise InputError("This figure needs two predictors and a class to predict.")

    @property
    def mixture(self) -> Mixture:
        """The world, for a figure that needs each class's true chance."""
        if not isinstance(self.world, Mixture) or not self.plane.is_map:
            raise InputError("This figure needs a simulated map of classes, such as 'bends'.")
        return self.world
