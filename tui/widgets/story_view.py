"""The words of a page: the beat or question in hand, under as many earlier beats as fit."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.binding import Binding
from textual.message import Message

from tui.course.prose import layout
from tui.course.story import Reading
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph
from tui.widgets.canvas_view import CanvasView
from tui.widgets.host import Changed, host
from tui.widgets.prose import SHORT, Lines, Prose, Rows
from tui.widgets.question_lines import Asking, Laid, question_lines
from tui.widgets.story_figure import StoryFigure

_STARTS_A_NUMBER = "0123456789.,-−"


class StoryView(Prose):
    BINDINGS = [
        Binding("down", "choose(1)", "choose", key_display="↑↓", tooltip="Choose an answer"),
        Binding("up", "choose(-1)"),
        Binding("down", "line(1)", key_display="↑↓", tooltip="Scroll by a line"),
        Binding("up", "line(-1)"),
        Binding("enter", "read_on", "more", tooltip="Show the rest of the text"),
        Binding("enter", "to_question", "question", tooltip="Go back to the question"),
        Binding("enter", "check", "check", tooltip="Check the figure as it is now"),
        Binding("enter", "answer", "answer", tooltip="Give your answer"),
        Binding("h", "hint", "hint", tooltip="Show a hint"),
        Binding("s", "skip", "show me", tooltip="Give up, and see the answer"),
    ]

    class Answered(Message):
        def __init__(self, how: str, text: str = "") -> None:
            """`how` is that of a `Given`. With "typed", `text` is only how the typing starts."""
            super().__init__()
            self.how, self.text = how, text

    def __init__(self, figure: StoryFigure) -> None:
        super().__init__(self._lines)
        self.faults: Sequence[str] = ()
        self._figure = figure
        self._shown: Reading | Lines = lambda _: ()
        self._asking: Asking | None = None
        self._laid = Laid([])
        self._has_ended = False
        """Whether the last line has been on screen."""
        self._following = False
        """Whether to keep the chosen option in view."""
        self._has_arrows = True
        """Whether ↑ and ↓ are the options', when the crosshair is on."""

    def tell(self, shown: Reading | Lines, asking: Asking | None = None) -> None:
        """Show a stop of a story, or any other text, from its top."""
        self._shown, self._asking, self.top = shown, asking, 0
        self._has_ended, self._following, self._has_arrows = False, False, True
        self.post_message(Changed())

    @property
    def asking(self) -> Asking | None:
        """The question in hand, if it is open."""
        return self._asking if self._asking and self._asking.is_open else None

    @property
    def is_choosing(self) -> bool:
        has_arrows = self._has_arrows or not self._figure.has_cursor
        return bool(self.asking and self.asking.attempt.options and has_arrows)

    @property
    def links(self) -> dict[str, str]:
        """The words of each link on screen, by where it leads."""
        links: dict[str, list[str]] = {}
        for line in self._laid.lines:
            for text, _, _, action in line:
                if action and action.startswith("link:"):
                    links.setdefault(action.removeprefix("link:"), []).extend(text.split())
        return {link: " ".join(words) for link, words in links.items()}

    def wanted(self, room: int) -> Rows | None:
        return self._laid.chosen if self._following else None

    def scrolled(self) -> None:
        self._following = False

    def reflow(self) -> None:
        super().reflow()
        self._has_ended |= all(self.size) and self.shows(max(0, len(self._laid.lines) - 1))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "read_on":
            return not self._has_ended and not self.shows(len(self._laid.lines) - 1)
        if action in ("page", "line"):
            return super().check_action(action, parameters)
        if not self.asking:
            return False
        question = self.asking.attempt.question
        return {
            "to_question": self._laid.is_aside or (bool(question.options) and not self.is_choosing),
            "choose": self.is_choosing,
            "check": question.kind == "find",
            "hint": bool(question.hint),
        }.get(action, True)

    def on_key(self, event: events.Key) -> None:
        if event.key in ("left", "right", "x"):
            self._has_arrows = False
        typed = event.character or " "
        taken = any(hint.key == typed for hint in self._figure.own_keys())  # It may use − too.
        if self.asking and self.asking.wants_number and typed in _STARTS_A_NUMBER and not taken:
            event.stop()
            self._start_typing(typed)

    def on_canvas_view_clicked(self, click: CanvasView.Clicked) -> None:
        kind, _, index = click.action.partition(":")
        if kind == "option" and self.asking:
            self.asking.choice = int(index)
            self.action_answer()

    def action_read_on(self) -> None:
        self.action_page(1)

    def action_to_question(self) -> None:
        self.action_choose(0)

    def action_choose(self, by: int) -> None:
        """Move among the options that are not ruled out. 0 only turns back to them."""
        if not (asking := self.asking):
            return
        attempt, at = asking.attempt, asking.choice
        left = [i for i, one in enumerate(attempt.options) if one.text not in attempt.ruled_out]
        if left and not self._laid.is_aside and at is not None and by:
            asking.choice = next((i for i in left[::by] if (i - at) * by > 0), at)
        if left and asking.choice not in left:
            asking.choice = left[-1 if by < 0 and at is None else 0]
        asking.is_read = self._following = self._has_arrows = True
        self.post_message(Changed())

    def action_answer(self) -> None:
        if not (asking := self.asking):
            return
        attempt = asking.attempt
        if asking.wants_number:
            self._start_typing("")
        elif asking.choice is None or attempt.options[asking.choice].text in attempt.ruled_out:
            self.action_choose(0)
        else:
            self.post_message(self.Answered("chose", attempt.options[asking.choice].text))

    def action_check(self) -> None:
        self.post_message(self.Answered("found"))

    def action_skip(self) -> None:
        self.post_message(self.Answered("skipped"))

    def action_hint(self) -> None:
        if self.asking:
            self.asking.tell("hint")
            self.tell(self._shown, self.asking)

    def _start_typing(self, start: str) -> None:
        self.action_choose(0)
        self.post_message(self.Answered("typed", start))

    def _lines(self, pane: Pane) -> Sequence[Line]:
        shown = self._shown
        top = [line for fault in self.faults for line in paragraph(fault, pane, Role.BAD)]
        if isinstance(shown, Reading):
            now = self._stop(shown, pane.sized(height=pane.height - len(top)))
            top += self._earlier(shown, pane, pane.height - len(top) - len(now.lines))
        else:
            now = Laid(list(shown(pane)))
        chosen = now.chosen and (now.chosen[0] + len(top), now.chosen[1] + len(top))
        self._laid = Laid(top + now.lines, chosen, now.is_aside)
        return self._laid.lines

    def _stop(self, reading: Reading, pane: Pane) -> Laid:
        fill: Callable[[str], str] = partial(self._figure.fill, reading.at)
        if self._asking:
            return question_lines(self._asking, pane, fill)
        return Laid(list(layout(fill(reading.stop.text), pane)))

    def _earlier(self, reading: Reading, pane: Pane, room: int) -> list[Line]:
        """What goes above the stop in hand: the page's title, and the latest beats that fit."""
        if pane.height <= SHORT:  # The title row has the title.
            lines: list[Line] = [[]] * (room > 0 and not self._asking)
            return lines
        title = [*paragraph(reading.story.page.title, pane, Role.HEADING), []]
        lines = []
        for index, stop in reversed(list(enumerate(reading.told[:-1]))):
            beat = layout(self._figure.fill(index, stop.text), pane)
            if len(title) + len(beat) + 1 + len(lines) > room:
                break
            lines[:0] = [*map(_dimmed, beat), []] if beat else []
        if lines and not host(self).palette.tints:  # Nothing can be dimmed, so rule them off.
            lines[-1] = [Span("─" * pane.width, Role.AXIS)]
        return title + lines if len(title) <= room else []


def _dimmed(line: Line) -> Line:
    return [span if span.ink is Role.LINK else span._replace(ink=Role.DIM) for span in line]
