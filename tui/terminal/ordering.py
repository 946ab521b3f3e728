"""An app that deals with one key before it looks at the next.

Textual sends each key to whatever has the focus when the key arrives. A key typed just after one
that opens a screen or a field would then reach the screen before.
"""

import asyncio
from collections import deque
from contextlib import suppress

from textual import events
from textual.app import App
from textual.dom import DOMNode

_URGENT = ("escape", "q", "ctrl+c", "ctrl+q")
_LONGEST_HANDLER = 2.0


class OrderedApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self._typed: deque[events.Event] = deque()

    @property
    def has_input_waiting(self) -> bool:
        return bool(self._typed)

    @property
    def next_key(self) -> str:
        """The first of the keys that are waiting."""
        return next((event.key for event in self._typed if isinstance(event, events.Key)), "")

    def holds_keys(self, *, urgent: bool) -> bool:
        """Whether the next key must wait for work that is under way. `urgent` ones would end it."""
        return False

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self._typed.append(event)
            if len(self._typed) == 1:
                self.run_worker(self._deal_out(), "keys")
        else:
            await super().on_event(event)

    async def _settle(self) -> None:
        """Wait until the last key, and the messages that it caused, have been handled."""
        rounds = 0  # The first hands the key on, and the second whatever its handlers posted.
        while rounds < 2 or any(node.message_queue_size for node in self._key_path()[:-1]):
            path = self._key_path()
            for node in path:
                await _caught_up(node)
            rounds = rounds + 1 if path == self._key_path() else 0

    async def _deal_out(self) -> None:
        while self._typed:
            await self._settle()
            while self._must_wait():
                await asyncio.sleep(0.005)
                if not self._must_wait():
                    await self._settle()
            if isinstance(self._typed[0], events.MouseDown):
                await self.screen.wait_for_refresh()  # It needs to know where everything is.
            await super().on_event(self._typed[0])
            self._typed.popleft()

    def _must_wait(self) -> bool:
        return self.holds_keys(urgent=any(map(_is_urgent, self._typed)))

    def _key_path(self) -> list[DOMNode]:
        """The nodes that a key bubbles through, ending with the app."""
        stack = self.screen_stack
        return (stack[-1].focused or stack[-1]).ancestors_with_self if stack else [self]


async def _caught_up(node: DOMNode) -> None:
    """Wait until it has handled the messages that it has now."""
    reached = asyncio.Event()
    if node.call_later(reached.set):
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_HANDLER):
                await reached.wait()


def _is_urgent(event: events.Event) -> bool:
    return isinstance(event, events.Key) and event.key in _URGENT
