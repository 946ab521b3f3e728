"""How far the learner has got with a problem on the screen. What counts is kept by `Work`."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tui.course.problem import Step, Verdict
from tui.course.problems.boards.board import Board
from tui.draw.canvas import Line
from tui.figures.core.scene import Scene
from tui.learner.levels import Fading
from tui.learner.work import Settled, Work


@dataclass
class Solving:
    work: Work
    choice: int | None = None
    """None at first, so that one Enter too many is never an answer."""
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
    def options(self) -> tuple[str, ...]:
        return self.step.options if self.step else ()

    @property
    def chosen(self) -> str:
        return "" if self.choice is None else self.options[self.choice]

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
            return Scene(replace(board, cursor=self.chosen, marked="".join(sorted(self.marked))))
        return scene

    def move(self, make: Callable[[], Verdict | None]) -> None:
        """Make one of `work`'s moves. One that is refused may still have changed the step."""
        work, self.verdict = self.work, None
        index, settled = work.index, work.settled
        try:
            self.verdict = make()
            if self.verdict and self.verdict.kind == "wrong":
                self.ruled_out.add(str(self.verdict.value))
        finally:
            if index is not None and work.index != index:
                self.choice, self.marked, self.ruled_out = None, set(), set()
                if work.rules.explains and work.settled.get(index) is not Settled.RIGHT:
                    self.unread = [i for i in work.settled if i not in settled]

    def read_on(self) -> None:
        self.unread = self.unread[1:]
        if not self.unread:
            self.verdict = None
