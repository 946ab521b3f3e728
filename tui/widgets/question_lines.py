"""A question as lines of text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from tui.course.attempt import Attempt
from tui.course.problem import Problem
from tui.course.prose import inline, layout
from tui.draw.canvas import Line, Pane, Span, width_of
from tui.draw.roles import Role
from tui.draw.text import wrap
from tui.figures.core.scene import working_lines
from tui.learner.progress import SKIPPED
from tui.widgets.prose import Rows

Fill = Callable[[str], str]
"""Puts live numbers into Markdown."""
_TITLES = {
    "choice": "Question",
    "predict": "Predict",
    "hand": "By hand",
    "number": "Work it out",
    "find": "In the figure",
}


@dataclass
class Asking:
    """A question, and how far the learner has got with it."""

    attempt: Attempt
    number: str = ""
    """Such as " (1 of 2)"."""
    tried: bool = False
    won: bool = False
    problem: Problem | None = None
    """Made off the screen's loop, since that may need the engine."""
    choice: int = 0
    hinted: bool = False
    complaint: str = ""

    @property
    def is_open(self) -> bool:
        """Whether it can be answered now."""
        return not self.attempt.settled and bool(self.problem or not self.attempt.question.problem)

    @property
    def wants_number(self) -> bool:
        return self.is_open and self.attempt.question.kind in ("number", "hand")


class Laid(NamedTuple):
    lines: list[Line]
    asked: Rows
    """What is needed to answer: every option, or else the question."""
    chosen: Rows
    feedback: Rows | None


def question_lines(asking: Asking, pane: Pane, fill: Fill) -> Laid:
    attempt, question = asking.attempt, asking.attempt.question
    title = _TITLES[question.kind] + asking.number + " ✓" * (asking.won and not attempt.settled)
    # The title runs into the question, because at 80x24 every row counts.
    opening, _, rest = (asking.problem.ask if asking.problem else fill(question.ask)).partition(
        "\n\n"
    )
    lines = wrap([Span(f"{title}: ", Role.HEADING), *inline(opening)], pane)
    lines += [line for line in layout(rest, pane) if line]
    first = len(lines) if attempt.options else 0
    chosen = 0, len(lines) - 1
    for index in range(len(attempt.options)):
        rows = _option(asking, index, pane, fill)
        if index == asking.choice:
            chosen = len(lines), len(lines) + len(rows) - 1
        lines += rows
    asked = first, len(lines) - 1
    if not attempt.options and asking.is_open:
        if asking.wants_number:
            lines.append([Span("Type your answer, and press ", Role.DIM), _ENTER])
        else:
            lines.append([_ENTER, Span(" when the figure shows it", Role.DIM)])
    feedback = _feedback(asking, pane, fill)
    said = (len(lines), len(lines) + len(feedback) - 1) if feedback else None
    return Laid(lines + feedback, asked, chosen, said)


_ENTER = Span("Enter", Role.KEY, None, "key:enter")


def _option(asking: Asking, index: int, pane: Pane, fill: Fill) -> list[Line]:
    """An option's rows, which can be clicked. The chosen one has a marker as well as a colour."""
    attempt, option = asking.attempt, asking.attempt.options[index]
    right = option.text == attempt.correct and attempt.answer != SKIPPED
    wrong = option.text in attempt.ruled_out
    if attempt.settled and not right and not wrong:
        return []
    mark = Span("✓ ", Role.GOOD) if right else Span("✗ ", Role.BAD) if wrong else Span("○ ")
    chosen = index == asking.choice and not attempt.settled
    paper, rows = Role.CHOSEN if chosen else None, list[Line]()
    for line in wrap(inline(fill(option.text)), pane.sized(pane.width - 2), [mark]):
        spans = [Span("▸ " if chosen and not rows else "  ", Role.KEY), *line]
        spans.append(Span(" " * (pane.width - width_of(spans, pane))))
        rows.append([Span(span.text, span.ink, paper, f"option:{index}") for span in spans])
    return rows


def _feedback(asking: Asking, pane: Pane, fill: Fill) -> list[Line]:
    attempt, question, problem, lines = asking.attempt, asking.attempt.question, asking.problem, []
    answer = [Span("The answer is ", Role.STRONG), Span(f"{attempt.correct}.", Role.STRONG)]
    if asking.complaint:
        lines += wrap([Span(asking.complaint, Role.BAD)], pane)
    elif attempt.answer == SKIPPED:
        if attempt.options:
            answer = [Span("The answer: ", Role.STRONG), *inline(fill(attempt.correct))]
        lines += wrap([Span("Skipped. ", Role.DIM), *answer * bool(attempt.correct)], pane)
    elif attempt.right:
        lines += wrap([Span("✓ Right. ", Role.GOOD), *inline(attempt.reply)], pane)
    elif attempt.right is False:
        retry = "" if attempt.settled else "Try again."
        lines += wrap([Span("✗ No. ", Role.BAD), *inline(attempt.reply or retry)], pane)
    if attempt.settled:
        if problem:
            lines += working_lines(problem.working, pane)
        lines += layout(fill(question.explain), pane)
    elif asking.hinted:
        hint = fill(question.hint) or (problem.hint if problem else "")
        lines += wrap([Span("Hint: ", Role.KEY), *inline(hint)], pane)
    return lines
