"""What is sent to the terminal: only the cells that changed, in as few bytes as will do."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain

from tui.draw.canvas import cells_of
from tui.draw.palette import Palette, Run
from tui.draw.roles import Role

Cell = tuple[str, int, int]
Pen = tuple[str, str, str]
"""The codes for attributes, ink and paper."""

_SHORTER_THAN_A_JUMP = 4


class Wire:
    """Remembers what the terminal shows, so that any frame can follow any other."""

    def __init__(self) -> None:
        self._palette: Palette | None = None
        self._rows: dict[int, tuple[Sequence[Run], list[Cell]]] = {}

    def forget(self) -> None:
        """The terminal may have lost or moved its contents."""
        self._rows.clear()

    def update(self, rows: Sequence[Sequence[Run]], palette: Palette) -> str:
        if palette != self._palette:
            self._palette = palette
            self.forget()
        out: list[str] = []
        pen: Pen | None = None
        for y, runs in enumerate(rows):
            old_runs, old = self._rows.get(y, ((), []))
            if runs == old_runs:
                continue
            cells = _cells(runs)
            self._rows[y] = runs, cells
            if len(old) != len(cells):
                changed = list(range(len(cells)))
            else:
                changed = [x for x, cell in enumerate(cells) if cell != old[x]]
            at = -1
            for x in changed:
                char, ink, paper = cells[x]
                if not char:  # The second half of a wide character, sent with the first.
                    continue
                if at < 0:
                    out.append(f"\x1b[{y + 1};{x + 1}H")
                elif x > at:
                    out.append(_skip(cells[at:x], pen, palette))
                wanted = _pen(palette, ink, paper)
                if pen and char == " " and ink == Role.TEXT and wanted[0] == pen[0]:
                    wanted = (pen[0], pen[1], wanted[2])  # A blank shows no ink.
                if wanted != pen:
                    out.append(_change(pen, wanted))
                    pen = wanted
                out.append(char)
                at = x + 1 + (x + 1 < len(cells) and not cells[x + 1][0])
        return "".join(out) + "\x1b[m" if out else ""


def _cells(runs: Sequence[Run]) -> list[Cell]:
    return list(chain.from_iterable(map(_cells_of_run, runs)))


@lru_cache(maxsize=2048)
def _cells_of_run(run: Run) -> list[Cell]:
    text, ink, paper = run
    blank = ink if ink == Role.LINK else Role.TEXT  # Only an underline shows on a blank.
    return [(char, blank if char == " " else ink, paper) for char in cells_of(text)]


def _skip(cells: list[Cell], pen: Pen | None, palette: Palette) -> str:
    """Pass over cells that are already right: by a jump, or by writing a few of them again."""
    few = len(cells) < _SHORTER_THAN_A_JUMP
    if few and all(len(c) == 1 and c < "~" and _pen(palette, i, p) == pen for c, i, p in cells):
        return "".join(char for char, _, _ in cells)
    return f"\x1b[{len(cells)}C"


@cache
def _pen(palette: Palette, ink: int, paper: int) -> Pen:
    style = palette.style(ink, paper)
    flags = {"1": style.bold, "3": style.italic, "4": style.underline, "7": style.reverse}
    ink_code, paper_code = (
        "" if not colour or colour.is_default else ";".join(colour.get_ansi_codes(is_ink))
        for colour, is_ink in ((style.color, True), (style.bgcolor, False))
    )
    return ";".join(code for code, on in flags.items() if on), ink_code, paper_code


@cache
def _change(old: Pen | None, new: Pen) -> str:
    if old is None:
        return f"\x1b[{';'.join(filter(None, ('0', *new)))}m"
    off = {"1": "22", "3": "23", "4": "24", "7": "27"}
    had, has = (set(pen[0].split(";")) - {""} for pen in (old, new))
    codes = [*sorted(off[code] for code in had - has), *sorted(has - had)]
    codes += [new[i] or default for i, default in ((1, "39"), (2, "49")) if new[i] != old[i]]
    return f"\x1b[{';'.join(codes)}m"
