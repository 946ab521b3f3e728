"""What a copy, a useless label or a leak does to a model's errors and importances."""

from dataclasses import dataclass
from functools import cached_property, partial

from engine.arrays import Vector
from engine.assessment.shuffling import rises_when_shuffled
from engine.experiments.beach import LEAK
from tui.draw.bars import Bar, bar_chart
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.applied._beach import AtTheBeach
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.picking import picked_bars

_INKS = {"training": Role.TRAIN, "held-out": Role.CV, "in use": Role.TEST}


@dataclass(frozen=True)
class PlantedColumns(AtTheBeach):
    """Importance by shuffling at a simulated beach, with a column planted. Each step picks one."""

    STEP = "column"
    FACTS = {
        "name": "The picked column's real name.",
        "rise": "The rise in MSE when it is shuffled.",
        "train_error": "The forest's MSE on its training days.",
        "held_error": "Its MSE on held-out days.",
        "use_error": "Its MSE on those days as they look at midday, before any form is filled in.",
    }

    plant: str = setting(
        "nothing", "The extra column: a copy, a useless label or a leak.",
        among=("nothing", "cones", "locker", LEAK), key="e",
    )  # fmt: skip
    rows: str = setting(
        "held-out", "The days to shuffle.", among=("held-out", "training"), key="v", label="days"
    )
    together: bool = setting(False, "Shuffle the copy in step with its original.")
    in_use: bool = setting(False, "Show the error when the forest is really used.")
    disguised: bool = setting(False, "Mix the columns up, and give them letters for names.")

    @property
    def columns(self) -> tuple[str, ...]:
        return super().columns + (self.plant,) * (self.plant != "nothing")

    @cached_property
    def _groups(self) -> list[list[int]]:
        groups = [[j] for j in range(len(self.columns))]
        if self.together and self.plant == "cones":
            groups[0] += groups.pop()
        return groups

    @cached_property
    def _order(self) -> list[int]:
        """Of the groups, down the chart. A disguise moves the bars, and changes no number."""
        steps = self.steps
        return self.rng(4).permutation(steps).tolist() if self.disguised else [*range(steps)]

    @property
    def steps(self) -> int:
        return len(self._groups)

    @cached_property
    def _rises(self) -> dict[str, Vector]:
        days = {"held-out": self.held, "training": self.forest.data}
        rises = partial(rises_when_shuffled, self.forest.estimate)
        return {
            rows: rises(data, self.rng(3), self._groups)[self._order] for rows, data in days.items()
        }

    @cached_property
    def _errors(self) -> dict[str, float]:
        at_midday = self.held_days.at_midday().table(self.columns)
        days = {"training": self.forest.data, "held-out": self.held, "in use": at_midday}
        return {name: data.error(self.forest.predict(data.x)) for name, data in days.items()}

    def _real_name(self, step: int) -> str:
        return " + ".join(self.columns[j] for j in self._groups[self._order[step]])

    def _name(self, step: int) -> str:
        return f"column {'ABCD'[step]}" if self.disguised else self._real_name(step)

    def _rise(self, step: int) -> str:
        return f"{self._rises[self.rows][step]:z.1f}"

    def facts(self, view: View) -> Facts:
        errors = zip(("train_error", "held_error", "use_error"), self._errors.values(), strict=True)
        rise = self._rises[self.rows][view.step]
        return {"name": self._real_name(view.step), "rise": rise, **dict(errors)}

    def caption(self, view: View) -> str:
        return (
            f"Shuffling {self._name(view.step)} among the {self.rows} days adds "
            f"{self._rise(view.step)} to their MSE of {self._errors[self.rows]:.1f}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        def rises(room: Pane) -> Canvas:
            bars = [
                Bar(self._name(i), [(max(rise, 0), _INKS[self.rows])], self._rise(i))
                for i, rise in enumerate(self._rises[self.rows].tolist())
            ]
            return picked_bars(f"Importance on {self.rows} days", bars, view.step, room, full)

        def errors(room: Pane) -> Canvas:
            shown = list(self._errors.items())[: 2 + self.in_use]
            bars = [Bar(name, [(error, _INKS[name])], f"{error:.1f}") for name, error in shown]
            return bar_chart("The forest's MSE", bars, room, max(12, *(e for _, e in shown)))

        # One scale for both kinds of day, which only a leak outgrows.
        full = max(50, *(float(own.max()) for own in self._rises.values()))
        return pair(pane, rises, errors, 0.6)

    def working(self, view: View) -> list[str]:
        error, rise = self._errors[self.rows], self._rises[self.rows][view.step]
        return [
            f"The forest predicts the {self.rows} days, and does so again with "
            f"{self._name(view.step)} shuffled among them. To steady the result, the MSE is "
            "averaged over several shuffles.",
            f"  {error + rise:.2f} − {error:.2f} = {rise:z.2f}",
        ]

    def describe(self, view: View) -> str:
        rises = "; ".join(f"{self._name(i)} {self._rise(i)}" for i in range(self.steps))
        shown = list(self._errors.items())[: 2 + self.in_use]
        errors = "; ".join(f"{name} {error:.1f}" for name, error in shown)
        return f"Importance on the {self.rows} days: {rises}. The forest's MSE: {errors}."
