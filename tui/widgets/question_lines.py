"""A question as lines of text. As room runs short, what the learner needs least gives way."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from tui.course.attempt import Attempt
from tui.course.prose import inline, layout
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import wrap
from tui.learner.rows import SKIPPED
from tui.widgets.problem.lines import option_rows, refusal
from tui.widgets.problem.solving import Solving
from tui.widgets.prose import Rows

Fill = Callable[[str], str]
"""Puts live numbers into Markdown."""
_TITLES = {
    "choice": "Question",
    "predict": "Predict",
    "number": "Work it out",
    "find": "In the figure",
}
_ENTER = Span("Enter", Role.KEY, None, "key:enter")


@dataclass
class Asking:
    """A question, and how far the learner has got with it."""

    attempt: Attempt
    won: bool = False
    choice: int | None = None
    """None at first, so that an Enter too many cannot answer."""
    news: str = ""
    """What the learner has just been told: "verdict", "hint", or a complaint in words."""
    is_read: bool = False
    """Whether they have turned from the news back to the question."""
    settling: bool = False
    """An answer that is certain to settle it is being marked."""
    solving: Solving | None = None
    """Of a problem by hand, once it has been set."""

    @property
    def is_open(self) -> bool:
        return not self.attempt.settled

    @property
    def wants_number(self) -> bool:
        return self.is_open and self.attempt.question.kind == "number"

    def tell(self, news: str) -> None:
        self.news, self.is_read = news, False


class Laid(NamedTuple):
    lines: list[Line]
    chosen: Rows | None = None
    is_aside: bool = False
    """Whether the question has made way for the news."""


def question_lines(asking: Asking, pane: Pane, fill: Fill) -> Laid:
    """The fullest account that fits, or else one that must be scrolled."""
    attempt, question = asking.attempt, asking.attempt.question
    title = _TITLES[question.kind] + " ✓" * (asking.won and asking.is_open)
    # The title runs into the question, because at 80x24 every row counts.
    opening, _, rest = fill(question.ask).partition("\n\n")
    ask = wrap([Span(f"{title}: ", Role.HEADING), *inline(opening)], pane)
    ask += [line for line in layout(rest, pane) if line]
    options = {
        option.text: _option(asking, index, pane, fill)
        for index, option in enumerate(attempt.options)
    }
    news = _news(asking, pane, fill)
    last = options.get(attempt.answer, []) if asking.news == "verdict" else []

    def offered(before: list[Line], names: list[str], after: list[Line]) -> Laid:
        lines, chosen = list(before), None
        for name in names:
            if asking.choice is not None and name == attempt.options[asking.choice].text:
                chosen = len(lines), len(lines) + len(options[name]) - 1
            lines += options[name]
        return Laid(lines + after, chosen)

    if attempt.settled:
        right = options.get(attempt.correct, []) if attempt.answer != SKIPPED else []
        both = right if attempt.right else last + right
        spaced = ask + [[]] * bool(both) + both + [[]]
        kept = [spaced, ask + both + [[]], ask + both, ask + right, both, right, []]
        accounts = [Laid(lines + news) for lines in kept]
    else:
        every, how = list(options), [] if options else [_how_to_answer(asking)]
        left = [name for name in every if name not in attempt.ruled_out]
        accounts = [
            offered([*ask, []], every, how + [[]] * bool(news) + news),
            offered(ask, every, how + news),
            offered(ask, left, news or how),
        ]
        if news and not asking.is_read:
            back = [[_ENTER, Span(" goes back to the question", Role.DIM)]]
            kept = [ask + last + news + back, last + news + back, news + back, news]
            accounts += [Laid(lines, is_aside=True) for lines in kept]
        else:
            accounts.append(offered(ask, every, how))
    return next((laid for laid in accounts if len(laid.lines) <= pane.height), accounts[-1])


def _how_to_answer(asking: Asking) -> Line:
    if asking.wants_number:
        return [Span("Type your answer, and press ", Role.DIM), _ENTER]
    return [_ENTER, Span(" when the figure shows it", Role.DIM)]


def _option(asking: Asking, index: int, pane: Pane, fill: Fill) -> list[Line]:
    attempt, option = asking.attempt, asking.attempt.options[index]
    right, wrong = option.text == attempt.correct, option.text in attempt.ruled_out
    mark = Span("✓ ", Role.GOOD) if right else Span("✗ ", Role.BAD) if wrong else Span("○ ")
    chosen = index == asking.choice and asking.is_open
    return option_rows(fill(option.text), mark, f"option:{index}", pane, chosen=chosen)


def _news(asking: Asking, pane: Pane, fill: Fill) -> list[Line]:
    attempt, question = asking.attempt, asking.attempt.question
    if asking.news == "hint":
        return wrap([Span("Hint: ", Role.KEY), *inline(fill(question.hint))], pane)
    if asking.news != "verdict":
        return wrap([Span(asking.news, Role.BAD)], pane) if asking.news else []
    if attempt.answer == SKIPPED:
        said = [Span("The answer: ", Role.STRONG), *inline(fill(attempt.correct))]
        if not attempt.correct:
            said = [Span("The figure shows the answer." if question.then else "Skipped.", Role.DIM)]
    elif attempt.right:
        said = [Span("✓ Right. ", Role.GOOD), *inline(attempt.reply)]
    else:
        typed = attempt.answer * (question.kind == "number")
        said = [refusal(typed), *inline(attempt.reply or "Try again." * asking.is_open)]
    return [*wrap(said, pane), *(layout(fill(question.explain), pane) if attempt.settled else ())]
