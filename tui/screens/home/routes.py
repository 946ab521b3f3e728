"""The skills as a map: a row a lesson, with each skill to the right of all that it needs."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

from tui.course.course import Course
from tui.course.skills import Skill, rests_on
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.learner.levels import Level

Spot = tuple[int, int]
LEVEL_MARKS = {
    Level.NEW: Span("○", Role.TEXT),
    Level.LEARNING: Span("△", Role.LIVE),
    Level.PROFICIENT: Span("■", Role.GOOD),
    Level.MASTERED: Span("★", Role.HEADING),
}
_LEFT, _RIGHT, _UP, _DOWN = 1, 2, 4, 8
_JOINS = " ───│┘└┴│┐┌┬│┤├┼"
"""By the sum of the ways that leave a cell."""
_NAMES, _WIDEST_STEP = 29, 6


class Routes:
    def __init__(self, course: Course, skills: Mapping[str, Skill]) -> None:
        self.skills = skills
        taught = {skill.lesson for skill in skills.values()}
        self.lessons = {lesson.id: lesson.title for lesson in course.lessons if lesson.id in taught}
        self.lessons |= {name: name for name in sorted(taught - set(self.lessons))}
        rows = list(self.lessons)
        self.spots: dict[str, Spot] = {}
        for skill in skills.values():
            x = max((self.spots[need][0] + 1 for need in skill.needs), default=0)
            while (x, rows.index(skill.lesson)) in self.spots.values():
                x += 1
            self.spots[skill.id] = x, rows.index(skill.lesson)

    def beside(self, name: str, dx: int, dy: int) -> str:
        """Left and right visit every skill in turn. Up and down take the nearest in a row."""
        x, y = self.spots[name]
        if dx:
            order = sorted(self.spots, key=lambda one: self.spots[one][::-1])
            return order[max(0, min(order.index(name) + dx, len(order) - 1))]
        y = max(0, min(y + dy, len(self.lessons) - 1))
        row = [one for one, spot in self.spots.items() if spot[1] == y]
        return min(row, key=lambda one: abs(self.spots[one][0] - x))

    def lines(self, chosen: Skill, levels: Mapping[str, Level], pane: Pane) -> list[Line]:
        """With the routes that lead to the chosen skill."""
        names = min(_NAMES, pane.width // 2 - 8, max(map(pane.measure, self.lessons.values())))
        room, columns = pane.width - names - 1, 1 + max(x for x, _ in self.spots.values())
        step = max(3, min(room // columns, _WIDEST_STEP))
        route = [chosen.id, *rests_on(chosen, self.skills)]
        cells = self._tracks(route, step)
        for name, (x, y) in self.spots.items():
            paper = Role.CHOSEN if name == chosen.id else None
            mark = LEVEL_MARKS[levels[name]]._replace(paper=paper, action=f"skill:{name}")
            if name in route:  # A track may also pass through a skill that is not needed.
                left, right = "[]" if paper else "()"
                ink = Role.KEY if paper or name in chosen.needs else Role.DIM
                cells[x * step, y] = Span(left, ink, paper)
                cells[x * step + 2, y] = Span(right, ink, paper)
            cells[x * step + 1, y] = mark
        first = max(0, self.spots[chosen.id][0] * step + 3 - room)
        lines = []
        for y, (lesson, title) in enumerate(self.lessons.items()):
            title = pane.shorten(title, names)
            ink = Role.STRONG if lesson == chosen.lesson else Role.DIM
            label = Span(" " * (names - pane.measure(title)) + f"{title} ", ink)
            row = (cells.get((x, y), Span(" ")) for x in range(first, first + room))
            lines.append([label, *row])
        return lines

    def _tracks(self, route: list[str], step: int) -> dict[Spot, Span]:
        """Each leaves a skill by its row, and drops down just before the one that needs it."""
        ways: defaultdict[Spot, int] = defaultdict(int)
        direct: set[Spot] = set()
        for name in route:
            for need in self.skills[name].needs:
                (x0, y0), (x1, y1) = self.spots[need], self.spots[name]
                turn, by = x1 * step - 1, 1 if y1 >= y0 else -1
                path = [(x, y0) for x in range(x0 * step + 1, turn)]
                path += [(turn, y) for y in range(y0, y1 + by, by)] + [
                    (turn + 1, y1),
                    (turn + 2, y1),
                ]
                for here, there in pairwise(path):
                    ways[here] |= _way(here, there)
                    ways[there] |= _way(there, here)
                direct.update(path if name == route[0] else ())
        return {
            spot: Span(_JOINS[way], Role.KEY if spot in direct else Role.AXIS)
            for spot, way in ways.items()
        }


def _way(here: Spot, there: Spot) -> int:
    if here[1] == there[1]:
        return _RIGHT if there[0] > here[0] else _LEFT
    return _DOWN if there[1] > here[1] else _UP
