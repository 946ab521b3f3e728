"""Figures of two pictures, either of which a lesson can show alone."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import partial

from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.figures.core.figure import Figure, View
from tui.figures.core.settings import setting


@dataclass(frozen=True)
class TwoPanels(Figure):
    panels: str = setting(
        "both", "Both pictures, or one of them alone.", among=("both", "first", "second")
    )

    @abstractmethod
    def first_panel(self, view: View, pane: Pane) -> Canvas: ...

    @abstractmethod
    def second_panel(self, view: View, pane: Pane) -> Canvas: ...

    def first_share(self, pane: Pane) -> float:
        return 0.5

    def draw(self, view: View, pane: Pane) -> Canvas:
        first, second = partial(self.first_panel, view), partial(self.second_panel, view)
        if self.panels == "both":
            return pair(pane, first, second, self.first_share(pane))
        return first(pane) if self.panels == "first" else second(pane)
