"""A sitting for marks, with its clock, and the answers to a quiz that has closed."""

import math
from collections.abc import Callable

from tui.course.prose import layout
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph
from tui.figures.core.scene import working_lines
from tui.learner.assignments.desk import Reviewed
from tui.learner.assignments.sitting import AssignmentSitting
from tui.screens.base import TutorScreen
from tui.screens.practice.screen import PracticeScreen
from tui.widgets.problem.lines import asked
from tui.widgets.problem.page import WIDEST_TEXT, picture

_HURRY = 120
"""Seconds from which the clock counts seconds. Until then, a ticking clock only distracts."""


class AssignmentScreen(PracticeScreen):
    sitting: AssignmentSitting

    def __init__(self, sitting: AssignmentSitting, tell: Callable[[str], object]) -> None:
        """`tell` is given the mark, once this screen has gone."""
        super().__init__(sitting)
        self._tell, self._clock = tell, Span("")

    def heading(self) -> tuple[str, Line]:
        title, right = super().heading()
        return title, [*right, self._clock]

    def on_mount(self) -> None:
        self.message = ""  # The terms were agreed to on the way in.
        if self.sitting.paper.assignment.minutes:
            self.set_interval(1, self.tick)

    def tick(self) -> None:
        if self.jobs.busy or not self.is_active:
            return
        paper = self.sitting.paper
        if paper.now > paper.mark.closes:
            self.finish()
        elif (left := paper.seconds_left) is not None:
            clock = Span(f"   {math.ceil(left / 60)} min left", Role.KEY)
            if left <= _HURRY:
                clock = Span(f"   {left // 60:.0f}:{int(left % 60):02} left", Role.BAD)
            if clock != self._clock:
                self._clock = clock
                self.changed()

    def posed(self) -> None:
        if self.sitting.paper.assignment.minutes:
            self.tick()

    def finish(self) -> None:
        TutorScreen.action_back(self)
        paper = self.sitting.paper
        why = "" if paper.can_open else paper.timing
        self._tell(f"{self.sitting.title}. {paper.result} {why}")

    action_back = finish


def reviewed_lines(problems: list[Reviewed], pane: Pane) -> list[Line]:
    lines: list[Line] = []
    text = pane.sized(min(pane.width, WIDEST_TEXT))
    for reviewed in problems:
        problem = reviewed.problem
        lines += [[], *paragraph(reviewed.heading, text, Role.HEADING), *layout(problem.ask, text)]
        lines += picture(problem.figure, text.sized(height=14)) if problem.figure else []
        for index, step in enumerate(problem.steps):
            lines += picture(step.figure, text.sized(height=14)) if step.figure else []
            lines += [[], *asked(step, text, Span(""))]
            lines += [line for said in reviewed.tries(index) for line in layout(said, text)]
            lines += working_lines(problem.explained(index), text)
    return lines or paragraph("The problems have changed since, so they cannot be shown.", text)
