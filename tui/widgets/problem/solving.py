"""How far the learner has got with a problem on the screen. What counts is kept by `Work`."""

from dataclasses import dataclass, field, replace

from tui.course.problem import Step, Verdict
from tui.draw.canvas import Line
from tui.figures.core.scene import Scene
from tui.figures.parts.board import Board
from tui.learner.levels import Fading
from tui.learner.work import Settled, Work


@dataclass
class Solving:
    work: Work
    choice: int = 0
    marked: set[str] = field(default_factory=set)
    ruled_out: set[str] = field(default_factory=set)
    verdict: Verdict | None = None
    """On the last answer, until the learner goes on."""
    unread: list[int] = field(default_factory=list)
    """Steps whose working is to be read before anything more is asked. The first is on show."""
    news: Line = field(default_factory=list)
    """What the sitting has to say once the problem is over."""

    def __post_init__(self) -> None:
        if self.work.fading is Fading.EXAMPLE:
            self.unread = list(self.work.settled)

    @property
    def step(self) -> Step | None:
        """The step that can be answered now."""
        return None if self.unread else self.work.step

    @property
    def is_done(self) -> bool:
        """Whether there is nothing more to answer or to read."""
        return not self.work.step and len(self.unread) <= 1

    @property
    def focus(self) -> int:
        """The step being read or asked, or else the last."""
        index = self.unread[0] if self.unread else self.work.index
        return len(self.work.problem.steps) - 1 if index is None else index

    @property
    def scene(self) -> Scene | None:
        problem, step = self.work.problem, self.work.problem.steps[self.focus]
        done = not self.step and self.work.rules.explains
        scene = (step.then if done else None) or step.figure or problem.figure
        if scene and self.step and step.picks and isinstance(board := scene.figure, Board):
            marked = "".join(sorted(self.marked))
            return Scene(replace(board, cursor=step.options[self.choice], marked=marked))
        return scene

    def answer(self, text: str) -> Verdict:
        index, verdict = self.work.index, self.work.answer(text)
        if verdict.kind == "wrong":
            self.ruled_out.add(str(verdict.value))
        self._follow(index)
        self.verdict = None if verdict.kind == "ambiguous" else verdict
        return verdict

    def hint(self) -> None:
        index = self.work.index
        self.work.hint()
        self._follow(index)

    def open_steps(self) -> None:
        index = self.work.index
        self.work.open_steps()
        self._follow(index)

    def reveal(self) -> None:
        index = self.work.index
        self.work.reveal()
        self._follow(index)

    def read_on(self) -> None:
        self.unread, self.verdict = self.unread[1:], None

    def _follow(self, before: int | None) -> None:
        """Catch up with a move that was made at step `before`."""
        work, self.verdict = self.work, None
        if work.index == before or before is None:
            return
        self.choice, self.marked, self.ruled_out = 0, set(), set()
        if work.rules.explains and work.settled.get(before) in (Settled.WRONG, Settled.GIVEN):
            # Steps that were never asked lead up to the one that went wrong.
            first = before if work.step or before in (0, *(i + 1 for i in work.asked)) else 0
            last = before if work.step else len(work.problem.steps)
            given = [i for i, how in work.settled.items() if how is Settled.GIVEN]
            first = before if work.fading is Fading.LAST_STEP else first
            self.unread = sorted({before, *(i for i in given if first <= i <= last)})
