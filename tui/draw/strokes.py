"""How lines differ without their colours."""

from enum import Enum

import numpy as np

from tui.draw import curves
from tui.draw.roles import Role

_LEFT_DOTS = int(curves.DOT_BITS[:, 0].sum())


class Stroke(Enum):
    """A line's swatch in the key, and its ASCII pen."""

    SOLID = ("⠒⠒", "*")
    DOTTED = ("⠂⠂", "+")
    DASHED = ("⠒ ⠒", "~")
    HEAVY = ("⠶⠶", "#")


USUAL = {
    Role.TRAIN: Stroke.DOTTED,
    Role.TRUTH: Stroke.DASHED,
    Role.NOISE: Stroke.DASHED,
    Role.FAINT: Stroke.DOTTED,
}


def stroked(dots: curves.Dots, stroke: Stroke) -> curves.Dots:
    if stroke is Stroke.DOTTED:
        # A cell whose dots are all on the right keeps them, or a steep line would vanish.
        return np.where(dots & _LEFT_DOTS, dots & _LEFT_DOTS, dots).astype(np.uint8)
    if stroke is Stroke.DASHED:
        steep = (dots > 0).sum(axis=0) > 1
        return np.where((np.arange(dots.shape[1]) % 3 == 2) & ~steep, 0, dots).astype(np.uint8)
    if stroke is Stroke.HEAVY:
        bits = curves.DOT_BITS[None, :, None, :]
        mask = (dots[:, None, :, None] & bits > 0).reshape(4 * len(dots), -1)
        mask[:-1] |= mask[1:].copy()
        return curves.pack(mask)
    return dots
