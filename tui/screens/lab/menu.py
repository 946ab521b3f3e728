"""Every figure of the lab, and whatever else can be done there."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from textual.binding import Binding

from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.lab.bench import Bench
from tui.lab.pages import PAGES, Page
from tui.screens.menus import MenuScreen
from tui.widgets.menu import Item


class LabMenu(MenuScreen):
    BINDINGS = [Binding("tab", "back", tooltip="Close the menu")]

    def __init__(
        self,
        bench: Bench,
        page: Page,
        turn_to: Callable[[Page], None],
        actions: Mapping[str, Callable[[], None]],
    ) -> None:
        super().__init__(f"Lab › {bench.name}")
        items = [
            Item([Span(label)], partial(self.close_then, act)) for label, act in actions.items()
        ]
        items += [Item([]), Item([Span("Figures", Role.STRONG)])]
        for each in PAGES:
            if reason := each.why_not(bench.models.data):
                items.append(Item([Span(f"  {each.title} ({reason})", Role.DIM)]))
            else:
                here = [Span("  (on screen)", Role.DIM)] * (each is page)
                items.append(
                    Item(
                        [Span(each.title), *here], partial(self.close_then, partial(turn_to, each))
                    )
                )
        self._items = items

    def items(self) -> Sequence[Item]:
        return self._items
