"""What screens and widgets need of the app."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol, cast

from textual.dom import DOMNode
from textual.message import Message

from tui.draw.canvas import Pane
from tui.draw.glyphs import Glyphs
from tui.draw.palette import Palette
from tui.learner.session import Session

_AFTER_THE_FRAME = 0.15


class Host(Protocol):
    session: Session
    palette: Palette
    glyphs: Glyphs

    @property
    def window(self) -> Pane: ...
    @property
    def next_key(self) -> str: ...
    def restyle(self) -> None: ...
    def go_home(self) -> None: ...
    def mark_leftovers(self) -> None: ...


def host(node: DOMNode) -> Host:
    return cast(Host, node.app)


@contextmanager
def saving_later(node: DOMNode) -> Iterator[None]:
    """A disk takes longer over a write than we do over a frame, so let the frame go first."""
    store = host(node).session.progress.store
    with store.deferring():
        yield
    node.app.set_timer(_AFTER_THE_FRAME, store.reload)


class Changed(Message):
    """Something has changed that the screen may show, or that changes which keys work."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Changed)


class Said(Message):
    """Words for the screen to show until the next key."""

    def __init__(self, words: str) -> None:
        super().__init__()
        self.words = words
