"""Every page of the lab, stage by stage, and whatever else can be done there."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from textual.binding import Binding

from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.lab.bench import Bench
from tui.lab.pages import PAGES, STAGES, Page
from tui.screens.menus import MenuScreen
from tui.widgets.menu import Item, heading


class LabMenu(MenuScreen):
    BINDINGS = [Binding("tab", "back", tooltip="Close the menu")]

    def __init__(
        self,
        bench: Bench,
        page: Page,
        turn_to: Callable[[Page], None],
        actions: Mapping[str, Callable[[], None]],
    ) -> None:
        super().__init__(f"Lab › {bench.name} › Menu")
        self._items = [
            Item([Span(label)], partial(self.close_then, act)) for label, act in actions.items()
        ]
        for number, stage in enumerate(STAGES, 1):
            self._items.append(heading(f"{number} {stage}"))
            for each in (each for each in PAGES if each.stage == stage):
                if reason := each.why_not(bench.models):
                    self._items.append(Item([Span(f"  {each.title} ({reason})", Role.DIM)]))
                    continue
                state = "  you are here" if each is page else "  seen" * (each in bench.left)
                choose = partial(self.close_then, partial(turn_to, each))
                self._items.append(Item([Span(each.title), Span(state, Role.DIM)], choose))

    def items(self) -> Sequence[Item]:
        return self._items
