"""A figure's settings: declared once, then checked, documented and bound to keys from that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import TypeVar, cast

from engine.errors import InputError, suggest
from tui.figures.core.figure import Figure

T = TypeVar("T")


@dataclass(frozen=True)
class Setting:
    default: object
    doc: str
    within: tuple[float, float] | None
    among: Sequence[object]
    key: str
    label: str
    free: bool

    def checked(self, name: str, value: object) -> object:
        """`value` as the field holds it, if a lesson may ask for it."""
        if isinstance(self.default, tuple):
            if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
                return tuple(value)
            raise InputError(f'The setting {name} is a list of names, such as ["a", "b"].')
        if isinstance(self.default, float) and type(value) is int and abs(value) < 1e300:
            value = float(value)
        if type(value) is not type(self.default):
            raise InputError(f"The setting {name} must be {self.takes}, not {value!r}.")
        if self.within:
            if not self.within[0] <= cast(float, value) <= self.within[1]:
                raise InputError(f"The setting {name} must be {self.takes}, not {value}.")
        elif self.among and not self.free and value not in self.among:
            hint = suggest(str(value), map(str, self.among))
            raise InputError(f"The setting {name} cannot be '{value}'. {hint}")
        return value

    @property
    def takes(self) -> str:
        if self.within:
            kind = "a whole number" if isinstance(self.default, int) else "a number"
            return f"{kind} from {self.within[0]:g} to {self.within[1]:g}"
        if isinstance(self.default, bool):
            return "true or false"
        if self.among and not self.free:
            return "one of " + ", ".join(map(str, self.among))
        return "a list of names" if isinstance(self.default, tuple) else "text"

    def after(self, value: object, by: int) -> object:
        """The next value that this setting's key gives, going round at the end."""
        values = list(self.among) or [False, True]
        if value not in values and self.within:
            values = sorted([*values, value], key=lambda v: cast(float, v))
        return values[(values.index(value) + by) % len(values)] if value in values else values[0]


def setting(
    default: T,
    doc: str,
    *,
    within: tuple[float, float] | None = None,
    among: Sequence[T] = (),
    key: str = "",
    label: str = "",
    free: bool = False,
) -> T:
    """Declare a field that lessons may set.

    A number needs `within` or `among`, so that no lesson can ask for unbounded work. With `key`,
    one of `keys.KEYS`, the learner cycles through `among`, and the footer calls it `label` (by
    default, its name).
    With `free`, text outside `among` is allowed too.
    """
    declared = Setting(default, doc, within, among, key, label, free)
    return field(default=default, metadata={"setting": declared})


@cache
def settings_of(kind: type[Figure]) -> Mapping[str, Setting]:
    return {f.name: f.metadata["setting"] for f in fields(kind) if "setting" in f.metadata}


def checked(kind: type[Figure], values: Mapping[str, object]) -> dict[str, object]:
    known = settings_of(kind)
    for name in values:
        if name not in known:
            raise InputError(f"This figure has no setting '{name}'. {suggest(name, known)}")
    return {name: known[name].checked(name, value) for name, value in values.items()}
