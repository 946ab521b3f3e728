"""A problem, with the keys that answer it and ask for help."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message

from tui.course.problem import Step, Verdict
from tui.course.problems.boards.board import LETTERS, PICK
from tui.draw.canvas import Line, Pane
from tui.learner.store import NotSaved
from tui.widgets.canvas_view import CanvasView
from tui.widgets.host import Changed, Said
from tui.widgets.problem.lines import FIELD, FIELD_WIDTH, in_a_row
from tui.widgets.problem.page import Page, page, read_at_once
from tui.widgets.problem.solving import Solving
from tui.widgets.prompt import Field
from tui.widgets.prose import Prose, Rows

_BLANK = Page([], 0, set())


class NumberField(Field):
    """It takes only what a number is written with, so the letters keep their meanings."""

    BINDINGS = [Binding("escape", "clear")]

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return bool(character and character in "0123456789.,-−+" + "/%' eE=" * bool(self.value))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "submit" and (action not in ("clear", "delete_left") or bool(self.value))

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and not self.check_consume_key(event.key, event.character):
            event.prevent_default()

    def action_clear(self) -> None:
        self.clear()


class ProblemView(Prose):
    BINDINGS = [
        Binding("right", "move(1, 0)", "choose", key_display="←→", tooltip="Choose an answer"),
        Binding("left", "move(-1, 0)"),
        Binding("down", "choose(1)", "choose", key_display="↑↓", tooltip="Choose an answer"),
        Binding("up", "choose(-1)"),
        Binding("down", "move(0, 1)"),
        Binding("up", "move(0, -1)"),
        Binding("down", "line(1)"),
        Binding("up", "line(-1)"),
        Binding("space", "mark", "mark", tooltip="Mark this one, or unmark it"),
        Binding("enter", "answer", "answer", tooltip="Give your answer"),
        Binding("enter", "read_on", "next step", tooltip="Go on to the next step"),
        Binding("h", "hint", "hint", tooltip="The next of three hints. In practice it is a miss"),
        Binding("t", "steps", "steps", tooltip="Break it into steps. In practice it is a miss"),
        Binding("s", "dont_know", "I don't know", tooltip="Say so, and see the working"),
        Binding("s", "reveal", "show me", tooltip="Give up, and see the working"),
    ]

    @dataclass
    class Unsure(Message):
        """The text could mean two numbers. Ask for the decimal mark, and `answer` it again."""

        text: str
        meanings: Mapping[str, str]

    def __init__(self) -> None:
        super().__init__(self._lines)
        self.solving: Solving | None = None
        self.field = NumberField()
        self.field.styles.width = FIELD_WIDTH
        self._page, self._following = _BLANK, True

    @property
    def step(self) -> Step | None:
        return self.solving.step if self.solving else None

    @property
    def posed(self) -> Solving:
        """For the keys, which work only once there is a problem."""
        assert self.solving
        return self.solving

    def pose(self, solving: Solving | None) -> None:
        self.solving, self.top = solving, 0
        self.field.clear()
        self.follow()

    def answer(self, text: str) -> None:
        self._make(partial(self.posed.work.answer, text))
        if (verdict := self.posed.verdict) and verdict.is_attempt:
            self.field.clear()
        elif verdict and verdict.meanings:
            self.post_message(self.Unsure(text, verdict.meanings))

    def compose(self) -> ComposeResult:
        yield self.field

    def wanted(self, room: int) -> Rows | None:
        return (self._page.focus, len(self._page.lines) - 1) if self._following else None

    def scrolled(self) -> None:
        self._following = False

    def follow(self) -> None:
        """Something has happened, so bring the step in hand back into view."""
        self._following = True
        if self.solving:
            read_at_once(self.solving, self.pane)
        self.post_message(Changed())

    def reflow(self) -> None:
        super().reflow()
        row = next((y for y, line in enumerate(self._page.lines) if line[:1] == [FIELD]), None)
        self.field.display = row is not None
        if row is not None:
            self.field.styles.offset = len(FIELD.text), row - self.top
        if (wanted := self if row is None else self.field) is not self.screen.focused:
            self.screen.set_focus(wanted, scroll_visible=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "read_on":
            return bool(self.solving and not self.step and not self.solving.is_done)
        if not (step := self.step):
            return action in ("page", "line") and super().check_action(action, parameters)
        work = self.posed.work
        return {
            "move": bool(step.options) and in_a_row(step),
            "choose": not in_a_row(step),
            "mark": step.several,
            "hint": work.can_hint,
            "steps": work.can_open,
            "reveal": work.rules.explains,
            "dont_know": work.rules.explains and not work.rules.hints,
        }.get(action, super().check_action(action, parameters))

    def on_key(self, event: events.Key) -> None:
        """An option that is one letter or digit is chosen by typing it."""
        step, typed = self.step, (event.character or " ").upper()
        if step and typed in (options := [option.upper() for option in step.options]):
            event.stop()
            self.posed.choice = options.index(typed)
            self.action_mark()
        elif step and step.picks and typed in LETTERS:  # It is taken, and b must not go back.
            event.stop()

    def on_canvas_view_clicked(self, click: CanvasView.Clicked) -> None:
        step, option = self.step, click.action.removeprefix(PICK)
        if step and option in step.options:
            self.posed.choice = step.options.index(option)
            (self.action_mark if step.several else self.action_answer)()

    def action_choose(self, by: int) -> None:
        solving = self.posed
        at = 0 if solving.choice is None else solving.choice + by
        solving.choice = max(0, min(at, len(solving.options) - 1))
        self.follow()

    def action_move(self, dx: int, dy: int) -> None:
        """Go to the nearest option that way, wherever the options are drawn."""
        drawn = {action: box for box, action in reversed(self.canvas.actions)}
        boxes = [drawn.get(PICK + option) for option in self.posed.options]
        spots = [(box.x, box.y) for box in boxes if box]
        if len(spots) < len(boxes):  # Some are out of view.
            self.action_choose(dx + dy)
        else:
            self.posed.choice = _next_along(spots, self.posed.choice, dx, dy)
            self.follow()

    def action_mark(self) -> None:
        if self.step and self.step.several and self.posed.chosen:
            self.posed.marked ^= {self.posed.chosen}
        self.follow()

    def action_answer(self) -> None:
        solving, step = self.posed, self.step
        if not step or not step.options:
            text, advice = self.field.value.strip(), "Type a number first."
        elif step.several:
            text, advice = " ".join(solving.marked), "Mark at least one first, with Space."
        elif solving.choice is None or solving.chosen in solving.ruled_out:
            text, advice = "", "Choose an answer first, with the arrows."
        else:
            text, advice = step.keys[solving.choice], ""
        if text:
            self.answer(text)
        else:
            self.post_message(Said(advice))

    def action_read_on(self) -> None:
        self.posed.read_on()
        self.follow()

    def action_hint(self) -> None:
        self._make(self.posed.work.hint)

    def action_steps(self) -> None:
        self._make(self.posed.work.open_steps)

    def action_reveal(self) -> None:
        self._make(self.posed.work.reveal)

    action_dont_know = action_reveal

    def _make(self, move: Callable[[], Verdict | None]) -> None:
        index = self.posed.work.index
        try:
            self.posed.move(move)
        except NotSaved as refusal:
            self.post_message(Said(str(refusal)))
        if self.posed.work.index != index:
            self.field.clear()
        self.follow()

    def _lines(self, pane: Pane) -> Sequence[Line]:
        self._page = page(self.solving, pane) if self.solving else _BLANK
        return self._page.lines


def _next_along(spots: list[tuple[int, int]], at: int | None, dx: int, dy: int) -> int:
    """Left and right visit every spot in order. Up and down take the nearest that way."""
    order = sorted(range(len(spots)), key=lambda i: spots[i])
    if at is None:
        return order[-1 if dx < 0 else 0]
    if dx:
        return order[max(0, min(order.index(at) + dx, len(order) - 1))]
    x, y = spots[at]
    ahead = [i for i, (_, row) in enumerate(spots) if (row - y) * dy > 0]
    return min(ahead, key=lambda i: abs(spots[i][0] - x) + 3 * abs(spots[i][1] - y), default=at)
