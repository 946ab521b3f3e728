"""A figure is a pure function: settings, a view and a pane give a frame."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role

Facts = Mapping[str, float | str]


@dataclass(frozen=True)
class View:
    """How a figure is being looked at. Changing it refits nothing."""

    step: int = 0
    truth: bool = False
    cursor: tuple[float, float] | None = None
    """The crosshair, as shares of the plot's width and height from its lower left corner."""
    veiled: bool = False
    """A prediction is pending. The keys are held, and the figure hides whatever would tell."""
    roaming: bool = False
    """The prediction has not been asked yet, so the keys work under the veil."""
    point: str = ""
    """The names of the parts to light up. A figure need not look at this."""

    @property
    def held(self) -> bool:
        return self.veiled and not self.roaming


@dataclass(frozen=True)
class Figure(ABC):
    """Fields are settings, and the engine's results are cached properties.

    Equal figures are shared, so a result is computed once however often it is drawn. Nothing is
    computed on construction: every method below runs off the screen's loop, and may be cancelled.
    """

    STEP: ClassVar[str] = "step"
    """What the arrows change, for the footer."""
    FACTS: ClassVar[Mapping[str, str]] = {}
    """What each fact means, for the reference."""
    PARTS: ClassVar[Mapping[str, Role]] = {}
    """Its own names for what it draws in a role, for `point`. `Canvas.name` names an area."""

    resamples: int = field(default=0, kw_only=True)
    """How many times the learner has pressed `r`."""

    @property
    def steps(self) -> int:
        return 1

    @property
    def has_truth(self) -> bool:
        """Whether `t` shows anything."""
        return False

    @property
    def resample(self) -> str:
        """What `r` draws afresh, for the footer; empty if nothing is random."""
        return ""

    @property
    def has_crosshair(self) -> bool:
        """Whether `x` works. If so, `draw` calls `Chart.crosshair`."""
        return False

    @abstractmethod
    def draw(self, view: View, pane: Pane) -> Canvas:
        """The picture. It must read well at 78x13 and 74x29, and survive any size."""

    @abstractmethod
    def caption(self, view: View) -> str:
        """What this step shows, with its numbers, in at most 150 characters."""

    @abstractmethod
    def facts(self, view: View) -> Facts:
        """The numbers that lessons quote and questions are marked by."""

    @abstractmethod
    def working(self, view: View) -> list[str]:
        """The arithmetic behind the numbers, a paragraph each. Indent a formula by two spaces."""

    @abstractmethod
    def describe(self, view: View) -> str:
        """Whatever the picture shows and the caption leaves out, for a screen reader."""

    def offers(self, name: str) -> bool:
        """Whether the key of this setting would do anything just now. It must not compute."""
        return True

    def actions(self, view: View) -> Mapping[str, str]:
        """Keys for the learner's own moves that work now, with their labels."""
        return {}

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        """Make a move. Keep it in a field of the new figure, so that it refits."""
        return self, view

    def pointed(self, across: float, up: float, view: View) -> tuple[Figure, View]:
        """After a click on the plot that called `Chart.crosshair`, at these shares of it."""
        return self, replace(view, cursor=(across, up))
