"""`class watch`."""

import argparse
import sys
import time
from contextlib import suppress

from engine.wording import counted
from tui.classroom.roster import Roster
from tui.classroom.taught import course_of
from tui.classroom.watching import LATELY, Watcher
from tui.cli.classroom.actions import Declare
from tui.cli.output import glyphs, say
from tui.cli.printing import table_lines

_EVERY = 1.0
_SLIPS_SHOWN, _TROUBLES_SHOWN = 4, 2


def declare(action: Declare) -> None:
    flag = action("watch", _watch, "show, live, who is where, who is stuck, and the common slips")
    flag("--once", action="store_true", help="print it once, as when there is no terminal")


def _watch(args: argparse.Namespace, roster: Roster) -> None:
    watcher = Watcher(roster, course_of(roster, args.course))
    if args.once or not sys.stdout.isatty():
        say("\n".join(line for line, _ in _lines(watcher, args.ascii)), args.ascii)
        return

    from rich.live import Live  # Rich is slow to import, and no other action needs it.
    from rich.text import Text

    with suppress(KeyboardInterrupt), Live(screen=True, auto_refresh=False) as live:
        while True:
            lines, room = _lines(watcher, args.ascii), live.console.height - 1
            page = Text(overflow="crop", no_wrap=True)
            for line, style in lines[:room] + [("", "")] * (room - len(lines)):
                page.append(glyphs(args.ascii).printed(line) + "\n", style)
            if len(lines) > room:
                page.append(f"{len(lines) - room} more below: make the window taller. ", "dim")
            page.append("Ctrl+C stops.", "dim")
            live.update(page, refresh=True)
            time.sleep(_EVERY)


def _lines(watcher: Watcher, force_ascii: bool) -> list[tuple[str, str]]:
    """Each with its style. The learners come last, since there may be more than fit."""
    moment = watcher.look(now := time.time())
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
            text = table_lines(rows, force_ascii, align)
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
