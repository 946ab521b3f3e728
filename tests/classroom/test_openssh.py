"""The real OpenSSH client, on loopback."""

import asyncio
import os
import socket
import subprocess

import asyncssh
import pytest

from tests.classroom.enrolling import add
from tests.classroom.serving import LOOPBACK, needs_openssh, until
from tui.classroom.keys import key_line

pytestmark = needs_openssh


@pytest.fixture(scope="module")
def keyed(server):
    """A learner who logs in by key, so that commands need no terminal to ask for a passphrase."""
    key = asyncssh.generate_private_key("ssh-ed25519")
    key.write_private_key(server.home / "client_key")
    (server.home / "client_key").chmod(0o600)
    add(server.roster, "keyed")
    server.roster.set_keys("keyed", [key_line(key)])
    return "keyed"


def run(server, name, *arguments, program="ssh", **options):
    command = server.ssh_command(name, "-oBatchMode=yes", *arguments, program=program)
    streams = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True}
    return subprocess.run(command, timeout=60, **streams, **options)


def test_a_learner_connects_steps_resizes_drops_and_resumes(server):
    server.enrol("grace")
    with server.ssh("grace") as terminal:
        terminal.wait_for("grace: 0 of 1 lesson")
        terminal.press("enter", "enter")
        terminal.wait_for("Leaves so far: 1")
        terminal.press("right", "right")
        terminal.wait_for("Leaves so far: 3")
        terminal.resize(80, 24)
        terminal.wait_for("page 1 of 2")
        assert terminal.text.split("\n")[0].endswith("page 1 of 2 ")
        terminal.press("n")
        terminal.wait_for("page 2 of 2")
    # Leaving the block killed the client, with no goodbye.
    asyncio.run(until(lambda: "grace left" in server.log))
    with server.ssh("grace") as terminal:
        terminal.wait_for("page 2 of 2")
        terminal.press("q")
        assert terminal.wait_for_exit() == 0
        assert terminal.received.rfind(b"\x1b[?1049l") > terminal.received.rfind(b"\x1b[?1049h")


def test_a_public_key_needs_no_passphrase_and_the_fingerprint_is_the_one_printed(server, keyed):
    with server.ssh(keyed) as terminal:
        terminal.wait_for("keyed: 0 of 1")
    known = server.home / "known_hosts"
    assert subprocess.check_output(["ssh-keygen", "-lf", known], text=True).split()[1] in (
        server.greeting
    )


def test_a_key_opens_only_its_own_learners_login(server, keyed):
    server.enrol("keyless")
    assert "Permission denied" in run(server, "keyless", LOOPBACK).stderr


def test_the_clients_locale_chooses_the_characters(server, keyed):
    with server.ssh(keyed, "-oSendEnv=LC_ALL", env={"LC_ALL": "C"}) as terminal:
        terminal.wait_for("stattutor > A tiny course")
        assert terminal.received.isascii()
    with server.ssh(keyed, env={"LC_ALL": "C"}) as terminal:
        terminal.wait_for("stattutor › A tiny course")


def test_with_no_terminal_or_a_dumb_one_the_learner_is_told_why(server, keyed):
    done = run(server, keyed, "-T", LOOPBACK)
    assert (done.returncode, "ssh -t" in done.stdout) == (1, True)
    done = run(server, keyed, "-tt", LOOPBACK, env=os.environ | {"TERM": "dumb"})
    assert (done.returncode, "TERM=dumb" in done.stdout) == (1, True)


@pytest.mark.parametrize("terminal", ["-T", "-tt"])
def test_no_command_is_run(server, keyed, tmp_path, terminal):
    done = run(server, keyed, terminal, LOOPBACK, f"touch {tmp_path / 'made'}")
    assert (done.returncode, "the tutor and nothing else" in done.stdout) == (1, True)
    assert not (tmp_path / "made").exists()


def test_no_file_is_copied(server, keyed, tmp_path):
    (wanted := tmp_path / "on-the-host").write_text("marks")
    assert "subsystem request failed" in run(server, keyed, "-s", LOOPBACK, "sftp").stderr
    assert run(server, keyed, f"{LOOPBACK}:{wanted}", tmp_path / "copy", program="scp").returncode
    assert not (tmp_path / "copy").exists()


def test_nothing_is_forwarded(server, keyed):
    with socket.create_server((LOOPBACK, 0)) as listener:
        ours = f"{LOOPBACK}:{listener.getsockname()[1]}"
        assert "forwarding failed" in run(server, keyed, "-W", ours, LOOPBACK).stderr
        back = ("-N", "-oExitOnForwardFailure=yes", "-R", f"{LOOPBACK}:0:{ours}", LOOPBACK)
        assert "forwarding failed" in run(server, keyed, *back).stderr
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
