"""The map of the skills, which opens each one's practice or page."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from engine.wording import counted
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import sheet, wrap
from tui.learner import sitting
from tui.learner.levels import Level
from tui.screens.base import TutorScreen
from tui.screens.home.routes import LEVEL_MARKS, Routes
from tui.screens.ways import CHECKPOINT, EXAM, PERFORM, READ, read_aside, sit
from tui.widgets.canvas_view import CanvasView
from tui.widgets.prose import Prose, Rows


class _Map(Prose, can_focus=False):
    row = 0

    def wanted(self, room: int) -> Rows:
        return max(0, self.row - 1), self.row + 1


class MapScreen(TutorScreen):
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    BINDINGS = [
        Binding("right", "move(1, 0)", "choose", key_display="←→", tooltip="Choose a skill"),
        Binding("left", "move(-1, 0)"),
        Binding("down", "move(0, 1)", key_display="↑↓", tooltip="Choose a lesson"),
        Binding("up", "move(0, -1)"),
        Binding("pagedown", "move(0, 10)"),
        Binding("pageup", "move(0, -10)"),
        Binding("enter", "practise", "practise", tooltip="Practise this skill"),
        READ,
        CHECKPOINT,
        EXAM,
        PERFORM,
        Binding("l", "placement", "placement", tooltip="Placement: find your level"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._coach = coach = self.session.coach
        self._routes = Routes(coach.course, coach.skills)
        self._map, self._panel = _Map(self._lines), CanvasView(id="skill")
        self._levels: dict[str, Level] = {}
        main = {lesson.id for lesson in coach.course.lessons if not lesson.optional}
        ready = (skill for skill in coach.frontier() if skill.lesson in main)
        self.skill = coach.to_practise() or next(ready, next(iter(coach.skills.values())))

    def heading(self) -> tuple[str, Line]:
        counts, key = Counter(self._levels.values()), list[Span]()
        for level, mark in LEVEL_MARKS.items():
            key += [Span("  "), mark, Span(f" {counts[level]} {level}", Role.DIM)]
        return "Map of skills", key

    def compose_body(self) -> ComposeResult:
        yield self._map
        yield self._panel

    def update_body(self) -> None:
        self._levels = {name: self._coach.level(one) for name, one in self._coach.skills.items()}
        self._map.row = self._routes.spots[self.skill.id][1]
        self._map.reflow()
        pane = self._panel.pane
        self._panel.show(sheet(self._about(pane), pane))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "perform":
            return bool(self.skill.algorithms)
        return super().check_action(action, parameters)

    def on_canvas_view_clicked(self, click: CanvasView.Clicked) -> None:
        self.skill = self._coach.skills[click.action.removeprefix("skill:")]
        self.changed()

    def action_move(self, dx: int, dy: int) -> None:
        self.skill = self._coach.skills[self._routes.beside(self.skill.id, dx, dy)]
        self.changed()

    def action_practise(self) -> None:
        sit(self, partial(sitting.practice, skill=self.skill))

    def action_perform(self) -> None:
        sit(self, partial(sitting.algorithm, skill=self.skill))

    def action_read(self) -> None:
        read_aside(self, self.skill.page)

    def action_checkpoint(self) -> None:
        sit(self, lambda coach: sitting.checkpoint(coach, coach.course.lesson(self.skill.lesson)))

    def action_exam(self) -> None:
        for part, (_, lessons) in enumerate(self._coach.course.parts):
            if any(lesson.id == self.skill.lesson for lesson in lessons):
                sit(self, partial(sitting.exam, part=part))

    def action_placement(self) -> None:
        sit(self, sitting.placement)

    def _lines(self, pane: Pane) -> Sequence[Line]:
        return self._routes.lines(self.skill, self._levels, pane) if self._levels else ()

    def _about(self, pane: Pane) -> list[Line]:
        coach, skill, level = self._coach, self.skill, self._levels[self.skill.id]
        standing = str(level)
        if due := coach.due(skill):
            days = (due - coach.progress.today).days
            standing += f", review in {counted(days, 'day')}" if days > 0 else ", ready for review"
        title = [LEVEL_MARKS[level], Span(f" {skill.title} ", Role.STRONG)]
        lines = [[Span("─" * pane.width, Role.AXIS)]]
        game = [Span("  p", Role.KEY, None, "key:p"), Span(" be the algorithm", action="key:p")]
        title += [Span(f"({standing})", Role.LIVE), *game * bool(skill.algorithms)]
        lines += wrap(title, pane)
        leads = [one.id for one in coach.skills.values() if skill.id in one.needs]
        for label, names in (("Needs:    ", skill.needs), ("Leads to: ", leads)):
            listed = [span for name in names for span in self._named(name)]
            more = wrap(listed or [Span("no other skill", Role.DIM)], pane, [Span(label, Role.DIM)])
            if names is leads and len(lines + more) > pane.height:
                more = [[Span(label, Role.DIM), Span(counted(len(leads), "skill"))]]
            lines += more
        return lines

    def _named(self, name: str) -> Line:
        mark, title = LEVEL_MARKS[self._levels[name]], self._coach.skills[name].title
        return [mark, Span(f"\u00a0{title}", action=f"skill:{name}"), Span("\u00a0 ")]
