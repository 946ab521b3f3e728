"""Cells as spans of a file's bytes. Only the few that must be read as text become strings."""

import unicodedata
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices, Mask
from engine.wording import tidy
from tui.tables.progress import pulse

Bytes: TypeAlias = NDArray[np.uint8]
Offsets: TypeAlias = NDArray[np.int32]

WINDOW = 64
"""The most bytes of a cell that are looked at in bulk."""

_BATCH = 20_000
_MIXERS = np.full(WINDOW, 0x9E3779B97F4A7C15, np.uint64).cumprod().reshape(8, -1)
# Row k keeps the first k bytes of a window.
_KEEP = np.tri(WINDOW + 1, WINDOW, -1, dtype=np.uint8) * np.uint8(255)


@dataclass(frozen=True, eq=False)
class Cells:
    data: bytes
    """UTF-8 with no zero byte."""
    starts: Offsets
    lengths: Offsets

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, which: Indices | Mask | slice) -> "Cells":
        return Cells(self.data, self.starts[which], self.lengths[which])

    def windows(self, width: int) -> Bytes:
        """The `width` bytes from each cell's start, (m, width), which may run past its end."""
        last = len(self.data) - width
        if last < 0:
            found = _every_window(self.data + bytes(width), width)[self.starts]
        elif self.starts.max(initial=0) <= last:
            found = _every_window(self.data, width)[self.starts]
        else:
            found = _every_window(self.data, width)[np.minimum(self.starts, last)]
            # Only the file's tail is copied to give its cells room.
            late = self.starts > last
            tail = _every_window(self.data[last:] + bytes(width), width)
            found[late] = tail[self.starts[late] - last]
        return found.view(np.uint8).reshape(len(self), width)

    def padded(self, most: int = WINDOW) -> Bytes:
        """Each cell's first bytes and then zeros, (m, a multiple of 8)."""
        width = min(most, -(-int(self.lengths.max(initial=1)) // 8) * 8)
        chars = self.windows(width)
        chars &= _KEEP[:, :width].take(self.lengths, axis=0, mode="clip")
        return chars

    def has_at_an_end(self, word: bytes) -> Mask:
        """Which cells start or end with these letters, in either case. None may be shorter."""
        found = np.zeros(len(self), dtype=bool)
        for starts in (self.starts, self.starts + self.lengths - len(word)):
            lowered = Cells(self.data, starts, self.lengths).windows(len(word)) | 32
            found |= lowered.view(f"S{len(word)}")[:, 0] == word
        return found

    def texts(self) -> list[str]:
        texts: list[str] = []
        for start in range(0, len(self), _BATCH):
            pulse()
            batch, data = self[start : start + _BATCH], self.data
            spans = zip(batch.starts.tolist(), (batch.starts + batch.lengths).tolist(), strict=True)
            joined = b"\0".join([data[a:b] for a, b in spans]).decode(errors="replace")
            joined = joined.replace('""', '"').replace('\\"', '"')
            texts += joined.split("\0") if _is_tidy(joined) else map(tidy, joined.split("\0"))
        return texts

    def coded(self) -> tuple[list[str], Indices]:
        """The distinct texts in order, and each cell's place among them."""
        texts: list[str] = []
        codes = np.empty(len(self), np.intp)
        for start in range(0, len(self), _BATCH):
            span = slice(start, start + _BATCH)
            batch = Cells(self.data, self.starts[span].copy(), self.lengths[span].copy())
            examples, places = alike(batch.padded(), batch.lengths > WINDOW)
            codes[span] = places + len(texts)
            texts += batch[examples].texts()
        order = np.array(sorted(range(len(texts)), key=texts.__getitem__), np.intp)
        ordered = np.array(texts, dtype=object)[order]
        is_new = np.ones(len(texts), dtype=bool)
        is_new[1:] = ordered[1:] != ordered[:-1]
        ranks = np.empty_like(order)
        ranks[order] = is_new.cumsum() - 1
        return ordered[is_new].tolist(), ranks.take(codes)


def alike(rows: Bytes, apart: Mask) -> tuple[Indices, Indices]:
    """Groups of equal rows: one example of each, and each row's group. Rows `apart` stay alone.

    Rows hash to slots, and each follows the row that holds its slot if the two are equal. Those
    that collided try again with another hash.
    """
    words = rows.view(np.uint64).T  # (width / 8, m)
    everyone = np.arange(len(rows))
    leaders, waiting = everyone.copy(), everyone
    if apart.any():
        waiting, words = everyone[~apart], words[:, ~apart]
    for mixers in _MIXERS:
        bits = len(waiting).bit_length() + 1
        keys = words[0] * mixers[0]
        for word, mixer in zip(words[1:], mixers[1:], strict=False):
            keys += word * mixer
        keys >>= np.uint64(64 - bits)
        slots, holders = keys.view(np.intp), np.empty(2**bits, np.intp)
        holders[slots] = everyone[: len(waiting)]
        held = holders.take(slots)
        differs = np.logical_or.reduce([word != word[held] for word in words])
        leaders[waiting] = waiting.take(held)
        waiting, words = waiting[differs], words[:, differs]
        leaders[waiting] = waiting
        if not len(waiting):
            break
    examples = np.flatnonzero(leaders == everyone)
    everyone[examples] = np.arange(len(examples))
    return examples, everyone.take(leaders)


def occurrences(data: bytes, byte: int) -> int:
    """`data.count`, several times faster."""
    chars, step = np.frombuffer(data, np.uint8), 2**18
    return sum(
        int(np.count_nonzero(chars[k : k + step] == byte)) for k in range(0, len(data), step)
    )


def _every_window(data: bytes, width: int) -> NDArray[np.void]:
    return np.ndarray(len(data) - width + 1, f"V{width}", data, strides=(1,))


def _is_tidy(joined: str) -> bool:
    """Whether `tidy` would leave every one of these zero-separated texts as it is."""
    spaced = f" {joined} ".replace("\0", " ")
    return spaced.isprintable() and "  " not in spaced and unicodedata.is_normalized("NFC", spaced)
