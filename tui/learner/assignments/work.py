"""One problem for marks. Each move is a turn at the desk."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tui.course.problem import Problem, Verdict
from tui.learner.rows import Entry, Move
from tui.learner.store import NotSaved
from tui.learner.work import Work, WorkRules

if TYPE_CHECKING:
    from tui.learner.assignments.desk import Desk


class MarkedWork(Work):
    """A move that returns is on the disk and in time. One that raises does not count."""

    def __init__(self, desk: Desk, skill: str, problem: Problem, rules: WorkRules) -> None:
        super().__init__(desk.progress, skill, problem, rules)
        self._desk, self._applied = desk, len(self._logged_moves())

    def answer(self, text: str) -> Verdict:
        if self.index is None:
            return super().answer(text)
        with self._turn():
            return super().answer(text)

    def hint(self) -> None:
        if self.can_hint:
            with self._turn():
                super().hint()

    def open_steps(self) -> None:
        if self.can_open:
            with self._turn():
                super().open_steps()

    def reveal(self) -> None:
        if not self.rules.explains:
            self.skip()
        elif self.step:
            with self._turn():
                super().reveal()

    def skip(self) -> None:
        """A quiz has no other problem to give, so this one is only put aside."""
        if not self.rules.explains:
            self._put_aside()
        elif self.step:
            with self._turn():
                super().skip()

    def _put_aside(self) -> None:
        if self.step:
            self._ended_by = Move.SKIP

    def _logged_moves(self) -> list[Entry]:
        return self._progress.replayed.goes.get((self.skill, self.problem.seed), [])

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._desk.turn(self.rules.context) as paper:
            logged = self._logged_moves()
            if not paper or self.skill not in paper.assignment.asked or len(logged) < self._applied:
                self._put_aside()
                raise NotSaved("This problem is no longer asked.")
            if not paper.assignment.opens <= paper.now <= paper.mark.closes:
                self._put_aside()
                raise NotSaved(f"That does not count. {paper.timing}")
            if elsewhere := logged[self._applied :]:
                for entry in elsewhere:
                    self._apply(entry)
                self._applied = len(logged)
                raise NotSaved("That does not count: you moved on in another window.")
            yield
            self._applied = len(self._logged_moves())
