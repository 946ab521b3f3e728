"""One step of the project at a time. The arrows pick an option, and Enter takes it."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.binding import Binding

from tui.analysis.project import Project
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph, wrap
from tui.figures.core.scene import Scene, forget
from tui.project.feedback import without_flags
from tui.project.steps import ASK, LOOK, STEPS, TUNE, Step, project_of, retasked, toggled
from tui.screens.figure import FigureScreen
from tui.screens.project.report import ReportScreen
from tui.widgets.prose import SHORT

_ONLY_IN = {"column": LOOK, "task": ASK}


class StepScreen(FigureScreen):
    BINDINGS = [
        Binding("enter", "onward", "next step", tooltip="Go on to the next step"),
        Binding("enter", "choose", "use this", tooltip="Make this choice yours"),
        Binding("down", "figure('right')"),
        Binding("up", "figure('left')"),
        Binding("u", "column('drop')", "use", tooltip="Leave this column out, or put it back"),
        Binding("l", "column('log')", "log", tooltip="Take its logarithm, or stop taking it"),
        Binding("k", "task", "kind", tooltip="Predict it as classes, or as a number"),
    ]

    def __init__(self, step: Step, project: Project, keep: Callable[[Project], None]) -> None:
        super().__init__()
        self.step, self.project, self._keep = step, project, keep

    def on_mount(self) -> None:
        self._open(self.step)

    def on_unmount(self) -> None:
        forget()

    def _open(self, step: Step) -> None:
        def annotate(scene: Scene) -> dict[str, str]:
            """Each remark, and whether it is a doubt."""
            remarks = step.remarks(scene) if step.is_chosen(scene) else []
            return {one.to_learner: "doubt" * one.doubt for one in remarks}

        self.step, self.text.top, self.figure.with_working = step, 0, False
        self.figure.open(lambda: step.opening(self.project), annotate)

    @property
    def _is_settled(self) -> bool:
        return bool(self.figure.notes or self.step.why_fixed(self.project.choices))

    def say(self, message: str) -> None:
        super().say(without_flags(message))

    def heading(self) -> tuple[str, Line]:
        name, where = Pane(0, 0).shorten(self.project.choices.name, 24), self.step.number + 1
        return f"Project › {name} › {self.step.title}", [
            Span(f"step {where} of {len(STEPS)}", Role.DIM)
        ]

    def lines(self, pane: Pane) -> Sequence[Line]:
        fixed, gap = self.step.why_fixed(self.project.choices), [Line()] * (pane.height > SHORT)
        if not (remarks := self.figure.notes):
            keys = "Enter goes on." if fixed else "Enter chooses what is on show."
            if self.step is LOOK and not fixed:
                keys = "Press Enter when you have seen them all."
            return [
                *paragraph(fixed or self.step.task, pane),
                *gap,
                *paragraph(keys, pane, Role.DIM),
            ]
        # Doubts come first, where they cannot scroll out of sight.
        doubts = [
            wrap([Span(f"! {words}", Role.KEY)], pane) for words, ink in remarks.items() if ink
        ]
        rest = " ".join(words for words, ink in remarks.items() if not ink)
        keys = "Enter goes on." + " Or choose again." * (not fixed)
        if self.step is TUNE and not fixed:
            keys = "Press m to tune another method, or Enter to go on."
        blocks = [*doubts, paragraph(rest, pane) * bool(rest), paragraph(keys, pane, Role.DIM)]
        return [line for block in blocks if block for line in (*gap, *block)][len(gap) :]

    def update_body(self) -> None:
        if self.figure.frame:
            self.project = project_of(self.figure.frame.scene)
            self._keep(self.project)
        super().update_body()

    def holds_keys(self, *, urgent: bool) -> bool:
        # What Enter does depends on the frame that is being drawn.
        jobs = self.figure.jobs
        return (jobs.busy and not jobs.slow) or super().holds_keys(urgent=urgent)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "play":  # The steps are options, not a sequence.
            return False
        ready = bool(self.figure.frame) and not self.figure.jobs.slow
        if action in ("onward", "choose"):
            return ready and self._is_settled == (action == "onward")
        if action in _ONLY_IN:
            is_open = not self.step.why_fixed(self.project.choices)
            return ready and is_open and self.step is _ONLY_IN[action]
        return super().check_action(action, parameters)

    def action_choose(self) -> None:
        self.figure.change(self.step.chosen)

    def action_column(self, what: str) -> None:
        self.figure.change(partial(toggled, what=what))

    def action_task(self) -> None:
        self.figure.change(retasked)

    def action_onward(self) -> None:
        if self.step is STEPS[-1]:
            self.app.switch_screen(ReportScreen(self.project, self._keep))
        else:
            self._open(STEPS[self.step.number + 1])
