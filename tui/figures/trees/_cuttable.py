"""Figures in which the learner slides a cut, so that every row needs a place on every axis."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.wording import counted
from tui.figures.parts.grown import Grown


@dataclass(frozen=True)
class Cuttable(Grown):
    """A row with any gap is left out, so that all the cuts are scored on the same rows."""

    @cached_property
    def _given(self) -> Dataset:
        return super().original

    @cached_property
    def original(self) -> Dataset:
        rows = self._given
        for feature in rows.features:
            if feature.qualitative or feature.is_date:
                raise InputError(f"This figure needs numeric predictors, not '{feature.name}'.")
        complete = np.flatnonzero(~np.isnan(rows.x).any(axis=1))
        if not len(complete):
            raise InputError("This figure needs rows with no missing values, and there are none.")
        return rows.rows(complete)

    @property
    def left_out(self) -> str:
        """A sentence for the caption, if any row is."""
        lacking = self._given.n - self.original.n
        return f" Left out for gaps: {counted(lacking, 'row')}." if lacking else ""
