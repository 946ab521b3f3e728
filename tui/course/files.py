"""Reading a course's files. A course may come from a stranger, so nothing outside it is read."""

from pathlib import Path

import lessons
from engine.errors import InputError, suggest
from tui.tables.formats.encoding import encoding_of

OURS = Path(lessons.__file__).resolve().parent
TEXT_LIMIT = 256_000
TABLE_LIMIT = 5_000_000


def read_inside(folder: Path, name: str, limit: int) -> bytes:
    """The bytes of an ordinary file in `folder`, which is already resolved."""
    outside = InputError(f"'{name}' is outside the course's folder. Copy it into the folder.")
    relative = Path(name.replace("\\", "/"))
    if relative.anchor or ".." in relative.parts or not name.isprintable():
        raise outside
    try:
        path = (folder / relative).resolve()
        if not path.is_relative_to(folder):
            raise outside
        if not path.is_file():
            hint = suggest(name, (found.name for found in folder.iterdir()))
            raise InputError(f"There is no file '{name}' in the course's folder. {hint}")
        if path.stat().st_size > limit:
            raise InputError(f"'{name}' is over the limit of {limit:,} bytes. Make it smaller.")
        return path.read_bytes()
    except (OSError, RuntimeError) as error:
        raise InputError(f"'{name}' cannot be read: {error}") from None


def read_text(folder: Path, name: str) -> str:
    raw = read_inside(folder, name, TEXT_LIMIT)
    text = raw.decode((folder != OURS and encoding_of(raw)) or "utf-8", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
