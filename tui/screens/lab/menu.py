"""Every figure of the lab, and whatever else can be done there."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tui.draw.canvas import Pane, Span
from tui.draw.roles import Role
from tui.lab.bench import Bench
from tui.lab.pages import PAGES, Page
from tui.screens.menus import MenuScreen
from tui.widgets.keys import Key
from tui.widgets.menu import Item


class LabMenu(MenuScreen):
    def __init__(
        self,
        bench: Bench,
        page: Page,
        turn_to: Callable[[Page], None],
        actions: Mapping[str, Callable[[str], None]],
    ) -> None:
        super().__init__(f"Lab › {bench.name}")
        items = [
            Item([Span(label)], partial(self._close, act, "")) for label, act in actions.items()
        ]
        items += [Item([]), Item([Span("Figures", Role.STRONG)])]
        for each in PAGES:
            if reason := each.why_not(bench.models.data):
                items.append(Item([Span(f"  {each.title} ({reason})", Role.DIM)]))
            else:
                here = [Span("  (on screen)", Role.DIM)] * (each is page)
                items.append(Item([Span(each.title), *here], partial(self._close, turn_to, each)))
        self._items = items

    def items(self, pane: Pane) -> Sequence[Item]:
        return self._items

    def own_keys(self) -> list[Key]:
        return [*super().own_keys(), Key("tab", "", lambda _: self.back(), "Close the menu", 9)]

    def _close(self, then: Callable[..., None], argument: object) -> None:
        self.back()
        then(argument)
