"""Cells as they were written, each with its value if it is a plain number."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress, count
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices, Mask, Vector
from engine.wording import tidy
from tui.tables.progress import pulsing

Flags: TypeAlias = NDArray[np.uint8]

POINT, COMMA = 1, 2
"""Flags for the decimal mark that a number shows."""
DOUBTFUL = 4
"""With one of those, a flag that the mark could as well group thousands, as in 1,234."""

_WORD, _EMPTY = 8, 9
_SAME_DIGITS = str.maketrans("023456789", "111111111")
_PLAIN = re.compile(r" *[-+]?(?=[.,]?1)1*([.,]1*)?([eE][-+]?1+)? *")
_THOUSANDS = re.compile(r" *[-+]?1{1,3}[.,]111 *")


@dataclass(frozen=True, eq=False)
class Cells:
    store: NDArray[Any]
    """numpy's strings, which take a quarter of the room of Python's."""
    picks: Indices
    """Where each cell's text is in `store`. Cells that repeat share a text, which is read once."""
    filled: Mask
    numbers: Vector
    """NaN for any cell but a plain number, such as -12.5, 12,5 or 1e-9."""
    flags: Flags

    @classmethod
    def of(cls, texts: list[str]) -> "Cells":
        """None of the texts may hold a zero byte."""
        written, picks = _distinct(texts)
        shapes, which = shapes_of(written)
        forms = np.array([_form(shape) for shape in shapes], np.uint8)[which]
        plain = forms < _WORD
        flags, numbers = forms * plain, np.full(len(written), np.nan)
        digits: Iterable[str] = compress(written, plain.tolist())
        if (flags & COMMA).any():
            digits = (text.replace(",", ".") for text in digits)
        numbers[plain] = np.fromiter(map(float, digits), float)
        flags[np.abs(numbers) < 1] &= POINT | COMMA  # 0,125 has no thousands.
        store = np.array(written, np.dtypes.StringDType())
        return cls(store, np.arange(len(store)), forms != _EMPTY, numbers, flags)[picks]

    @classmethod
    def with_room(cls, size: int) -> "Cells":
        """To be filled by `put`. Room that is never written to takes no memory."""
        kinds = np.dtypes.StringDType(), np.intp, bool, float, np.uint8
        return cls(*(np.empty(size, kind) for kind in kinds))

    def put(self, start: int, block: "Cells") -> None:
        span = slice(start, start + len(block))
        self.store[start : start + len(block.store)] = block.store
        self.picks[span], self.filled[span] = block.picks + start, block.filled
        self.numbers[span], self.flags[span] = block.numbers, block.flags

    def __len__(self) -> int:
        return len(self.picks)

    def __getitem__(self, which: Indices | Mask | slice) -> "Cells":
        known = self.filled[which], self.numbers[which], self.flags[which]
        return Cells(self.store, self.picks[which], *known)

    @property
    def raw(self) -> NDArray[Any]:
        return self.store[self.picks]

    def texts(self) -> list[str]:
        return [tidy(text) for text in pulsing(self.raw)]

    def coded(self) -> tuple[list[str], Indices]:
        """The distinct texts in order, and each cell's place among them."""
        _, firsts, which = np.unique(self.picks, return_index=True, return_inverse=True)
        texts = self[firsts].texts()
        place = {text: k for k, text in enumerate(sorted(set(texts)))}
        return list(place), np.array([place[text] for text in pulsing(texts)], np.intp)[which]


def shapes_of(texts: list[str]) -> tuple[list[str], Indices]:
    """Texts that differ only in their digits have one shape, which need be matched only once."""
    return _distinct("\0".join(texts).translate(_SAME_DIGITS).split("\0") if texts else [])


def _distinct(texts: list[str]) -> tuple[list[str], Indices]:
    """The texts as they first appear, and each one's place among them."""
    place: dict[str, int] = defaultdict(count().__next__)
    places = np.fromiter(map(place.__getitem__, texts), np.intp, len(texts))
    return list(place), places


def _form(shape: str) -> int:
    if not _PLAIN.fullmatch(shape):
        return _WORD if shape.strip() else _EMPTY
    mark = POINT if "." in shape else COMMA if "," in shape else 0
    return mark | DOUBTFUL if _THOUSANDS.fullmatch(shape) else mark
