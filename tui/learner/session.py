"""Who is learning what, and what they are allowed to reach."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tui.course.course import Course
from tui.learner.coach import Coach
from tui.learner.progress import Progress

if TYPE_CHECKING:
    from tui.learner.assignments.desk import Desk


@dataclass
class Session:
    course: Course
    progress: Progress
    force_ascii: bool = False
    served: bool = False
    """The learner is a guest on this machine: no files, exports, code or tracebacks."""
    name: str = ""
    """The learner's name on a class roster."""
    tables: tuple[Path, ...] = ()
    """The tables that a teacher has put in a served lab."""
    desk: Desk | None = None
    """The assignments of a learner on a class roster."""

    @cached_property
    def coach(self) -> Coach:
        return Coach(self.course, self.progress)
