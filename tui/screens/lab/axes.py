"""Choosing the predictors that a figure shows."""

from collections.abc import Callable, Sequence
from functools import partial

from tui.lab.watching import Axes
from tui.screens.base import TutorScreen
from tui.screens.menus import ChoiceScreen


def ask_for_axes(
    screen: TutorScreen, names: Sequence[str], use: str, chosen: Callable[[Axes], None]
) -> None:
    """`use` is the page's `axes`."""

    def ask_for_last(question: str, nothing: str, *first: str) -> None:
        choices = [(name, partial(chosen, (*first, name))) for name in names if name not in first]
        screen.go(
            ChoiceScreen("Lab › Axes", question, [(nothing, partial(chosen, first)), *choices])
        )

    def ask_for_second(across: str) -> None:
        if use == "dependence":
            ask_for_last(
                f"{across} goes across. A curve for each value of what?", "Nothing", across
            )
        else:
            ask_for_last(f"{across} goes across. What goes up?", "The response", across)

    if use == "order":
        ask_for_last("Put the rows in order of what?", "The response")
    else:
        choices = [(name, partial(ask_for_second, name)) for name in names]
        screen.go(ChoiceScreen("Lab › Axes", "Which predictor goes across?", choices))
