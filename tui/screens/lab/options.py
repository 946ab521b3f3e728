"""Choosing a model, its settings, and the values for a sweep to try."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from engine.assessment.fitting import METHODS
from engine.errors import InputError
from tui.analysis.settings import SETTINGS, SWEPT, in_words, read_values, whole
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
        question = "Which model should be assessed, explained and saved?"
        super().__init__("Lab › Choose your model", question)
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


class OptionsScreen(FormScreen[Models]):
    def __init__(self, models: Models, first: str, change: Change) -> None:
        """The settings of the model `first` are at the top."""
        said = "Every figure, comparison and file uses these. An empty value is the usual one."
        super().__init__("Lab › Settings", said, models, change)
        self._order = [m for m in dict.fromkeys((first, *METHODS)) if not models.why_not(m)]

    def items(self) -> Sequence[Item]:
        models, items = self.draft, []
        for model in self._order:
            if names := names_for(models, model):
                items += [heading(METHODS[model].title), *(self._item(model, n) for n in names)]
        if not (self.session.served or models.world) and models.data.n > _FEWEST_ROWS:
            detail = "KNN, Flexibility, Forest and Boosting show every step, on a sample this big."
            size = f"{models.watched_rows:,}"
            items += [heading("Watch"), self.typed("rows to watch", "", size, self._rows, detail)]
        return items

    def _item(self, model: str, name: str) -> Item:
        label, detail = in_words(name), SETTINGS[name].meaning
        value = self.draft.tuned.get(model, {}).get(name)
        if name == "standardise":
            toggle = partial(self._set, model, name, False if value is None else None)
            return self.field(label, "no" * (value is False), "yes", toggle, detail)

        def submit(text: str) -> None:
            self._set(model, name, SETTINGS[name].read(text) if text else None)

        usual = usual_text(self.draft, model, name)
        return self.typed(label, "" if value is None else str(value), usual, submit, detail)

    def _set(self, model: str, name: str, value: Any) -> None:
        self.draft = self.draft.setting(model, **{name: checked(self.draft, name, value)})

    def _rows(self, text: str) -> None:
        size = whole(_FEWEST_ROWS)(text.replace(",", ""))
        self.draft = replace(self.draft, watched_rows=min(size, self.draft.data.n))


class SweepScreen(FormScreen[Models]):
    def __init__(self, models: Models, change: Change) -> None:
        said = "Give one setting, or two, the values to try: 1,2,5 or 1..10. Esc runs the sweep."
        super().__init__(f"Lab › Tune › {METHODS[models.model].title}", said, models, change)
        self._values = dict(plan_of(models).sweep)

    def items(self) -> Sequence[Item]:
        names = [n for n in names_for(self.draft, self.draft.model) if n in SWEPT]
        return [self._item(name) for name in names]

    def _item(self, name: str) -> Item:
        label, now = in_words(name), ",".join(map(str, self._values.get(name, ())))
        detail = SETTINGS[name].meaning + " Ctrl+U, then Enter, stops trying it." * bool(now)
        usual = ",".join(map(str, values_to_try(self.draft, name)))
        return self.typed(label, now, "not tried", partial(self._typed, name), detail, usual)

    def _typed(self, name: str, text: str) -> None:
        values = {other: own for other, own in self._values.items() if other != name}
        if text and len(values) == 2:
            raise InputError("A sweep takes two settings at most. Empty one of the others first.")
        if text:
            values[name] = [checked(self.draft, name, v) for v in read_values(name, text)]
        self._values, models = values, self.draft
        self.draft = replace(models, sweeps={**models.sweeps, models.model: values})
