"""Writing Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence

from tui.draw.glyphs import Glyphs

_MARKUP = re.compile(r"[\\`*\[\]<>|&~$#@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_OPENS_A_LIST = re.compile(r"^(\d*)([-+.)])(?= )")


def escaped(text: str) -> str:
    """Text that Markdown shows as it is: no emphasis, link, tag, formula or new cell."""
    safe = _MARKUP.sub(r"\\\g<0>", Glyphs.UNICODE.printed(text))
    return _OPENS_A_LIST.sub(r"\1\\\2", safe)


def fenced(lines: Sequence[str], language: str = "text") -> str:
    text = "\n".join(lines).strip("\n")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(item)}" for item in items)


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [head, ["---"] * len(head), *([*map(escaped, row)] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
