"""What a cell means. Figures paint in roles, and a palette turns roles into colours."""

from enum import IntEnum, auto


class Role(IntEnum):
    # Inks for text.
    TEXT = 0
    STRONG = auto()
    EMPHASIS = auto()
    DIM = auto()
    HEADING = auto()
    KEY = auto()
    LINK = auto()
    LIVE = auto()
    FORMULA = auto()
    GOOD = auto()
    BAD = auto()
    # Inks for figures. A quantity has the same one in every lesson.
    AXIS = auto()
    DATA = auto()
    FIT = auto()
    FAINT = auto()
    TRUTH = auto()
    TRAIN = auto()
    TEST = auto()
    CV = auto()
    BIAS = auto()
    VARIANCE = auto()
    NOISE = auto()
    FOCUS = auto()
    CLASS_0 = auto()
    CLASS_1 = auto()
    CLASS_2 = auto()
    CLASS_3 = auto()
    CLASS_4 = auto()
    CLASS_5 = auto()
    # Papers. As the ink of a half block, a paper colours the upper half of the cell.
    PAGE = auto()
    BAR = auto()
    BAND = auto()
    CHOSEN = auto()
    PICKED = auto()
    LIT = auto()
    SPREAD = auto()
    REGION_0 = auto()
    REGION_1 = auto()
    REGION_2 = auto()
    REGION_3 = auto()
    REGION_4 = auto()
    REGION_5 = auto()
    SHADE_0 = auto()
    SHADE_1 = auto()
    SHADE_2 = auto()
    SHADE_3 = auto()
    SHADE_4 = auto()
    SHADE_5 = auto()
    SHADE_6 = auto()


CLASSES = tuple(Role(Role.CLASS_0 + i) for i in range(6))
REGIONS = tuple(Role(Role.REGION_0 + i) for i in range(6))
SHADES = tuple(Role(Role.SHADE_0 + i) for i in range(7))
"""Low to high, from the first class's blue to the second's orange."""
MARKS = "●▲■◆▼★□◇&$abcdefghijkmnpqrstuwyzABCDEFGHJKLMNPQSTUWYZ"
"""Each class's shape, so that colour is never the only difference.

Letters follow the shapes, less any that pass for an ASCII shape, another letter or a box's R.
"""
