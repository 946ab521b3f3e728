"""Finding a file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual.binding import Binding

from engine.errors import InputError
from tui.draw.canvas import Line, Span
from tui.draw.numbers import number
from tui.draw.roles import Role
from tui.lab.sources import FolderItem, Source, listing, typed_path
from tui.screens.lab.columns import ColumnsScreen
from tui.screens.menus import MenuScreen
from tui.widgets.menu import Item


class PickerScreen(MenuScreen):
    BINDINGS = [
        Binding(
            "slash", "type", "type a path", tooltip="Type or paste the path of a file or folder"
        ),
        Binding("a", "list_all(True)", "all files", tooltip="List every file"),
        Binding("a", "list_all(False)", "tables only", tooltip="List only what looks like a table"),
    ]

    def __init__(self, folder: Path, then: Callable[[Source], None] | None = None) -> None:
        """`then` takes the file to the project, in place of the lab."""
        super().__init__(f"{'Project' if then else 'Lab'} › Open a file")
        self._then = then or (lambda source: self.go(ColumnsScreen(source)))
        self._folder, self._everything = folder, False
        self._items: list[Item] = []

    def on_mount(self) -> None:
        self._open(self._folder)

    def heading(self) -> tuple[str, Line]:
        place = str(self._folder)
        return self._heading, [Span("…" * (len(place) > 48) + place[-48:], Role.DIM)]

    def items(self) -> Sequence[Item]:
        return self._items

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "list_all":
            return parameters != (self._everything,)
        return super().check_action(action, parameters)

    def action_type(self) -> None:
        self.ask("Path:", lambda text: self._open(typed_path(text, self._folder)))

    def action_list_all(self, everything: bool) -> None:
        self._everything = everything
        self._open(self._folder)

    def _open(self, path: Path) -> None:
        everything = self._everything

        def look() -> tuple[Path, list[Item] | None]:
            if not path.exists():
                raise InputError(f"There is no file or folder '{path}'.")
            if path.is_file():
                return path, None
            folder = path.resolve()
            return folder, self._listed(folder, *listing(folder, everything=everything))

        self.jobs.run(look, lambda found: self._show(*found), self.say, "Looking", holds_keys=True)

    def _show(self, path: Path, items: list[Item] | None) -> None:
        if items is None:
            self._then(Source.of_file(path))
        else:
            self._folder, self._items = path, items
            self.menu.fill(items, at=int(path.parent != path))

    def _listed(self, folder: Path, entries: list[FolderItem], unlisted: int) -> list[Item]:
        up = Item(
            [Span("../"), Span("  the folder above", Role.DIM)], partial(self._open, folder.parent)
        )
        items = [up] * (folder.parent != folder)
        if all(size is None for _, size in entries):
            items.append(Item([Span("  There is no table in this folder.", Role.DIM)]))
        for path, size in entries:
            line = [Span(f"{path.name}/")]
            if size is not None:
                line = [Span(path.name, Role.STRONG), Span(f"  {_size_text(size)}", Role.DIM)]
            items.append(Item(line, partial(self._open, path)))
        more = Span(f"  And {unlisted:,} more. Press / to type a name.", Role.DIM)
        return items + [Item([more], self.action_type)] * bool(unlisted)


def _size_text(size: int) -> str:
    for unit, name in ((1e9, "GB"), (1e6, "MB"), (1e3, "kB")):
        if size >= unit:
            return f"{number(size / unit, 2)} {name}"
    return f"{size} B"
