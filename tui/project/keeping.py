"""A learner's one project, kept with their progress so that opened test rows stay opened."""

import zlib
from dataclasses import replace
from pathlib import Path

from engine.errors import InputError
from tui.analysis.choices import Choices
from tui.analysis.project import Project
from tui.lab.sources import Source
from tui.lab.study import Study
from tui.learner.session import Session
from tui.tables import bundled

_SETTING = "project"


def kept(session: Session) -> Choices:
    return Choices.loads(session.progress.setting(_SETTING, ""))


def keep(session: Session, choices: Choices) -> None:
    session.progress.set(_SETTING, choices.dumps())


def started_on(source: Source, before: Choices) -> Choices:
    is_bundled = source.name in bundled.SETS and source.path == bundled.path_of(source.name)
    fresh = before.afresh(source.name, "" if is_bundled else str(source.path.absolute()))
    return replace(fresh, target=source.target)


def source_of(choices: Choices) -> Source:
    return (
        Source(choices.name, Path(choices.path))
        if choices.path
        else Source.of_bundled(choices.name)
    )


def resumed(choices: Choices, session: Session) -> Project:
    """Reads the table. Once rows are held out, it must be the same table."""
    source = source_of(choices)
    if session.served and choices.path and source.path not in map(Path.absolute, session.tables):
        raise InputError(f"Your class no longer has the table {choices.name}. Choose another.")
    if not source.path.is_file():
        raise InputError(f"{choices.name} is no longer where it was. Put it back, or start afresh.")
    table = Study.read(source, choices.options, served=session.served).table
    checksum = zlib.crc32(source.path.read_bytes()) if choices.path else 0
    if choices.holdout and checksum != choices.checksum:
        raise InputError(
            f"{choices.name} has changed, so its test rows would not be the same ones. "
            "Put the old file back, or start afresh."
        )
    return Project(table, replace(choices, checksum=checksum))
