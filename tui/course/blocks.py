"""The TOML in a course's files, and faults that say where they are."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from engine.errors import InputError, suggest

_TOML_SLIPS = {
    r'^[^"]*\xa0': "There is a no-break space here. Retype the spaces.",
    r"^<!--|^```|^[^=\[\"]+$": "Write name = value, or see that each block is closed by ```.",
    r"^\s*\[(options|step|part)\]": "Head each one with double brackets, as in [[options]].",
    r"^\s*\[": "Write a heading with no spaces, as in [first-cut].",
    r"=\s*(True|False|TRUE|FALSE)\b": "Write true and false in small letters.",
    r"\\": "For text with a \\ in it, use 'single quotes'.",
    r'^[^="]*\w \w[^="]*=': 'Put a name that has spaces in "straight quotes".',
    r"=\s*\[": 'Write a list as ["one", "two"].',
    r'=\s*"[^"]*"[^"]*"': "For text with a \" in it, use 'single quotes' around the whole.",
    r"": 'Write name = value, with text in "straight quotes".',
}
"""Advice for a line that is not TOML. The first pattern that it has gives the likeliest cause."""


class Fault(InputError):
    """A mistake in a course's file, and where it is."""

    def __init__(self, path: Path, line: int, message: str) -> None:
        super().__init__(f"{path.name}:{line}: {message}")
        self.path, self.line = path, line


class Advice(Fault):
    """Something that could be better. It does not fail `check`."""

    def __init__(self, path: Path, line: int, message: str) -> None:
        super().__init__(path, line, f"advice: {message}")


@contextmanager
def located(place: Callable[[str], Fault]) -> Iterator[None]:
    """Give an error its place in a file, unless it has one."""
    try:
        yield
    except Fault:
        raise
    except InputError as error:
        raise place(str(error)) from None


class Shape(NamedTuple):
    """What a key's value must be."""

    words: str
    outer: type = object
    inner: type = object
    """Of each item, in a list or a table."""

    def fits(self, value: object) -> bool:
        items = value.values() if isinstance(value, dict) else value if type(value) is list else ()
        return self.outer in (object, type(value)) and all(isinstance(i, self.inner) for i in items)


TEXT, FLAG = Shape("text in quotes", str), Shape("true or false", bool)
LIST, ANYTHING = Shape('a list, such as ["one", "two"]', list), Shape("anything")


@dataclass(frozen=True)
class Block:
    """A file of TOML, or one fenced block of it."""

    path: Path
    line: int
    """The line before its first."""
    source: str

    @cached_property
    def values(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.source)
        except (ValueError, RecursionError) as error:
            reason, _, place = str(error).partition(" (at ")
            line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else 0
            text = ["", *self.source.split("\n")][line][:500]
            advice = next(words for slip, words in _TOML_SLIPS.items() if re.search(slip, text))
            message = f"This is not valid TOML: {reason.lower()}. {advice}"
            raise Fault(self.path, self.line + line, message) from None

    def fault(self, message: str, near: str = "") -> Fault:
        """A fault on the first line that has `near` in it, or else on the fence."""
        lines = self.source.split("\n")
        found = [i for i, line in enumerate(lines, 1) if near and near in line]
        starts = [i for i in found if lines[i - 1].startswith(near)]
        return Fault(self.path, self.line + [*starts, *found, 0][0] or 1, message)

    def fault_named(self, message: str) -> Fault:
        """A fault on the line of whatever the message names."""
        named = re.search(r"(?<!\w)'([^']+)'|setting (\w+)", message)
        return self.fault(message, (named[1] or named[2]) if named else "")

    def table(self, heading: str, skip: int = 0) -> "Block":
        """The rest of the block from a heading, so that faults are looked for under it."""
        *before, rest = f"\n{self.source}".split(f"\n{heading}", skip + 1)
        if len(before) <= skip:  # TOML has other ways to write a table.
            return self
        line = self.line + "\n".join(before).count("\n") + 1
        return Block(self.path, line, rest.partition("\n")[2])

    def misfits(self, values: Mapping[str, object], shapes: Mapping[str, Shape]) -> Iterator[Fault]:
        """A fault for each key that is unknown, or whose value has the wrong shape."""
        for key, value in values.items():
            if key not in shapes:
                yield self.fault(f"There is no key '{key}' here. {suggest(key, shapes)}", key)
            elif not shapes[key].fits(value):
                yield self.fault(f"'{key}' must be {shapes[key].words}.", key)

    def require(self, values: Mapping[str, object], shapes: Mapping[str, Shape]) -> None:
        for fault in self.misfits(values, shapes):
            raise fault
