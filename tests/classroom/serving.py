"""A real server on loopback, and clients for it. The benchmark uses them too."""

import asyncio
import os
import re
import shutil
import subprocess
import time
from contextlib import asynccontextmanager, closing

import asyncssh
import pytest

from tests.classroom.enrolling import add
from tests.terminal.terminal import KEYS, PROBE, TUTOR, Terminal
from tui.classroom.roster import Roster
from tui.learner.progress import Progress
from tui.learner.store import Store

LOOPBACK = "127.0.0.1"
needs_openssh = pytest.mark.skipif(not shutil.which("ssh"), reason="there is no ssh client here")
_CODES = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]")


class Server:
    def __init__(self, home, *flags, course=None, ascii_only=False, env=None):
        self.home, self.roster = home, Roster(home / "class")
        self.passphrases, self._log = {}, home / "server.log"
        home.mkdir(exist_ok=True)
        before = ["--course", course] * bool(course) + ["--ascii"] * ascii_only
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*TUTOR, *before, "serve", "--port", "0", *flags],
                env=os.environ | {"STATTUTOR_HOME": str(home)} | (env or {}),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.greeting = ""
        while "Ctrl+C" not in self.greeting:
            self.greeting += (line := self.process.stdout.readline())
            assert line, self.log
        self.port = int(re.search(r"ssh -C -p (\d+) NAME@", self.greeting)[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=60)

    @property
    def log(self):
        return self._log.read_text()

    @property
    def template(self):
        (pid,) = children(self.process.pid)
        return pid

    def tutors(self):
        return children(self.template)

    def enrol(self, *names):
        for learner, passphrase in add(self.roster, *names):
            self.passphrases[learner.name] = passphrase
        return self.passphrases[names[0]]

    def answers(self, name, course="tiny"):
        file = self.roster.progress_file(self.roster.learners(removed_too=True)[name])
        with closing(Store(file, read_only=True)) as store:
            return [answer.answer for answer in Progress(store, course).answers()]

    def connect(self, name, password=None, keys=None):
        """A connection that uses none of the developer's own keys or settings."""
        return asyncssh.connect(
            LOOPBACK,
            self.port,
            username=name,
            password=password or self.passphrases.get(name),
            client_keys=keys,
            known_hosts=None,
            config=None,
            agent_path=None,
            gss_host=None,
        )

    @asynccontextmanager
    async def learner(self, name, words="Today", term="xterm-256color", size=(120, 36), env=()):
        """A learner whose first screen has `words` on it."""
        async with self.connect(name) as connection:
            _, client = await connection.create_session(
                Client, term_type=term, term_size=size, env=env, encoding=None
            )
            client.connection = connection
            await client.sees(words)
            yield client

    def ssh_command(self, name, *options, program="ssh"):
        settings = (
            f"Port={self.port}",
            f"User={name}",
            f"UserKnownHostsFile={self.home / 'known_hosts'}",
            "GlobalKnownHostsFile=/dev/null",
            "StrictHostKeyChecking=accept-new",
            "IdentityAgent=none",
            "IdentitiesOnly=yes",
            f"IdentityFile={self.home / 'client_key'}",
        )
        return [program, "-F", "/dev/null", *(f"-o{each}" for each in settings), *options]

    def ssh(self, name, *options, size=(120, 36), env=None):
        """OpenSSH in a terminal, with the passphrase typed if this learner has one."""
        command = [*self.ssh_command(name, *options), LOOPBACK]
        terminal = Terminal(command, size, {"SSH_ASKPASS_REQUIRE": "never", **(env or {})})
        if name in self.passphrases:
            terminal.wait_for("password:")
            terminal.press(self.passphrases[name], "enter")
        return terminal


class Client(asyncssh.SSHClientSession):
    """Keeps what it is sent and, like a real terminal, says where its cursor is when asked."""

    def __init__(self):
        self.received, self.last_byte_at = bytearray(), 0.0
        self._changed, self._closed = asyncio.Event(), False

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.last_byte_at = time.perf_counter()
        probes = (self.received[1 - len(PROBE) :] + data).count(PROBE)
        self.received += data
        if probes and not self.channel.is_closing():
            self.channel.write(b"\x1b[1;1R" * probes)
        self._changed.set()

    def connection_lost(self, exc):
        self._closed = True
        self._changed.set()

    @property
    def text(self):
        return _CODES.sub(b"", self.received).decode(errors="replace")

    def press(self, *keys):
        self.channel.write("".join(KEYS.get(key, key) for key in keys).encode())

    async def sees(self, words):
        while words not in self.text:
            assert not self._closed, f"{words!r} never came:\n{self.text}"
            self._changed.clear()
            await asyncio.wait_for(self._changed.wait(), 60)

    async def shows(self, words):
        """Like `sees`, for words that may have been sent as changes to other words."""
        for _ in range(300):
            self.received.clear()
            self.press("\x0c")
            await asyncio.sleep(0.1)
            if words in self.text:
                return
        raise AssertionError(f"{words!r} never came:\n{self.text}")

    async def status(self):
        await asyncio.wait_for(self.channel.wait_closed(), 60)
        return self.channel.get_exit_status()


def children(parent):
    table = subprocess.check_output(["ps", "-A", "-o", "ppid=", "-o", "pid="], text=True).split()
    return {
        int(pid) for its, pid in zip(table[::2], table[1::2], strict=True) if int(its) == parent
    }


def is_running(pid):
    found = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return found.stdout.strip()[:1] not in ("", "Z")


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.05)
