"""The same rows with one response after another, and then with none."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from engine.data.dataset import Dataset, Variable
from engine.errors import InputError
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.panels import with_notes
from tui.draw.roles import Role
from tui.draw.text import columns, paragraph, sheet
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.plane import Plane
from tui.figures.parts.sampled import Sampled, Source, data_setting
from tui.figures.parts.values import exact_text

_CARD_ROWS = 10


@dataclass(frozen=True)
class Task(Sampled):
    """Each step predicts another column, and names the kind of problem."""

    STEP = "response"
    FACTS = {"task": "'regression', 'classification' or 'unsupervised'."}
    resample = ""

    data: Source = data_setting("penguins")
    targets: tuple[str, ...] = setting(
        ("body_mass_g", "species", ""), 'The response at each step; "" for none.'
    )
    features: tuple[str, ...] = setting(("bill_length_mm", "bill_depth_mm"), "Two predictors.")

    @property
    def steps(self) -> int:
        return len(self.targets)

    @cached_property
    def _planes(self) -> list[Plane]:
        named = [target for target in self.targets if target]
        if self.world or len(set(self.features)) != 2 or not named or len(self.targets) > 8:
            raise InputError("This figure needs a table, two features, and 1 to 8 targets.")
        return [replace(self, target=target or named[0]).plane for target in self.targets]

    def _response(self, view: View) -> Variable | None:
        return self._rows(view).target if self.targets[view.step] else None

    def _rows(self, view: View) -> Dataset:
        return self._planes[view.step].data

    def _task(self, view: View) -> str:
        if response := self._response(view):
            return "classification" if response.qualitative else "regression"
        return "unsupervised"

    def facts(self, view: View) -> Facts:
        return {"task": self._task(view)}

    def caption(self, view: View) -> str:
        if not (response := self._response(view)):
            return "No response: there is nothing to predict, and no answer to check against."
        if view.veiled:
            return f"Predicting {response.name} from {' and '.join(self.features)}."
        return (
            f"The response, {response.name}, is {_sort(response)}, so this is {self._task(view)}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        picture, card = partial(self._map, view), partial(self._card, view)
        return with_notes(pane, picture, card, 0.62, _CARD_ROWS)

    def _map(self, view: View, pane: Pane) -> Canvas:
        plane = self._planes[view.step]
        chart = plane.chart(pane)
        if self._response(view):
            plane.scatter(chart, plane.data, thin=False)
        else:
            across, up = plane.data.x[:, list(plane.shown)].T
            chart.points(across, up, Role.DATA, "○")
        return chart.finish()

    def _card(self, view: View, pane: Pane) -> Canvas:
        rows, response = self._rows(view), self._response(view)
        table = [[Span("Predictors", Role.STRONG)]]
        table += [[Span(f" {f.name}"), Span(_sort(f), Role.DIM)] for f in rows.features]
        table += [[], [Span("Response", Role.STRONG)]]
        if response:
            sort = "" if view.veiled else _sort(response)
            table.append([Span(f" {response.name}", Role.FOCUS), Span(sort, Role.FOCUS)])
        else:
            table.append([Span(" none", Role.FOCUS)])
        kind = f"Supervised: {self._task(view)}" if response else "Unsupervised"
        verdict = paragraph("" if view.veiled else kind, pane, Role.HEADING)
        return sheet([[], *columns(table, pane), [], *verdict], pane)

    def working(self, view: View) -> list[str]:
        rows, response = self._rows(view), self._response(view)
        if not response:
            return [f"There are {rows.n} rows of predictors, and no column of answers."]
        if response.qualitative:
            return [f"The response takes {rows.classes} values: {', '.join(response.levels)}."]
        low, high = (exact_text(response, y) for y in (rows.y.min(), rows.y.max()))
        return [f"The response runs from {low} to {high}. Its lowest, middle and highest thirds "
                "have different marks."]  # fmt: skip

    def describe(self, view: View) -> str:
        response, (across, up) = self._response(view), self.features
        marks = f"Each mark shows its {response.name}." if response else "The marks are all alike."
        return f"The rows are placed by {across} and {up}. {marks}"


def _sort(variable: Variable) -> str:
    return "a label" if variable.qualitative else "an amount"
