"""Finding a file."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from engine.errors import InputError
from tui.draw.canvas import Line, Pane, Span
from tui.draw.numbers import number
from tui.draw.roles import Role
from tui.lab.sources import Entry, Source, listing, typed_path
from tui.screens.lab.columns import ColumnsScreen
from tui.screens.menus import MenuScreen
from tui.widgets.field import Field
from tui.widgets.keys import Key
from tui.widgets.menu import Item


class PickerScreen(MenuScreen):
    def __init__(self, folder: Path) -> None:
        super().__init__("Lab › Open a file")
        self._folder, self._everything = folder, False
        self._items: list[Item] = []
        self._open(folder)

    def heading(self) -> tuple[str, Line]:
        place = str(self._folder)
        return "Lab › Open a file", [Span("…" * (len(place) > 48) + place[-48:], Role.DIM)]

    def items(self, pane: Pane) -> Sequence[Item]:
        return self._items

    def own_keys(self) -> list[Key]:
        shown = "tables only" if self._everything else "all files"
        return [
            *super().own_keys(),
            Key("/", "type a path", self._type, "Type or paste the path of a file or folder", 1),
            Key("a", shown, self._toggle, "List every file, or only those that look like tables"),
        ]

    def _type(self, _: str) -> None:
        self.ask(Field("Path:", lambda text: self._open(typed_path(text, self._folder))))

    def _toggle(self, _: str) -> None:
        self._everything = not self._everything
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

        self.worker.run(look, lambda found: self._show(*found), self.say, "Looking")

    def _show(self, path: Path, items: list[Item] | None) -> None:
        if items is None:
            self.go(ColumnsScreen(Source.of_file(path)))
        else:
            self._folder, self._items, self.menu.index = path, items, int(path.parent != path)

    def _listed(self, folder: Path, entries: list[Entry], unlisted: int) -> list[Item]:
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
        return items + [Item([more], partial(self._type, ""))] * bool(unlisted)


def _size_text(size: int) -> str:
    for unit, name in ((1e9, "GB"), (1e6, "MB"), (1e3, "kB")):
        if size >= unit:
            return f"{number(size / unit, 2)} {name}"
    return f"{size} B"
