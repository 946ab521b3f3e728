"""A model that takes predictors in and gives a prediction out, with its lid on or off."""

from dataclasses import dataclass
from functools import cached_property

from engine.smoothers.least_squares import Linear
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.accuracy._weighted import Weighted
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.sums import decimals_of
from tui.figures.parts.values import exact_text

_ROWS = 20
_BOX = 28


@dataclass(frozen=True)
class BlackBox(Weighted):
    """Each step feeds one row to a linear model. Opening the box shows its weights."""

    STEP = "row"
    FACTS = {
        "prediction": "The prediction for this row.",
        "first_weight": "The weight of the first predictor.",
    }
    resample = ""

    box: str = setting("shut", "Whether the weights show.", among=("shut", "open"), key="v")

    @property
    def steps(self) -> int:
        return min(_ROWS, self.rows.n)

    @cached_property
    def _model(self) -> Linear:
        return Linear.fit(self.rows.x, self.rows.y)

    def _prediction(self, view: View) -> float:
        return float(self._model.predict(self.rows.x[view.step]))

    def facts(self, view: View) -> Facts:
        return {"prediction": self._prediction(view), "first_weight": self._model.weights[0]}

    def caption(self, view: View) -> str:
        rows, number = self.rows, numbers.number
        caption = (
            f"Row {view.step + 1}: f̂ predicts {rows.target.name} of "
            f"{number(self._prediction(view))}, and the table has {number(rows.y[view.step])}."
        )
        if self.box == "shut":
            return f"{caption} It does not say why."
        weight, name = self._model.weights[0], rows.features[0].name
        change = f"{'raises' if weight > 0 else 'lowers'} Ŷ by {number(abs(weight))}"
        return f"{caption} With the rest held still, one more unit of {name} {change}."

    def _sums(self, view: View) -> list[tuple[str, str]]:
        """What each predictor is multiplied by and adds, then the intercept."""
        model, number = self._model, numbers.number
        products = zip(model.weights, model.weights * self.rows.x[view.step], strict=True)
        # Every amount has the prediction's decimals, so that the column can be added by eye.
        places = decimals_of(self._prediction(view), 3)

        def amount(value: float) -> str:
            return number(value) if places is None else numbers.fixed(value, places)

        sums = [(f"× {number(weight)}", f"= {amount(part):>7}") for weight, part in products]
        return [*sums, ("and add", amount(model.intercept))]

    def draw(self, view: View, pane: Pane) -> Canvas:
        rows, canvas = self.rows, Canvas(pane)
        gap = 2 if pane.height >= 2 * rows.p + 4 else 1
        height = gap * rows.p + 3
        top, left = max(1, (pane.height - height) // 2), max(22, (pane.width - _BOX + 4) // 2)
        canvas.write(left - 21, top - 1, "predictors X", Role.STRONG)
        canvas.write(left + _BOX // 2, top - 1, "f̂", Role.STRONG)
        inside = ("░" if self.box == "shut" else " ") * (_BOX - 2)
        for y in range(1, height - 1):
            canvas.write(left, top + y, f"│{inside}│", Role.AXIS)
        canvas.write(left, top, f"┌{'─' * (_BOX - 2)}┐", Role.AXIS)
        canvas.write(left, top + height - 1, f"└{'─' * (_BOX - 2)}┘", Role.AXIS)
        for j, feature in enumerate(rows.features):
            y, value = top + 1 + gap * j, exact_text(feature, rows.x[view.step, j])
            canvas.write(left - 21, y, pane.shorten(feature.name, max(1, 16 - len(value))))
            canvas.write(left - 4 - len(value), y, value, Role.LIVE)
            canvas.write(left - 3, y, "──▸", Role.AXIS)
        if self.box == "open":
            for j, (factor, part) in enumerate(self._sums(view)):
                canvas.write(left + 2, top + 1 + gap * j, factor, Role.FIT)
                canvas.write(left + _BOX - 2 - len(part), top + 1 + gap * j, part)
        middle, right = top + height // 2, left + _BOX
        canvas.write(right + 4, top - 1, "prediction Ŷ", Role.STRONG)
        canvas.write(right, middle, "──▸", Role.AXIS)
        said = f"{pane.shorten(rows.target.name, 10)} {numbers.number(self._prediction(view))}"
        canvas.write(right + 4, middle, said, Role.FIT)
        return canvas

    def working(self, view: View) -> list[str]:
        *products, (_, intercept) = self._sums(view)
        return [
            f"Multiply each predictor by its weight, and add the results to {intercept}. The "
            f"weights are those with the least average squared miss on all {self.rows.n} rows. "
            "They are shown rounded.",
            *(
                f"  {numbers.short(value)} {factor} {part}"
                for value, (factor, part) in zip(self.rows.x[view.step], products, strict=True)
            ),
            f"  Ŷ = {numbers.number(self._prediction(view))}",
        ]

    def describe(self, view: View) -> str:
        given = zip(self.rows.features, self.rows.x[view.step], self._model.weights, strict=True)
        inputs = (
            f"{feature.name} = {exact_text(feature, value)}"
            + f" (weight {numbers.number(weight)})" * (self.box == "open")
            for feature, value, weight in given
        )
        return f"The box is {self.box}, and these predictors go into it: {', '.join(inputs)}."
