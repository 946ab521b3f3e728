"""Noticing, through Python's audit events, whatever a tutor does to the machine that it runs on."""

import os
import sys
import zoneinfo
from pathlib import Path

import engine
import lessons
import tui

_STARTING = ("subprocess.", "os.exec", "os.fork", "os.posix_spawn", "os.system", "webbrowser.")
_CONNECTING = ("socket.connect", "socket.getaddrinfo")
_READING = ("open", "os.listdir", "os.scandir", "glob.glob")
_WRITING = ("os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.link", "sqlite3.connect")
_SOFTWARE = (
    *(Path(package.__file__).parent for package in (engine, lessons, tui)),
    *(Path(entry) for entry in sys.path if entry.endswith(("site-packages", ".zip"))),
    *map(Path, (sys.prefix, sys.base_prefix, *zoneinfo.TZPATH)),
)


def trespass(event, arguments, own, offered):
    """What is wrong with an event, if anything. `own` may be written, and `offered` only read."""
    if event.startswith(_STARTING + _CONNECTING):
        return f"{event} {arguments}"
    if event not in _READING + _WRITING or isinstance(arguments[0], int):
        return None
    path = Path(os.fsdecode(arguments[0] or ".")).absolute()
    writes = event in _WRITING or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
    allowed = own if writes else (*own, *offered, *_SOFTWARE)
    if "__pycache__" in path.parts or any(map(path.is_relative_to, allowed)):
        return None
    return f"{event} {path}"
