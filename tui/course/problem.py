"""A problem made fresh from a seed: its steps, their hints, and the marking of what is typed."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import TYPE_CHECKING, Literal, NamedTuple

from engine.errors import InputError
from tui.course.typed import Ambiguous, Typed, read_number
from tui.draw.numbers import short

if TYPE_CHECKING:
    from tui.figures.core.scene import Scene

MOST_STEPS = 5
LUCKIEST = 1 / 9
"""A problem that a guess passes more often than this is no evidence of a skill."""
FIGURE_ROWS = 11
"""The least height that a problem's picture is given."""
_SMALL = range(6)
"""The numbers that someone with no idea would try."""

Answer = float | str
"""A number, or the text of an option."""


def written(value: float) -> str:
    """A number in full if it is short, and otherwise to four figures."""
    exact = math.isclose(value, float(f"{value:.6g}"), rel_tol=1e-9)
    return short(value, 6 if exact else 4).replace("-", "−")


class Slip(NamedTuple):
    """A mistake that people make."""

    name: str
    """A few words, for the class report."""
    value: Answer
    reply: str


@dataclass(frozen=True)
class Verdict:
    kind: Literal["right", "wrong", "unreadable", "ambiguous"]
    value: Answer | None = None
    """What was meant. With none, the text is asked for again and is no attempt."""
    slip: str = ""
    """The name of the slip that gives this answer, if one does."""
    reply: str = ""
    meanings: dict[str, str] = field(default_factory=dict)
    """If ambiguous, what the text means with each decimal mark: {".": "1250", ",": "1,25"}."""

    @property
    def right(self) -> bool:
        return self.kind == "right"

    @property
    def is_attempt(self) -> bool:
        return self.kind in ("right", "wrong")


@dataclass(frozen=True)
class Step:
    ask: str
    """Markdown, as are the hints, the options and the replies."""
    answer: Answer
    look: str
    """The first hint: where to look."""
    how: str
    """The second hint: the formula with these numbers, or the rule that decides."""
    worked: str
    """The step done, a paragraph a line. A formula is indented by two spaces."""
    options: tuple[str, ...] = ()
    """For a choice, in the order to show them."""
    between: tuple[float, float] | None = None
    """Where any value with low < value <= high is right, as with a cut."""
    slips: tuple[Slip, ...] = ()
    essential: bool = False
    """Asked even when help has faded to the answer alone, as the last step always is."""
    figure: Scene | None = None
    """Shown for this step in place of the problem's figure."""
    then: Scene | None = None
    """The figure once the step is done. This makes it a move, which is put right if wrong."""
    several: bool = False
    """Any number of the letters are picked. The answer lists them in order: "A, D"."""
    follow: Callable[[Sequence[Answer | None]], Step | None] | None = field(
        default=None, compare=False, repr=False
    )
    """This step as it would be if the earlier steps had these answers."""

    @property
    def hints(self) -> tuple[str, str, str]:
        return self.look, self.how, f"The answer is {self.shown.removesuffix('.')}."

    @property
    def shown(self) -> str:
        """The answer, written out."""
        return self.answer if isinstance(self.answer, str) else written(self.answer)

    @property
    def picks(self) -> bool:
        """Whether the options are the letters of things in the figure or the table."""
        return bool(self.options) and all(len(one) == 1 and one.isalpha() for one in self.options)

    @property
    def guess(self) -> float:
        """The chance of a blind guess. Any number but a small whole one is beyond guessing."""
        if self.options:
            return 1 / (2 ** len(self.options) - 1 if self.several else len(self.options))
        return sum(self.accepts(Typed(one, 0.0)) for one in _SMALL) / len(_SMALL)

    @property
    def keys(self) -> tuple[str, ...]:
        """What to type for each option."""
        return self.options if self.picks else tuple(ascii_lowercase[: len(self.options)])

    def mark(self, text: str, decimal: str | None = None) -> Verdict:
        """Mark a number, or an option's key or text. `decimal` is the learner's mark, if known."""
        try:
            given = self._option(text) if self.options else read_number(text, decimal)
        except Ambiguous as doubt:
            return Verdict("ambiguous", reply=str(doubt), meanings=doubt.meanings)
        except InputError as error:
            return Verdict("unreadable", reply=str(error))
        value = given if isinstance(given, str) else given.value
        if self.accepts(given):
            return Verdict("right", value)
        for slip in self.slips:
            if _same(given, slip.value):
                return Verdict("wrong", value, slip.name, slip.reply)
        return Verdict("wrong", value)

    def after(self, earlier: Sequence[Answer | None]) -> Step:
        """This step with the answer that follows from the learner's own earlier answers.

        `earlier` has each earlier step's `Verdict.value`, or None where it was not answered.
        """
        return (self.follow and self.follow(earlier)) or self

    def accepts(self, given: Typed | str) -> bool:
        if self.between and isinstance(given, Typed):
            return self.between[0] < given.value <= self.between[1]
        return _same(given, self.answer)

    def _option(self, text: str) -> str:
        if self.several:
            letters = set(re.sub(r"\bAND\b|[ ,;]", "", text.upper()))
            if letters and letters <= set(self.options):
                return ", ".join(sorted(letters))
            raise InputError(f"Type some of {', '.join(self.options)}, such as 'A C'.")
        wanted = text.strip().strip("().").casefold()
        for names in (self.keys, self.options):
            for name, option in zip(names, self.options, strict=True):
                if wanted == name.strip("().").casefold():
                    return option
        raise InputError(f"Type one of {', '.join(self.keys[:-1])} or {self.keys[-1]}.")


def _same(given: Typed | str, answer: Answer) -> bool:
    if isinstance(given, str) or isinstance(answer, str):
        return given == answer
    # A whole answer needs no rounding: 120 for 124 is a mistake in the sum.
    whole = math.isclose(answer, round(answer), abs_tol=1e-9)
    return (given._replace(rounding=0.0) if whole else given).equals(answer)


@dataclass(frozen=True)
class Problem:
    ask: str
    """Markdown: what is given, and what is wanted in the end."""
    steps: tuple[Step, ...]
    figure: Scene | None = None
    id: str = ""
    version: int = 1
    """Goes up when a seed no longer gives the problem that it gave."""
    seed: int = 0

    @property
    def essential(self) -> tuple[int, ...]:
        """The steps that make up the answer alone: the last, and such as a choice before it."""
        last = len(self.steps) - 1
        return tuple(i for i, step in enumerate(self.steps) if step.essential or i == last)

    @property
    def guess(self) -> float:
        """The chance that a blind guess passes, when the answer is asked for alone."""
        return math.prod(self.steps[i].guess for i in self.essential)

    @property
    def opening(self) -> Scene | None:
        """The first picture, which is all that there is on paper."""
        return self.figure or self.steps[0].figure

    @property
    def is_plain(self) -> bool:
        """Whether it has no figure and ends on a number, as a lesson's `hand` question must."""
        return not self.opening and not self.steps[-1].options

    @property
    def answer(self) -> Answer:
        return self.steps[-1].answer

    def explained(self, index: int) -> list[str]:
        """A step's working. A bare sum comes after its reason, unless that has just been given."""
        step = self.steps[index]
        repeats = index > 0 and self.steps[index - 1].look == step.look
        bare = step.worked.startswith("  ") and not repeats and not step.look.endswith("?")
        return [step.look] * bare + step.worked.split("\n")

    @property
    def working(self) -> list[str]:
        """The worked example, a paragraph each. A formula is indented by two spaces."""
        return [line for step in self.steps for line in (step.ask, *step.worked.split("\n"))]
