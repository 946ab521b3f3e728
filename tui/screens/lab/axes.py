"""Choosing the predictors that a figure shows."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.data.dataset import Variable
from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.lab.watching import Axes
from tui.screens.menus import MenuScreen, enter
from tui.widgets.menu import Item


class AxesScreen(MenuScreen):
    BINDINGS = [enter("confirm")]

    def __init__(
        self, features: Sequence[Variable], chosen: Callable[[Axes], None], *, curves: bool
    ) -> None:
        """With `curves`, a second predictor gets a curve for each value, in place of an axis."""
        super().__init__("Lab › Axes", "Which predictor goes across?")
        self._curves = curves
        self._names, self._chosen = [feature.name for feature in features], chosen
        self._items = [Item([Span(name)], partial(self._across, name)) for name in self._names]

    def items(self) -> Sequence[Item]:
        return self._items

    def _across(self, across: str) -> None:
        question = "Draw a curve for each value of what?" if self._curves else "What goes up?"
        self.introduction = f"{across} goes across. {question}"
        self._items = [
            Item([Span(name)], partial(self._finish, (across, name)))
            for name in self._names
            if name != across
        ]
        alone = Span("Nothing else" if self._curves else "The response", Role.STRONG)
        self._items.insert(0, Item([alone], partial(self._finish, (across,))))
        self.menu.fill(self._items, at=0)

    def _finish(self, axes: Axes) -> None:
        self.action_back()
        self._chosen(axes)
