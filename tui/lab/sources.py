"""Where the lab's rows can come from: a file, a bundled data set or a simulated world."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tui.tables import bundled

TABLE_ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".xlsx")
MOST_LISTED = 2000

WORLDS = {
    "straight": "A straight line, with noise",
    "gentle": "A line with a slight bend",
    "curved": "One rise and one fall",
    "wiggly": "Many rises and falls",
    "bends": "Two classes, with a winding boundary",
    "line": "Two classes, with a straight boundary",
    "xor": "Two classes, in opposite corners",
    "three": "Three classes that meet in the middle",
}


@dataclass(frozen=True)
class Source:
    """A table, and what to ask of it at first. Only `name` is ever shown, never `path`."""

    name: str
    path: Path
    target: str = ""
    features: tuple[str, ...] = ()
    """Empty for every usable column."""
    log: tuple[str, ...] = ()
    credit: str = ""
    asks: Mapping[str, Any] = field(default_factory=dict)
    """Any other parts of its `Question`, such as `holdout`."""
    model: str = "tree"

    @classmethod
    def of_file(cls, path: Path) -> "Source":
        return cls(path.name, path)

    @classmethod
    def of_bundled(cls, name: str) -> "Source":
        usual = bundled.SETS[name]
        return cls(name, bundled.path_of(name), usual.target, (), usual.log, usual.credit)


class FolderItem(NamedTuple):
    path: Path
    size: int | None
    """In bytes; None for a folder."""


def listing(folder: Path, *, everything: bool) -> tuple[list[FolderItem], int]:
    """A folder's tables and then its folders, and how many more there are than were listed."""
    with os.scandir(folder) as found:
        entries = [entry for entry in found if everything or not entry.name.startswith(".")]
    tables = [
        entry
        for entry in entries
        if (everything or entry.name.lower().endswith(TABLE_ENDINGS)) and os.path.isfile(entry)  # noqa: PTH113
    ]
    folders = [entry for entry in entries if os.path.isdir(entry)]  # noqa: PTH112
    for group in (tables, folders):
        group.sort(key=lambda entry: entry.name.casefold())
    listed = [FolderItem(Path(entry), entry.stat().st_size) for entry in tables[:MOST_LISTED]]
    listed += [FolderItem(Path(entry), None) for entry in folders[:MOST_LISTED]]
    return listed, len(tables) + len(folders) - len(listed)


def typed_path(text: str, folder: Path) -> Path:
    """A path as typed or pasted: it may be quoted, start with ~, or be relative to `folder`."""
    # Unlike Path.expanduser, this leaves the ~ of an unknown user alone.
    return folder / os.path.expanduser(text.strip().strip("\"'"))  # noqa: PTH111
