"""A problem of one step."""

from collections.abc import Sequence
from dataclasses import dataclass

from tui.course import problem


@dataclass(frozen=True)
class Problem:
    ask: str
    answer: float
    hint: str
    working: list[str]
    slips: Sequence[tuple[str, float, str]] = ()
    between: tuple[float, float] | None = None

    def stepped(self) -> problem.Problem:
        slips = tuple(problem.Slip(name, float(value), reply) for name, value, reply in self.slips)
        texts = self.hint, self.working[0], "\n".join(self.working)
        step = problem.Step("The answer?", float(self.answer), *texts, (), self.between, slips)
        return problem.Problem(self.ask, (step,))


def table(rows: Sequence[Sequence[object]]) -> str:
    """A Markdown block of rows, each with its name first, lined up."""
    widths = [max(len(str(row[j])) for row in rows) for j in range(len(rows[0]))]
    lines = [
        "  ".join([str(name).ljust(widths[0]), *map(str.rjust, map(str, rest), widths[1:])])
        for name, *rest in rows
    ]
    return "\n\n```\n" + "\n".join(lines) + "\n```\n\n"
