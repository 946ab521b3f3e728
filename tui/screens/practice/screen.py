"""A sitting, a problem at a time."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from engine.wording import counted
from tui.draw.canvas import Line, Span
from tui.draw.roles import Role
from tui.learner.levels import Fading, Outcome
from tui.learner.news import after_a_problem
from tui.learner.rows import Context
from tui.learner.sitting import Sitting, algorithm, practice
from tui.screens.base import TutorScreen
from tui.screens.menus import ask_decimal_mark
from tui.screens.practice.ending import EndingScreen
from tui.screens.ways import PERFORM, READ, read_aside
from tui.widgets.problem.page import page
from tui.widgets.problem.solving import Solving
from tui.widgets.problem.view import ProblemView

_OFFER = [Span("Press "), Span("u", Role.KEY, None, "key:u"), Span(" to practise that first.")]


class PracticeScreen(TutorScreen):
    BINDINGS = [
        Binding("enter", "try_one", "try one", tooltip="Try a problem like this"),
        Binding("enter", "next", "next", tooltip="Go on to the next problem"),
        Binding("j", "jump", "jump ahead", tooltip="A fresh problem, with no help"),
        Binding("u", "beneath", "practise that", tooltip="Practise the skill under this one"),
        PERFORM,
        READ,
        Binding("n", "skip", "skip", tooltip="Leave this problem, and go on to the next"),
        Binding("n", "next"),
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting, self.view = sitting, ProblemView()
        self.message, self._warned_at = sitting.terms, 0

    def heading(self) -> tuple[str, Line]:
        solving, where = self.view.solving, []
        if solving and solving.work.fading is Fading.EXAMPLE:
            where = [Span("A worked example", Role.KEY)]
        elif solving:
            where = [Span(self.sitting.counter.removesuffix("."), Role.DIM)]
        return self.sitting.title, where

    def compose_body(self) -> ComposeResult:
        yield self.view

    def update_body(self) -> None:
        if solving := self.view.solving:
            solving.news = [] if solving.work.step else self._news()
        self.view.reflow()

    def _news(self) -> Line:
        if self.sitting.works[-1].fading is Fading.EXAMPLE:
            return [Span("That was a worked example. Enter gives you one to try.", Role.LIVE)]
        return after_a_problem(self.sitting) + _OFFER * bool(self.sitting.offer)

    def on_mount(self) -> None:
        self.action_next()

    def on_input_changed(self, typed: Input.Changed) -> None:
        if typed.value and self.message:  # The field keeps its keys, so the screen saw none.
            self.say("")

    def on_problem_view_unsure(self, unsure: ProblemView.Unsure) -> None:
        ask_decimal_mark(self, unsure.text, unsure.meanings, self.view.answer)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        sitting, solving = self.sitting, self.view.solving
        if not solving or self.jobs.busy:
            return action in ("back", "help") or (action == "stop" and self.jobs.slow)
        work, rules = solving.work, sitting.rules
        is_example = work.fading is Fading.EXAMPLE
        return {
            "try_one": solving.is_done and is_example,
            "next": solving.is_done,
            "jump": sitting.can_jump and (is_example or bool(work.step)),
            "beneath": not work.step and bool(sitting.offer),
            "perform": sitting.offers_algorithm,
            # Until it is answered, naming the skill would give away the method. Homework may.
            "read": rules.explains and (not work.step or not sitting.is_mixed or rules.for_marks),
            "skip": not solving.is_done and (rules.hints or not rules.explains or not work.step),
        }.get(action, super().check_action(action, parameters))

    def action_next(self, jump: bool = False) -> None:
        pane = self.view.pane

        def set_problem() -> Solving | None:
            if not (work := self.sitting.next(jump=jump)):
                return None
            page(solving := Solving(work), pane)  # Whatever its picture imports is loaded here.
            return solving

        self.jobs.run(set_problem, self._pose, self.say, "Setting the problem", holds_keys=True)

    action_try_one = action_skip = action_next

    def action_jump(self) -> None:
        self.action_next(jump=True)

    def action_read(self) -> None:
        read_aside(self, self.sitting.skill.page)

    def action_beneath(self) -> None:
        if skill := self.sitting.offer:
            self.app.switch_screen(PracticeScreen(practice(self.sitting.coach, skill)))

    def action_perform(self) -> None:
        self.app.switch_screen(PracticeScreen(algorithm(self.sitting.coach, self.sitting.skill)))

    def action_stop(self) -> None:
        """With no problem to show, there is nothing to stay for."""
        if self.jobs.busy:
            super().action_stop()
            super().action_back()

    def action_back(self) -> None:
        tried = (Outcome.CLEAN, Outcome.MISSED, Outcome.REVEALED)
        sitting = self.sitting
        if not any(work.outcome in tried for work in sitting.works):
            super().action_back()
        elif sitting.rules.context == Context.EXAM and sitting.left not in (0, self._warned_at):
            self._warned_at = sitting.left  # An exam cannot be taken up again.
            self.say(f"Esc again ends the exam, with {counted(sitting.left, 'problem')} to go.")
        else:
            self.finish()

    def posed(self) -> None:
        """A problem has been set."""

    def finish(self) -> None:
        self.app.switch_screen(EndingScreen(self.sitting))

    def _pose(self, solving: Solving | None) -> None:
        if solving:
            self.view.pose(solving)
            self.posed()
        else:
            self.finish()
