"""Cells as they were written, each with its value if it is a plain number."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices, Mask, Vector
from engine.wording import tidy
from tui.tables.progress import pulse, pulsing

Flags: TypeAlias = NDArray[np.uint8]

POINT, COMMA = 1, 2
"""Flags for the decimal mark that a number shows."""
DOUBTFUL = 4
"""With one of those, a flag that the mark could as well group thousands, as in 1,234."""
CHUNK = 20_000
"""How many cells are held as Python strings at once."""

_WORD, _EMPTY = 8, 9
_SAME_DIGITS = str.maketrans("023456789", "111111111")
_PLAIN = re.compile(r" *[-+]?(?=[.,]?1)1*([.,]1*)?([eE][-+]?1+)? *")
_THOUSANDS = re.compile(r" *[-+]?1{1,3}[.,]111 *")


@dataclass(frozen=True, eq=False)
class Cells:
    store: NDArray[Any]
    """numpy's strings, which take a quarter of the room of Python's."""
    filled: Mask
    numbers: Vector
    """NaN for any cell but a plain number, such as -12.5, 12,5 or 1e-9."""
    flags: Flags
    picks: Indices | None = None
    """Which of `store` these are, if not all. Copying strings is slow, and often not needed."""

    @cached_property
    def raw(self) -> NDArray[Any]:
        return self.store if self.picks is None else self.store[self.picks]

    @classmethod
    def with_room(cls, size: int) -> "Cells":
        raw = np.empty(size, np.dtypes.StringDType())
        return cls(raw, np.empty(size, bool), np.empty(size), np.empty(size, np.uint8))

    def __len__(self) -> int:
        return len(self.filled)

    def __getitem__(self, which: Indices | Mask | slice) -> "Cells":
        known = self.filled[which], self.numbers[which], self.flags[which]
        if self.picks is not None:
            return Cells(self.store, *known, self.picks[which])
        if isinstance(which, slice):
            return Cells(self.store[which], *known)
        picks = np.flatnonzero(which) if which.dtype == bool else which
        return Cells(self.store, *known, np.asarray(picks, np.intp))

    def fill(self, texts: list[str]) -> None:
        """Take these texts, one for each cell. None may hold a zero byte."""
        shapes, which = shapes_of(texts)
        forms = np.array([_form(shape) for shape in shapes], np.uint8)[which]
        plain = forms < _WORD
        self.raw[:], self.filled[:], self.flags[:] = texts, forms != _EMPTY, forms * plain
        digits: Iterable[str] = compress(texts, plain.tolist())
        if (self.flags & COMMA).any():
            digits = (text.replace(",", ".") for text in digits)
        self.numbers[:] = np.nan
        self.numbers[plain] = np.fromiter(map(float, digits), float)
        self.flags[np.abs(self.numbers) < 1] &= POINT | COMMA  # 0,125 has no thousands.

    def texts(self) -> list[str]:
        return [tidy(text) for chunk in self._chunks() for text in chunk]

    def coded(self) -> tuple[list[str], Indices]:
        """The distinct texts in order, and each cell's place among them."""
        written, which = _distinct(self._chunks())
        texts = [tidy(text) for text in pulsing(written)]
        place = {text: k for k, text in enumerate(sorted(set(texts)))}
        return list(place), np.array([place[text] for text in pulsing(texts)], np.intp)[which]

    def _chunks(self) -> Iterator[list[str]]:
        for start in range(0, len(self), CHUNK):
            pulse()
            yield self.raw[start : start + CHUNK].tolist()


def shapes_of(texts: Sequence[str]) -> tuple[list[str], Indices]:
    """Texts that differ only in their digits have one shape, which need be matched only once."""
    chunks = ("\0".join(texts[start : start + CHUNK]) for start in range(0, len(texts), CHUNK))
    return _distinct(chunk.translate(_SAME_DIGITS).split("\0") for chunk in chunks)


def _distinct(chunks: Iterable[list[str]]) -> tuple[list[str], Indices]:
    """The texts as they first appear, and each one's place among them."""
    place: dict[str, int] = defaultdict(count().__next__)
    places = [np.fromiter(map(place.__getitem__, chunk), np.intp, len(chunk)) for chunk in chunks]
    return list(place), np.concatenate([np.empty(0, np.intp), *places])


def _form(shape: str) -> int:
    if not _PLAIN.fullmatch(shape):
        return _WORD if shape.strip() else _EMPTY
    mark = POINT if "." in shape else COMMA if "," in shape else 0
    return mark | DOUBTFUL if _THOUSANDS.fullmatch(shape) else mark
