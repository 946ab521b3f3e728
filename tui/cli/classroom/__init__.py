"""`stattutor class`. Each module here adds its actions."""

import argparse
from collections.abc import Callable
from typing import Any

from tui.classroom.roster import Roster
from tui.cli.classroom import keeping, marks, report, roster, watch
from tui.cli.classroom.actions import Action
from tui.cli.main import Parser


class _ActionParser(Parser):
    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        # Left to the parser above, a misspelt flag would not be compared with this action's own.
        parsed, unknown = super().parse_known_args(args, namespace)
        if unknown:
            self.error(f"unrecognized arguments: {' '.join(unknown)}")
        return parsed, unknown


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True, parser_class=_ActionParser)

    def action(name: str, act: Action, does: str) -> Callable[..., object]:
        own = actions.add_parser(name, help=does, description=does.capitalize() + ".")
        own.set_defaults(act=act)
        return own.add_argument

    for module in (roster, marks, report, watch, keeping):
        module.declare(action)


def run(args: argparse.Namespace) -> int:
    args.act(args, Roster())
    return 0
