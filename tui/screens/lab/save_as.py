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


class SavingScreen(TutorScreen):
    notes = ""
    """What to add to the news that a file is saved. Making its contents may set this."""

    def files_read(self) -> Iterable[Path]:
        raise NotImplementedError

    def save_as(self, table: str, ending: str, contents: Contents) -> None:
        """The name that is offered is the table's, with this ending."""
        words, suffix = ending.rsplit(".", 1)
        name = re.sub(r"[^\w.]+", "-", f"{Path(table).stem[:60]} {words.lower()}.{suffix}")
        if not self.jobs.busy:  # A second save would cancel the first.
            self.ask("Save as:", partial(self._check, contents), name.lstrip("-."))

    def _check(self, contents: Contents, name: str) -> None:
        def look() -> tuple[Path, bool]:
            path = destination(typed_path(name, Path()), self.files_read())
            return path, path.exists()

        def found(result: tuple[Path, bool]) -> None:
            path, exists = result
            if not exists:
                return self._write(contents, path, replace=False)
            overwrite = partial(self._write, contents, path, replace=True)
            choices = [("No, keep it", None), ("Yes, replace it", overwrite)]
            self.go(ChoiceScreen("Save", f"'{path}' already exists. Replace it?", choices))

        self.jobs.run(look, found, self.say, "Saving", holds_keys=True)

    def _write(self, contents: Contents, path: Path, *, replace: bool) -> None:
        self.notes = ""
        self.jobs.run(
            lambda: save(path, contents(), replace=replace),
            lambda _: self.say(f"Saved {path} {self.notes}".strip()),
            self.say,
            f"Saving {path.name}",
            holds_keys=True,
        )
