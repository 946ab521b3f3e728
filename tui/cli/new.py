"""`stattutor new`."""

import argparse
import re
import secrets
import shlex
from pathlib import Path

from anyascii import anyascii

from engine.errors import InputError
from tui.cli.output import say
from tui.course.course import MANIFEST
from tui.course.files import OURS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="where to write the course")


def run(args: argparse.Namespace) -> int:
    folder, starter = Path(args.folder), OURS / "starter"
    files = {
        path.relative_to(starter).as_posix(): path.read_text("utf-8")
        for path in sorted(starter.rglob("*.*"))
    }
    if taken := [name for name in files if (folder / name).exists()]:
        raise InputError(f"'{folder}' already has {taken[0]}. Choose another folder.")
    # Two teachers may both call a folder "course", and a learner's progress must not mix them.
    words = re.findall(r"[a-z0-9]+", anyascii(folder.resolve().name).lower())
    name = "-".join([*words, secrets.token_hex(2)])
    files[MANIFEST] = files[MANIFEST].replace('"my-course"', f'"{name}"')
    for file, text in files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        with (folder / file).open("x", encoding="utf-8") as out:
            out.write(text)
    quoted = shlex.quote(str(folder))
    say(
        f"Wrote {', '.join(files)} in {quoted}.\n"
        f"Run it:    stattutor --course {quoted}\n"
        f"Check it:  stattutor check {quoted}",
        args.ascii,
    )
    return 0
