"""Listening, from the first connection to an orderly stop."""

import asyncio
import os
import resource
import signal
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager, suppress

import asyncssh

from engine.errors import InputError
from tui.classroom import caps
from tui.classroom.door import Porter
from tui.classroom.environment import HINTS
from tui.classroom.keys import host_key
from tui.classroom.orders import Lecture
from tui.classroom.room import Room
from tui.classroom.tutors import Forker

_FILES_EACH = 4
"""A socket, both ends of a terminal, and a tether."""


async def serve(
    address: tuple[str, int],
    porter: Porter,
    lecture: Lecture,
    seats: int,
    idle_seconds: float,
    ready: Callable[[str, int, str], None],
) -> None:
    """Serve until a signal. `ready` is given the address, the port and the key's fingerprint."""
    _allow_files(2 * seats * _FILES_EACH + 2 * caps.WAITING)
    key, stop = host_key(porter.roster.folder), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # As by nohup.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    with _naming_the_cause(*address):  # Now, rather than after the wait for the template.
        loop = asyncio.get_running_loop()
        (await loop.create_server(asyncio.Protocol, *address, start_serving=False)).close()
    with closing(Forker(lecture)) as forker:
        await _first_of(stop.wait(), forker.watch())
        if forker.is_warm and not stop.is_set():
            room = Room(porter, forker, seats, idle_seconds)
            listener = await _listen(*address, room, key)
            host, port, *_ = listener.get_addresses()[0]
            ready(host, port, key.get_fingerprint())
            chores = (room.keep_time(), room.follow_roster(), room.watch_disk())
            try:
                await _first_of(stop.wait(), forker.watch(), *chores)
            finally:
                listener.close()
                await room.close()
    if not stop.is_set():
        raise InputError("The process that starts each tutor has died, so the server has stopped.")


async def _first_of(*jobs: Awaitable[object]) -> None:
    tasks = [asyncio.ensure_future(job) for job in jobs]
    done, running = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in running:
        task.cancel()
    for task in done:
        task.result()


async def _listen(host: str, port: int, room: Room, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
    with _naming_the_cause(host, port):
        return await asyncssh.listen(
            host,
            port,
            backlog=caps.WAITING,
            server_factory=room.door,
            server_host_keys=[key],
            server_version="stattutor",
            gss_host=None,
            kbdint_auth=False,
            max_auth_tries=20,  # Each key that a client's agent offers is a try.
            max_startups=None,  # The room has a fairer rule.
            login_timeout=caps.WAITING_SECONDS,
            keepalive_interval=30,
            max_sessions=1,
            accept_env=HINTS,
            agent_forwarding=False,
            x11_forwarding=False,
            line_editor=False,
            encoding=None,
            window=caps.RECEIVED_BYTES,
        )


@contextmanager
def _naming_the_cause(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (socket.gaierror, UnicodeError):
        raise InputError(f"There is no host '{host}'. Give an address of this machine.") from None
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno else "it is not this machine's"
        advice = "Choose another --host or --port."
        raise InputError(f"Cannot listen on {host}, port {port}: {cause}. {advice}") from None


def _allow_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
