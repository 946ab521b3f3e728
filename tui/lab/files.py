"""Saving a file whole, or not at all."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from engine import work
from engine.errors import InputError


def destination(path: Path, inputs: Iterable[Path]) -> Path:
    """Where saving to `path` would write, if anything may be written there."""
    try:
        path = path.resolve()
        if not path.parent.is_dir():
            raise InputError(f"There is no folder '{path.parent}'.")
        if path.exists() and not path.is_file():
            raise InputError(f"'{path}' is not an ordinary file. Give a file's name.")
        if path.exists() and any(read.exists() and path.samefile(read) for read in inputs):
            raise InputError(f"'{path.name}' is the table that you are studying. Use another name.")
    except (OSError, RuntimeError) as error:
        raise InputError(
            f"That name cannot be used: {getattr(error, 'strerror', error)}."
        ) from None
    return path


def save(path: Path, parts: Iterable[str], *, replace: bool, encoding: str = "utf-8") -> None:
    """Write beside `path`, then move into place. A fault or a cancelled job leaves nothing."""
    try:
        with TemporaryDirectory(prefix=".stattutor-", dir=path.parent) as folder:
            draft = Path(folder) / "draft"
            with draft.open("w", encoding=encoding, errors="replace", newline="") as stream:
                stream.writelines(parts)
            work.report(1)
            # Making the file claims the name, in case it was taken while the draft was written.
            path.open("a" if replace else "x").close()
            shutil.copymode(path, draft)
            draft.replace(path)
    except OSError as error:
        raise InputError(f"'{path.name}' was not saved: {error.strerror}.") from None
