"""The parts of a problem, each as lines of text."""

from tui.course.problem import Step, written
from tui.course.problems.boards.board import PICK, Board
from tui.course.prose import inline, layout, plain_words
from tui.draw.canvas import Line, Pane, Span, width_of
from tui.draw.roles import Role
from tui.draw.text import wrap
from tui.figures.core.scene import working_lines
from tui.learner.work import Settled, Work
from tui.widgets.problem.solving import Solving

FIELD = Span("  Your answer: ", Role.KEY)
"""The field goes after this."""
FIELD_WIDTH = 20
_MARKS = {
    Settled.RIGHT: Span("✓ ", Role.GOOD),
    Settled.WRONG: Span("✗ ", Role.BAD),
    Settled.GIVEN: Span("• ", Role.DIM),
}
_SHORT = 12
"""Options no wider than this share a row."""


def in_a_row(step: Step) -> bool:
    return all(len(option) <= _SHORT for option in step.options)


def brief(work: Work, index: int, pane: Pane) -> list[Line]:
    """A settled step in one row."""
    step, how = work.problem.steps[index], work.settled[index]
    given = work.given[index]
    own = given is not None and (how is Settled.RIGHT and work.rules.follows)
    value = given if own or not work.rules.explains else step.answer
    answer = " ".join(plain_words(value).split()) if isinstance(value, str) else written(value or 0)
    ask = " ".join(plain_words(step.ask).split())
    answer = pane.shorten(answer, max(pane.width // 3, pane.width - 4 - pane.measure(ask)))
    ask = pane.shorten(ask, pane.width - 4 - pane.measure(answer))
    return [[_MARKS[how], Span(f"{ask}  ", Role.DIM), Span(answer, Role.STRONG)]]


def worked(work: Work, index: int, pane: Pane) -> list[Line]:
    """A settled step with its working."""
    step = work.problem.steps[index]
    if not work.rules.explains:
        return brief(work, index, pane)
    lines = working_lines(work.problem.explained(index), pane.sized(pane.width - 2))
    body = [[Span("  "), *line] for line in lines if line]
    return asked(step, pane, _MARKS[work.settled[index]]) + body


def question(solving: Solving, step: Step, pane: Pane) -> list[Line]:
    """What is asked now, and its options or a row for the field."""
    work, steps = solving.work, solving.work.problem.steps
    shown = sorted({*work.asked, *work.settled})
    number = f"Step {shown.index(solving.focus) + 1} of {len(shown)}. " if len(shown) > 1 else ""
    lines = asked(step, pane, Span(number, Role.HEADING), Span(""))
    if not step.options:
        return [*lines, [FIELD, Span(" " * FIELD_WIDTH + _aside(work, step, pane), Role.DIM)]]
    scene = steps[solving.focus].figure
    if step.picks and scene and isinstance(scene.figure, Board):
        how = "Mark each with Space or its letter" if step.several else "Use the arrows or a letter"
        return lines + wrap([Span(f"{how}, then Enter.", Role.DIM)], pane, [Span("  ")])
    if in_a_row(step):
        return lines + _row_of_options(solving, step, pane)
    return lines + [row for option in step.options for row in _option(solving, option, pane)]


def verdict(solving: Solving, pane: Pane) -> list[Line]:
    said, work = solving.verdict, solving.work
    if not said:
        return []
    if not said.is_attempt:
        return wrap([Span(said.reply, Role.BAD)], pane)
    index = work.index or 0
    if said.right:  # Until the end, the mark beside the step says so.
        return [] if work.step else [[Span("✓ Right.", Role.GOOD)]]
    if work.step and not work.rules.explains and not work.wrong[index]:
        return []
    value = said.value
    short = written(value) if isinstance(value, float) else str(value)
    again = "Try again." if work.wrong[index] else "Take it step by step."
    return wrap([refusal(short), *inline(said.reply or again * bool(solving.step))], pane)


def refusal(answer: str) -> Span:
    """A short answer is repeated, since it has gone from its field."""
    return Span(f"✗ Not {answer}. " if 0 < len(answer) <= _SHORT else "✗ No. ", Role.BAD)


def hints(solving: Solving, pane: Pane, *, every: bool) -> list[Line]:
    seen = list(enumerate(solving.work.hints, 1)) if solving.step else []
    return [
        line
        for number, hint in (seen if every else seen[-1:])
        for line in wrap([Span(f"Hint {number} of 3: ", Role.KEY), *inline(hint)], pane)
    ]


def _aside(work: Work, step: Step, pane: Pane) -> str:
    """Beside the field."""
    if (work.rules.tries or 0) > 1:
        return f"  {work.tries_left} {'try' if work.tries_left == 1 else 'tries'} left"
    advice = "  Give decimals to 2 or more figures."
    fits = len(FIELD.text) + FIELD_WIDTH + len(advice) <= pane.width
    return advice if fits and not step.between else ""


def asked(step: Step, pane: Pane, label: Span, indent: Span | None = None) -> list[Line]:
    """The label runs into the question, because at 80x24 every row counts."""
    opening, _, rest = step.ask.partition("\n\n")
    lines = wrap(inline(opening, Role.STRONG), pane, [label], indent and [indent])
    return lines + [line for line in layout(rest, pane) if line]


def _option(solving: Solving, option: str, pane: Pane, *, fill: bool = True) -> list[Line]:
    mark = Span("✗ ", Role.BAD) if option in solving.ruled_out else Span("○ ")
    mark = Span("■ ", Role.KEY) if option in solving.marked else mark
    chosen = option == solving.chosen
    return option_rows(option, mark, PICK + option, pane, chosen=chosen, fill=fill)


def option_rows(
    markdown: str, mark: Span, action: str, pane: Pane, *, chosen: bool, fill: bool = True
) -> list[Line]:
    """An option's rows, which can be clicked. The chosen one has a marker as well as a colour."""
    paper, rows = Role.CHOSEN if chosen else None, list[Line]()
    for line in wrap(inline(markdown), pane.sized(pane.width - 2), [mark]):
        spans = [Span("▸ " if chosen and not rows else "  ", Role.KEY), *line]
        spans.append(Span(" " * (pane.width - width_of(spans, pane) if fill else 1)))
        rows.append([Span(span.text, span.ink, paper, action) for span in spans])
    return rows


def _row_of_options(solving: Solving, step: Step, pane: Pane) -> list[Line]:
    rows: list[Line] = [[]]
    for text in step.options:
        option = _option(solving, text, pane, fill=False)[0]
        if width_of(rows[-1] + option, pane) > pane.width:
            rows.append([])
        rows[-1] += option
    return rows
