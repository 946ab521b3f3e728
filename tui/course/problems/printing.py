"""A problem and its steps as lines of text, for paper or a screen reader."""

from tui.course.problem import Step
from tui.course.prose import inline, layout
from tui.draw.canvas import Line, Pane, Span
from tui.draw.text import wrap


def step_lines(step: Step, pane: Pane, label: str = "") -> list[Line]:
    """What a step asks, and its options with their keys."""
    if step.picks:
        return list(layout(f"{label}{step.ask} ({', '.join(step.options)})", pane))
    lines = list(layout(label + step.ask, pane))
    for key, option in zip(step.keys, step.options, strict=True):
        lines += wrap(inline(option), pane, [Span(f"  {key}) ")], [Span(" " * 5)])
    return lines
