"""Cells as spans of a file's bytes. Only the few that must be read as text become strings."""

import unicodedata
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices, Mask
from engine.data.tables.progress import pulse
from engine.data.tables.wording import tidy

Bytes: TypeAlias = NDArray[np.uint8]
Offsets: TypeAlias = NDArray[np.int32]

WINDOW = 64
"""The most bytes of a cell that are looked at in bulk."""

_BATCH = 20_000
_MIXERS = np.array([pow(0x9E3779B97F4A7C15, k, 2**64) for k in range(WINDOW // 8)], np.uint64)
# Row k keeps the first k bytes of a window.
_KEEP = np.tri(WINDOW + 1, WINDOW, -1, dtype=np.uint8) * np.uint8(255)


@dataclass(frozen=True, eq=False)
class Cells:
    data: bytes
    """UTF-8 with no zero byte, followed by WINDOW zero bytes."""
    starts: Offsets
    lengths: Offsets

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, which: Indices | Mask | slice) -> "Cells":
        return Cells(self.data, self.starts[which], self.lengths[which])

    def windows(self, width: int) -> Bytes:
        """The `width` bytes from each cell's start, (m, width), which may run past its end."""
        every = np.ndarray(len(self.data) - width + 1, f"V{width}", self.data, strides=(1,))
        return every[self.starts].view(np.uint8).reshape(len(self), width)

    def padded(self, most: int = WINDOW) -> Bytes:
        """Each cell's first bytes and then zeros, (m, a multiple of 8)."""
        width = min(most, -(-int(self.lengths.max(initial=1)) // 8) * 8)
        return self.windows(width) & _KEEP[:, :width].take(self.lengths, axis=0, mode="clip")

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
            joined = b"\0".join([data[a:b] for a, b in spans]).decode()
            joined = joined.replace('""', '"').replace('\\"', '"')
            texts += joined.split("\0") if _is_tidy(joined) else map(tidy, joined.split("\0"))
        return texts

    def coded(self) -> tuple[list[str], Indices]:
        """Texts, and each cell's place among them. Few texts repeat, but some may."""
        examples, codes = alike(self.padded(), self.lengths > WINDOW)
        return self[examples].texts(), codes


def alike(rows: Bytes, apart: Mask) -> tuple[Indices, Indices]:
    """Groups of equal rows: one example of each, and each row's group. Rows `apart` stay alone."""
    words = rows.view(np.uint64)  # (m, width / 8)
    keys = words[:, 0].copy()
    for k in range(1, words.shape[1]):
        keys += words[:, k] * _MIXERS[k]
    ordered = np.sort(keys)
    distinct = np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
    if len(distinct) == len(keys):
        return np.arange(len(keys)), np.arange(len(keys))
    codes = np.searchsorted(distinct, keys)
    examples = np.empty(len(distinct), np.intp)
    examples[codes] = np.arange(len(codes))
    # Rows that differ can share a key, so each is checked against its group's example.
    apart = apart | apart[examples][codes]
    for k in range(1, words.shape[1]):
        apart |= words[:, k] != words[examples, k][codes]
    alone = np.flatnonzero(apart & (examples[codes] != np.arange(len(codes))))
    codes[alone] = len(examples) + np.arange(len(alone))
    return np.concatenate([examples, alone]), codes


def _is_tidy(joined: str) -> bool:
    """Whether `tidy` would leave every one of these zero-separated texts as it is."""
    spaced = f" {joined} ".replace("\0", " ")
    return spaced.isprintable() and "  " not in spaced and unicodedata.is_normalized("NFC", spaced)
