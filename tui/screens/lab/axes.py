"""Choosing the predictors that a figure shows."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.data.dataset import Variable
from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.lab.watching import Axes
from tui.screens.menus import MenuScreen, enter
from tui.widgets.menu import Item

# The first question, the second, and the answer that names no predictor.
_QUESTIONS = {
    "map": ("Which predictor goes across?", "What goes up?", "The response"),
    "dependence": ("Which predictor goes across?", "A curve for each value of what?", "Nothing"),
    "order": ("Put the rows in order of what?", "", "The response"),
}


class AxesScreen(MenuScreen):
    BINDINGS = [enter("confirm")]

    def __init__(self, features: Sequence[Variable], use: str, chosen: Callable[[Axes], None]):
        """`use` is the page's `axes`."""
        first, self._second, self._alone = _QUESTIONS.get(use, _QUESTIONS["map"])
        super().__init__("Lab › Axes", first)
        self._names, self._chosen = [feature.name for feature in features], chosen
        self._items = [Item([Span(name)], partial(self._across, name)) for name in self._names]
        if not self._second:
            self._items.insert(0, Item([Span(self._alone, Role.STRONG)], partial(self._finish, ())))

    def items(self) -> Sequence[Item]:
        return self._items

    def _across(self, across: str) -> None:
        if not self._second:
            self._finish((across,))
            return
        self.introduction = f"{across} goes across. {self._second}"
        self._items = [
            Item([Span(name)], partial(self._finish, (across, name)))
            for name in self._names
            if name != across
        ]
        alone = Span(self._alone, Role.STRONG)
        self._items.insert(0, Item([alone], partial(self._finish, (across,))))
        self.menu.fill(self._items, at=0)

    def _finish(self, axes: Axes) -> None:
        self.action_back()
        self._chosen(axes)
