"""From a page's figure block to the scene that it opens with."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from engine.errors import InputError, suggest
from tui.course.blocks import Block, located
from tui.course.files import TABLE_LIMIT, read_inside
from tui.figures.core import catalogue
from tui.figures.core.scene import Scene, shared
from tui.figures.core.settings import checked, settings_of

if TYPE_CHECKING:
    from tui.tables.table import Table

VIEW_SETTINGS = ("step", "truth", "cursor")
MOST_ROWS, MOST_COLUMNS = 10_000, 50


def opening_scene(block: Block) -> Scene:
    with located(block.fault_named):
        return _staged(block)


def _staged(block: Block) -> Scene:
    values = dict(block.values)
    if "kind" not in values:
        raise InputError('Say which figure this is, as in kind = "tree-growth".')
    kind = catalogue.kind(str(values.pop("kind")))
    view = {name: values.pop(name) for name in VIEW_SETTINGS if name in values}
    controls = values.pop("controls", None)
    if controls is not None:
        keyed = [name for name, setting in settings_of(kind).items() if setting.key]
        if not isinstance(controls, list):
            raise InputError("The setting controls is a list of settings' names.")
        for name in controls:
            if name not in keyed:
                raise InputError(f"There is no control '{name}'. {suggest(str(name), keyed)}")
        controls = tuple(controls)
    settings = checked(kind, values)
    if "." in (name := str(settings.get("data", ""))):
        settings["data"] = _table(read_inside(block.path.parent, name, TABLE_LIMIT), name)
    return Scene(shared(kind(**settings)), controls=controls).at(0).changed(view)  # type: ignore[arg-type]


@lru_cache(maxsize=4)
def _table(raw: bytes, name: str) -> Table:
    from tui.tables.reading import read_table

    table = read_table(raw, name=name)
    if table.n > MOST_ROWS or len(table.columns) > MOST_COLUMNS:
        limit = f"{MOST_ROWS:,} rows and {MOST_COLUMNS} columns"
        raise InputError(f"'{name}' is over a lesson's limit of {limit}. Use a sample of it.")
    return table
