"""`class watch`."""

import argparse
import sys
import time
from contextlib import suppress

from engine.wording import counted
from tui.classroom import sheets
from tui.classroom.roster import Roster
from tui.classroom.taught import course_of
from tui.classroom.watching import LATELY, Moment, Watcher
from tui.cli.classroom.actions import Declare
from tui.cli.output import glyphs, say
from tui.draw.glyphs import Glyphs

_EVERY = 1.0
_SLIPS_SHOWN, _TROUBLES_SHOWN = 4, 2


def declare(action: Declare) -> None:
    flag = action("watch", _watch, "show, live, who is where, who is stuck, and the common slips")
    flag("--once", action="store_true", help="print it once, as when there is no terminal")


def _watch(args: argparse.Namespace, roster: Roster) -> None:
    watcher, spelling = Watcher(roster, course_of(roster, args.course)), glyphs(args.ascii)
    if args.once or not sys.stdout.isatty():
        now = time.time()
        say("\n".join(line for line, _ in _lines(watcher.look(now), now, spelling)), args.ascii)
        return

    from rich.live import Live
    from rich.text import Text

    with suppress(KeyboardInterrupt), Live(screen=True, auto_refresh=False) as live:
        while True:
            now, room, page = (
                time.time(),
                live.console.height - 1,
                Text(overflow="crop", no_wrap=True),
            )
            lines = _lines(watcher.look(now), now, spelling)
            for line, style in lines[:room] + [("", "")] * (room - len(lines)):
                page.append(spelling.printed(line) + "\n", style)
            hidden = f"{len(lines) - room} more below: make the window taller. " * (
                len(lines) > room
            )
            page.append(f"{hidden}Ctrl+C stops.", "dim")
            live.update(page, refresh=True)
            time.sleep(_EVERY)


def _lines(moment: Moment, now: float, spelling: Glyphs) -> list[tuple[str, str]]:
    """Each with its style. The learners come last, since there may be more than fit."""
    stuck = sum(bool(seen.stuck) for seen in moment.present)
    heading = (
        f"{len(moment.present)} of {counted(moment.enrolled, 'learner')} active in the last "
        f"{LATELY // 60} minutes, {stuck} stuck. {time.strftime('%H:%M:%S', time.localtime(now))}"
    )
    lines = [(heading, "bold"), *((one, "bold red") for one in moment.troubles[:_TROUBLES_SHOWN])]
    if len(moment.troubles) > _TROUBLES_SHOWN:
        lines.append(("'class report' lists more trouble.", "bold red"))

    def table(rows: list[list[str]], align: str, styles: list[str]) -> None:
        if styles:
            text = sheets.aligned(rows, spelling, align).split("\n")
            lines.extend([("", ""), *zip(text, ["bold", *styles], strict=True)])

    slips = [[slip, skill, str(n)] for (skill, slip), n in moment.slips[:_SLIPS_SHOWN]]
    table([["Commonest slips", "In", "Learners"], *slips], "<<>", [""] * len(slips))
    rows = [
        [one.learner.login, one.where, f"{max(0, now - one.at) // 60:.0f} min", one.stuck]
        for one in moment.present
    ]
    styles = ["yellow" * bool(one.stuck) for one in moment.present]
    table([["Learner", "Where", "Idle", "Stuck"], *rows], "<<><", styles)
    return lines
