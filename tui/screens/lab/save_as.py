"""Asking for a file's name and writing it, with no input overwritten and nothing lost unasked."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from tui.lab.files import destination, save
from tui.lab.sources import typed_path
from tui.screens.base import TutorScreen
from tui.screens.menus import ChoiceScreen

Contents = Callable[[], Iterable[str]]


def save_as(
    screen: TutorScreen,
    name: str,
    contents: Contents,
    inputs: Callable[[], Iterable[Path]],
    notes: Iterable[str] = (),
) -> None:
    """`notes` follow the news that the file is saved. Making its contents may add to them."""

    def look(typed: str) -> tuple[Path, bool]:
        path = destination(typed_path(typed, Path()), inputs())
        return path, path.exists()

    def check(typed: str) -> None:
        job = partial(look, typed)
        screen.jobs.run(job, lambda found: confirm(*found), screen.say, "Saving", holds_keys=True)

    def confirm(path: Path, exists: bool) -> None:
        if not exists:
            return write(path, False)
        choices = [("No, keep it", None), ("Yes, replace it", partial(write, path, True))]
        screen.go(ChoiceScreen("Save", f"'{path}' already exists. Replace it?", choices))

    def write(path: Path, replace: bool) -> None:
        screen.jobs.run(
            lambda: save(path, contents(), replace=replace),
            lambda _: screen.say(" ".join([f"Saved {path}", *notes])),
            screen.say,
            f"Saving {path.name}",
            holds_keys=True,
        )

    if not screen.jobs.busy:  # A second save would cancel the first.
        screen.ask("Save as:", check, name)


def name_after(table: str, ending: str) -> str:
    """The table's name, with an ending such as 'report.md'."""
    words, suffix = ending.rsplit(".", 1)
    return re.sub(r"[^\w.]+", "-", f"{Path(table).stem[:60]} {words.lower()}.{suffix}").lstrip("-.")
