"""Choosing a model, its settings, and the values for a sweep to try."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from engine.assessment.fitting import METHODS
from engine.errors import InputError
from tui.analysis.settings import SETTINGS, SWEPT, read_values, whole
from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.lab.models import Models
from tui.lab.offered import checked, names_for, usual_text, values_to_try
from tui.lab.score_words import settings_text
from tui.lab.tuning import plan_of
from tui.screens.lab.forms import FormScreen
from tui.screens.menus import MenuScreen, enter
from tui.widgets.menu import Item, heading

Change = Callable[[Models], None]
_FEWEST_ROWS = 20


class ModelScreen(MenuScreen):
    BINDINGS = [enter("confirm")]

    def __init__(self, models: Models, change: Change) -> None:
        super().__init__("Lab › Your model", "Which model should be assessed, explained and saved?")
        self._items = []
        for model, method in METHODS.items():
            if reason := models.why_not(model):
                self._items.append(Item([Span(f"  {method.title} ({reason})", Role.DIM)]))
                continue
            own = settings_text(models.tuned.get(model, {}))
            line = [Span(f"{method.title:<22}"), Span(own, Role.LIVE)]
            choose = partial(self.close_then, partial(change, models.choosing(model)))
            self._items.append(Item(line, choose, method.advice))
        self._at = list(METHODS).index(models.model)

    def on_mount(self) -> None:
        self.menu.fill(self._items, at=self._at)

    def items(self) -> Sequence[Item]:
        return self._items


class _Draft(FormScreen):
    """Its changes take effect when it closes."""

    def __init__(self, title: str, introduction: str, models: Models, change: Change) -> None:
        super().__init__(title, introduction)
        self._first, self.models, self._change = models, models, change

    def action_back(self) -> None:
        super().action_back()
        if self.models is not self._first:
            self._change(self.models)


class OptionsScreen(_Draft):
    def __init__(self, models: Models, first: str, change: Change) -> None:
        """The settings of the model `first` are at the top."""
        said = "Every figure, comparison and file uses these. An empty value is the usual one."
        super().__init__("Lab › Settings", said, models, change)
        self._order = [m for m in dict.fromkeys((first, *METHODS)) if not models.why_not(m)]

    def items(self) -> Sequence[Item]:
        models, items = self.models, []
        for model in self._order:
            if names := names_for(models, model):
                items += [heading(METHODS[model].title), *(self._item(model, n) for n in names)]
        if not (self.session.served or models.world) and models.data.n > _FEWEST_ROWS:
            detail = "KNN, Flexibility, Forest and Boosting show every step, on a sample this big."
            size = f"{models.watched_rows:,}"
            items += [heading("Watch"), self.typed("Rows to watch", "", size, self._rows, detail)]
        return items

    def _item(self, model: str, name: str) -> Item:
        (label, detail, *_), value = SETTINGS[name], self.models.tuned.get(model, {}).get(name)
        if name == "standardise":
            toggle = partial(self._set, model, name, False if value is None else None)
            return self.field(label, "no" * (value is False), "yes", toggle, detail)

        def submit(text: str) -> None:
            self._set(model, name, SETTINGS[name].read(text) if text else None)

        usual = usual_text(self.models, model, name)
        return self.typed(label, "" if value is None else str(value), usual, submit, detail)

    def _set(self, model: str, name: str, value: Any) -> None:
        self.models = self.models.setting(model, **{name: checked(self.models, name, value)})

    def _rows(self, text: str) -> None:
        size = whole(_FEWEST_ROWS)(text.replace(",", ""))
        self.models = replace(self.models, watched_rows=min(size, self.models.data.n))


class SweepScreen(_Draft):
    def __init__(self, models: Models, change: Change) -> None:
        said = "Give one setting, or two, the values to try: 1,2,5 or 1..10. Esc runs the sweep."
        super().__init__(f"Lab › Tune › {METHODS[models.model].title}", said, models, change)
        self._values = dict(plan_of(models).sweep)

    def items(self) -> Sequence[Item]:
        names = [n for n in names_for(self.models, self.models.model) if n in SWEPT]
        return [self._item(name) for name in names]

    def _item(self, name: str) -> Item:
        (label, detail, *_), now = SETTINGS[name], ",".join(map(str, self._values.get(name, ())))
        detail += " Ctrl+U, then Enter, stops trying it." * bool(now)
        text = now or ",".join(map(str, values_to_try(self.models, name)))
        asking = self.typed(label, text, "", partial(self._typed, name), detail)
        assert asking.choose
        return self.field(label, now, "not tried", asking.choose, detail)

    def _typed(self, name: str, text: str) -> None:
        values = {other: own for other, own in self._values.items() if other != name}
        if text and len(values) == 2:
            raise InputError("A sweep takes two settings at most. Empty one of the others first.")
        if text:
            values[name] = [checked(self.models, name, v) for v in read_values(name, text)]
        self._values, models = values, self.models
        self.models = replace(models, sweeps={**models.sweeps, models.model: values})
