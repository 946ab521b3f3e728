"""The confusion matrix: how many rows of each true class were given each label."""

import numpy as np

from engine.arrays import Vector
from engine.assessment.confusion import confusion_counts
from engine.data.dataset import Dataset
from engine.wording import counted
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.draw.text import told_apart
from tui.figures.parts.values import class_look

_LONGEST_NAME = 18
_NAMED_MISTAKES = 6


def draw_confusion(
    pane: Pane, data: Dataset, predictions: Vector, title: str = "Confusion matrix"
) -> Canvas:
    """A row for each true class. If they do not all fit, the commonest are shown."""
    counts, levels = confusion_counts(data, predictions), data.target.levels
    digits = len(numbers.fixed(int(counts.max()), 0)) + 2  # Room for the diagonal's brackets.
    longest = min(max(map(pane.measure, levels)), _LONGEST_NAME)
    most = min(pane.height - 4, (pane.width - 3 - min(longest, 6)) // digits)
    shown = np.sort(np.argsort(-counts.sum(axis=1), kind="stable")[: max(1, most)]).tolist()
    spare = pane.width - 3 - digits * len(shown)
    name_width = max(2, min(longest, spare, max(6, pane.width // 3)))
    left = name_width + 3
    width = max(digits, min((pane.width - left) // len(shown), longest + 2))
    # Columns are headed by their names, or by numbers when the names would look alike.
    heads = [pane.shorten(levels[code], width - 1) for code in shown]
    names = told_apart([levels[code] for code in shown], name_width, pane)
    by_name = len(set(heads)) == len(heads) and width > min(longest, 4)
    gap = 2 if 2 * len(shown) + 5 <= pane.height else 1

    canvas = Canvas(pane)
    canvas.write(0, 0, pane.shorten(title, pane.width), Role.STRONG)
    canvas.write(left + max(0, (width * len(shown) - 9) // 2), gap, "predicted", Role.DIM)
    canvas.write(0, gap + 1, "true", Role.DIM)

    def write_cell(place: int, y: int, text: str, ink: Role, paper: Role | None = None) -> None:
        canvas.write(left + (place + 1) * width - pane.measure(text), y, text, ink, paper)

    for place, code in enumerate(shown):
        mark, ink = class_look(code)
        tag = mark if by_name else str(place + 1)
        y = gap + 2 + gap * place + (gap > 1)
        write_cell(place, gap + 1, heads[place] if by_name else f"{tag} ", ink)
        canvas.write(0, y, f"{tag:<{1 if by_name else 2}} ", ink)
        canvas.write(2 + (not by_name), y, names[place], ink)
        for across, count in enumerate(counts[code, shown].tolist()):
            text = numbers.fixed(count, 0)
            if across == place:
                write_cell(across, y, f"[{text}]", Role.STRONG, Role.BAND)
            else:
                write_cell(across, y, f"{text} ", Role.BAD if count else Role.DIM)
    foot = f"Right, in brackets: {counts.trace():,} of {data.n:,}"
    if len(shown) < len(levels):
        foot = f"The {len(shown)} commonest of {len(levels):,} classes"
    y = min(gap + 3 + gap * len(shown), pane.height - 1)
    canvas.write(0, y, pane.shorten(foot, pane.width), Role.DIM)
    return canvas


def confusion_text(data: Dataset, predictions: Vector) -> str:
    """The matrix in words, for a reader who cannot see it."""
    counts, levels = confusion_counts(data, predictions), data.target.levels
    wrong = counts - np.diag(counts.diagonal())
    pairs = np.argwhere(wrong)[np.argsort(-wrong[wrong > 0], kind="stable")]
    of = "of class " * any(level[:1].isdigit() for level in levels)  # Never "115 1 called 0".
    named = pairs[:_NAMED_MISTAKES]
    said = [f"{wrong[a, b]:,} {of}{levels[a]} called {levels[b]}" for a, b in named]
    opening = "The commonest mistakes" if len(pairs) > _NAMED_MISTAKES else "The mistakes"
    mistakes = f" {opening}: {'; '.join(said)}." if said else ""
    return f"{counts.trace():,} of {counted(data.n, 'row')} get the right label.{mistakes}"
