"""Starting and stopping the server."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from subprocess import PIPE

import pytest

from tests.classroom.serving import LOOPBACK, Server, is_running, until
from tests.terminal.terminal import TUTOR
from tui.classroom.keys import host_key
from tui.classroom.roster import Roster
from tui.cli.main import main, parse


def test_it_listens_on_loopback_and_says_how_to_connect(server):
    assert parse(["serve"]).host == LOOPBACK
    assert f"ssh -C -p {server.port} NAME@{LOOPBACK}\n" in server.greeting
    assert "Only this machine can connect" in server.greeting


def test_the_host_key_is_kept_and_private(server):
    assert host_key(server.roster.folder).get_fingerprint() in server.greeting
    with socket.create_server((LOOPBACK, 0)) as taken:  # It stops once it has made its key.
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert (Roster().folder / "host_key").stat().st_mode & 0o777 == 0o600
    assert Roster().folder.stat().st_mode & 0o777 == 0o700


async def test_an_idle_learner_is_let_go_and_shutdown_saves_the_rest(tmp_path, course):
    with Server(tmp_path / "served", "--idle", "0.04", course=course, ascii_only=True) as server:
        server.enrol("idle", "busy")
        async with server.learner("idle") as idle, server.learner("busy") as busy:
            busy.press("enter", "enter", "n")
            while "because it was idle" not in idle.text:
                await busy.shows("What does a split do")
            processes = {server.template, *server.tutors()}
            busy.press("r", "down", "enter")
            await asyncio.sleep(0.02)
            server.process.send_signal(signal.SIGINT)
            assert await busy.status() == 0
        assert busy.received.isascii()
        assert b"\x1b[?1049l" in busy.received
        assert busy.text.endswith("The server is stopping.\r\n")
        await until(lambda: server.process.poll() == 0)
    assert not any(map(is_running, processes))
    assert len(server.answers("busy")) == 1
    assert "Traceback" not in server.log


def test_an_empty_cache_folder_is_compiled_into_before_anyone_can_connect(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    env = os.environ | {"NUMBA_CACHE_DIR": str(cache := tmp_path / "cache")}
    command = [*TUTOR, "serve", "--port", str(port)]
    with subprocess.Popen(command, env=env, stdout=PIPE, stderr=PIPE, text=True) as server:
        try:
            said = server.stderr.readline()
            with socket.socket() as early:
                refused = early.connect_ex((LOOPBACK, port))
        finally:
            server.terminate()
        assert (server.wait(), server.stdout.read()) == (0, "")
    assert said.startswith("Compiling the engine") and str(cache) in said
    assert refused and any(cache.iterdir())


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--port", "70000"], "--port must be"),
        (["--host", ""], "--host is empty"),
        (["--seats", "0"], "--seats must be"),
        (["--idle", "nan"], "--idle must be"),
        (["--table", "missing.csv"], "missing.csv: The file cannot be read"),
    ],
)
def test_a_bad_flag_is_named(capsys, flags, cause):
    assert main(["serve", *flags]) == 2
    assert cause in capsys.readouterr().err


def test_a_port_in_use_and_a_damaged_host_key_are_named(capsys, tmp_path):
    with socket.create_server((LOOPBACK, 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "already in use" in capsys.readouterr().err
    (tmp_path / "home" / "class" / "host_key").write_text("half a key")
    assert main(["serve", "--port", "0"]) == 2
    assert "is damaged" in capsys.readouterr().err


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_other_systems_are_told_what_serve_needs(capsys, monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    assert main(["serve"]) == 2
    assert "needs Linux." in capsys.readouterr().err


def test_the_commands_load_without_what_only_a_server_needs():
    code = "import sys, tui.cli.serve, tui.cli.classroom; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"resource", "termios", "tty", "asyncssh"} & set(loaded)
