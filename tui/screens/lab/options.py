"""Choosing a map's axes, how trees grow, and how many rows the slow methods get."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from engine.data.dataset import Variable
from engine.trees.impurity import IMPURITIES
from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.lab.models import Models
from tui.lab.pages import Axes
from tui.screens.menus import MenuScreen, enter
from tui.widgets.menu import Item

_FEWEST_ROWS = 20


class AxesScreen(MenuScreen):
    BINDINGS = [enter("confirm")]

    def __init__(self, features: Sequence[Variable], chosen: Callable[[Axes], None]) -> None:
        super().__init__("Lab › Axes", "Which predictor goes across?")
        self._names, self._chosen = [feature.name for feature in features], chosen
        self._items = [Item([Span(name)], partial(self._across, name)) for name in self._names]

    def items(self) -> Sequence[Item]:
        return self._items

    def _across(self, across: str) -> None:
        self.introduction = f"{across} goes across. What goes up?"
        self._items = [
            Item([Span(name)], partial(self._finish, (across, name)))
            for name in self._names
            if name != across
        ]
        self._items.append(
            Item([Span("The response", Role.STRONG)], partial(self._finish, (across,)))
        )
        self.menu.fill(self._items, at=0)

    def _finish(self, axes: Axes) -> None:
        self.action_back()
        self._chosen(axes)


class OptionsScreen(MenuScreen):
    BINDINGS = [enter("change")]

    def __init__(self, models: Models, change: Callable[..., None]) -> None:
        super().__init__("Lab › Options", "Esc fits the models again with these.")
        self._models, self._change = models, change
        self._rules, self._rows = models.rules, models.other_rows

    def items(self) -> Sequence[Item]:
        data, rules = self._models.data, self._rules

        def item(label: str, value: str, choose: Callable[[], None], detail: str) -> Item:
            return Item([Span(f"{label:<28}"), Span(value, Role.LIVE)], choose, detail)

        def whole(label: str, name: str, least: int, most: int, detail: str) -> Item:
            now = self._rows if name == "rows" else getattr(rules, name)
            typed = partial(self._typed, name, least, most)
            return item(
                label, f"{now:,}", partial(self.ask, f"{least:,} to {most:,}:", typed), detail
            )

        single = "For the single tree. Forests and boosting keep their usual settings."
        items = [
            whole("Least rows in a leaf", "min_leaf", 1, data.n, single),
            whole("Least rows to split", "min_split", 2, max(2, data.n), single),
        ]
        if data.classes:
            items.append(item("Impurity", rules.criterion, self._next_criterion, single))
        if not self.session.served and not self._models.world and data.n > _FEWEST_ROWS:
            slow = "KNN, curves, forests, boosting and the comparison use a random sample this big."
            items.append(whole("Rows for the slower methods", "rows", _FEWEST_ROWS, data.n, slow))
        return items

    def action_back(self) -> None:
        super().action_back()
        if (self._rules, self._rows) != (self._models.rules, self._models.other_rows):
            self._change(rules=self._rules, other_rows=self._rows)

    def _next_criterion(self) -> None:
        names = list(IMPURITIES)
        after = names[(names.index(self._rules.criterion) + 1) % len(names)]
        self._rules = replace(self._rules, criterion=after)

    def _typed(self, name: str, least: int, most: int, text: str) -> None:
        digits = text.strip().replace(",", "")
        if not (digits.isdecimal() and len(digits) < 10 and least <= int(digits) <= most):
            self.say(f"Give a whole number from {least:,} to {most:,}, not '{text}'.")
        elif name == "rows":
            self._rows = int(digits)
        elif name == "min_leaf":
            self._rules = replace(self._rules, min_leaf=int(digits))
        else:
            self._rules = replace(self._rules, min_split=int(digits))
