"""What every screen has: a title, a body, a notice, the keys, and a way to wait and to ask."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from engine.errors import InputError
from tui.draw.canvas import Line, Span
from tui.draw.roles import Role
from tui.learner.session import Session
from tui.widgets.canvas_view import Words
from tui.widgets.host import Changed, Said, host
from tui.widgets.jobs import Jobs
from tui.widgets.key_bar import Hint, KeyBar, hints_of, progress_line
from tui.widgets.title_bar import TitleBar

if TYPE_CHECKING:
    from tui.widgets.prompt import Prompt

Opening = Callable[[], "TutorScreen"]
"""Makes a screen, which cannot be done until the app is running."""
SMALLEST = (40, 12)


class OpaqueScreen(Screen[None], inherit_bindings=False):
    # Textual would repaint the whole screen, besides the widgets that gain and lose the focus.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    @property
    def is_current(self) -> bool:
        """Textual counts the screen beneath as current, and repaints the top one at its changes."""
        return self.is_active


class TutorScreen(OpaqueScreen):
    """Subclasses give `heading` and `compose_body`, and show their state in `update_body`.

    That is called for each `Changed` message, so change the state and then call `changed`.
    """

    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.message = ""
        """Shown above the footer until the next key."""
        self.prompt: Prompt | None = None
        self._title_bar, self._key_bar = TitleBar(), KeyBar()
        self._notice = Words(id="notice")
        self._appearing = ExitStack()
        self._focus_before: Widget | None = None

    @property
    def session(self) -> Session:
        return host(self).session

    def heading(self) -> tuple[str, Line]:
        """The title, and anything for the right of the title row."""
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def update_body(self) -> None:
        """Bring the widgets up to date. This runs often, so it must be quick."""

    def status(self) -> Line:
        """The row above the footer, when there is no message."""
        store = self.session.progress.store
        return [Span(store.notice, Role.BAD)] if store.failing else []

    def own_keys(self) -> Sequence[Hint] | None:
        """Keys that cannot be bindings, because they come from a figure. None until it is drawn."""
        return ()

    def key_rows(self) -> int | None:
        """The footer's height. With None, it has a second row whenever the keys need one."""
        return None

    def all_jobs(self) -> list[Jobs]:
        """Those whose progress is shown, and that Esc stops."""
        return [self.jobs]

    def holds_keys(self, *, urgent: bool) -> bool:
        return any(jobs.holds_keys and not (urgent and jobs.slow) for jobs in self.all_jobs())

    def changed(self) -> None:
        self.post_message(Changed())

    def say(self, message: str) -> None:
        self.message = message
        self.changed()

    def ask(self, label: str, submit: Callable[[str], object], text: str = "") -> None:
        """Give the keys to a text field until Enter, Tab or Esc. `submit` may refuse the text."""
        from tui.widgets.prompt import Prompt

        def tried(typed: str) -> None:
            try:
                submit(typed)
            except InputError as error:
                self.say(str(error))

        self.call_later(self._open_prompt, Prompt(label, tried, text))

    def go(self, screen: TutorScreen) -> None:
        self.app.push_screen(screen)

    def go_slowly(self, load: Callable[[], Opening], label: str) -> None:
        """For a screen that needs figures or the engine: `load` imports them, off the loop."""
        self.jobs.run(load, lambda make: self.go(make()), self.say, label, holds_keys=True)

    def compose(self) -> ComposeResult:
        yield self._title_bar
        with Container(id="body"):
            yield from self.compose_body()
        yield self._notice
        yield self._key_bar

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "stop" or any(jobs.slow for jobs in self.all_jobs())

    def action_stop(self) -> None:
        for jobs in self.all_jobs():
            jobs.cancel()
        self.changed()

    def action_back(self) -> None:
        if self.is_active:
            self.action_stop()
            self.app.pop_screen()
            if len(self.app.screen_stack) == 1:  # Textual keeps a screen of its own at the bottom.
                host(self).go_home()

    def action_help(self) -> None:
        from tui.screens.help import HelpScreen

        self.go(HelpScreen([*(self.own_keys() or ()), *hints_of(self)]))

    def on_key(self) -> None:
        if self.message:
            self.say("")

    on_mouse_down = on_key

    def on_mount(self) -> None:
        self._update()

    def on_screen_resume(self) -> None:
        # Textual would paint the screen once empty and again filled, which a slow link would feel.
        # It paints again when the screen before has been removed, which the app sees to.
        self._appearing.enter_context(self.app.batch_update())
        self.changed()
        self.call_after_refresh(self.app.call_later, self._appear)

    def on_screen_suspend(self) -> None:
        self._appearing.close()

    def _appear(self) -> None:
        self._appearing.close()
        self.check_idle()

    def on_resize(self) -> None:
        self.changed()

    def on_unmount(self) -> None:
        self._appearing.close()
        for jobs in self.all_jobs():
            jobs.cancel()

    def on_said(self, said: Said) -> None:
        self.say(said.words)

    def refresh_bindings(self) -> None:
        self.changed()

    def on_changed(self, message: Changed) -> None:
        message.stop()
        if self.is_active:
            self._update()

    async def on_prompt_closed(self, closed: Prompt.Closed) -> None:
        if closed.prompt is self.prompt:
            self.prompt = None
            self.set_focus(self._focus_before)
            await closed.prompt.remove()
            if closed.text is not None:
                closed.prompt.submit(closed.text)
            self.changed()

    async def _open_prompt(self, prompt: Prompt) -> None:
        before, self.prompt = self.prompt, prompt
        if before:
            await before.remove()
        else:
            self._focus_before = self.focused
        await self._key_bar.mount(prompt)
        self.set_focus(prompt.field)

    def _update(self) -> None:
        """Everything is redrawn here, in one go, so that it all comes in one frame."""
        window = host(self).window
        self.set_class(window.width < SMALLEST[0] or window.height < SMALLEST[1], "-too-small")
        self.update_body()
        self._title_bar.update(*self.heading(), window)
        notice = [Span(self.message, Role.KEY)] if self.message else self.status()
        self._notice.display = bool(notice)
        self._notice.show(notice)
        self._update_keys()

    def _update_keys(self) -> None:
        slow = next((jobs for jobs in self.all_jobs() if jobs.slow), None)
        # The keys stay as they were through any wait, or the figure might change its size.
        if not (self.prompt or slow) and (own := self.own_keys()) is not None:
            self._key_bar.own, self._key_bar.bound = own, hints_of(self)
        progress = progress_line(slow) if slow else None
        self._key_bar.update(self.key_rows(), [] if self.prompt else progress)
