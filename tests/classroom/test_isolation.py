"""A learner gets the tutor and nothing else, and can spoil it for nobody."""

import asyncio
import os
import random
import re
import signal
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

import asyncssh
import pytest
from asyncssh.packet import Boolean, String, UInt32

from tests.classroom.serving import Client, is_running, until
from tui.classroom import caps
from tui.classroom.door import Door
from tui.learner.progress import Progress
from tui.learner.store import Store

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


@asynccontextmanager
async def joined(server, name, **options):
    """A new learner, and the id of their process."""
    server.enrol(name)
    before = server.tutors()
    async with server.learner(name, **options) as learner:
        (pid,) = server.tutors() - before
        yield learner, pid


async def still_steps(learner):
    learner.press("enter", "enter", "right")
    await learner.shows("Leaves so far: 2")


async def test_each_learner_has_their_own_progress_and_numbers(server):
    async with joined(server, "one") as (one, _), joined(server, "two") as (two, _):
        one.press("enter", "enter", "n", "s")
        two.press("enter", "enter", "n", "p")
        await one.shows("page 2")
        await two.shows("page 1")
        await until(lambda: server.answers("one"))
    assert (server.answers("one"), server.answers("two")) == (["(skipped)"], [])
    seeds = set()
    for name, page in (("one", "page 2"), ("two", "Begin")):
        async with server.learner(name, page):
            file = server.roster.progress_file(server.roster.learners()[name])
        with closing(Store(file, read_only=True)) as store:
            seeds.add(Progress(store, "tiny").setting("seed", ""))
    assert len(seeds - {""}) == 2


async def test_an_answer_given_as_the_link_drops_is_saved_and_no_process_is_left(server):
    async with joined(server, "dropped") as (learner, pid):
        learner.press("enter", "enter", "n")
        await learner.shows("What does a split do")
        # The new sample must be fitted before the answer can be marked.
        learner.press("r", "down", "enter")
        # A reset can overtake keys on their way. Any reply shows that the server has read them.
        with pytest.raises(asyncssh.ChannelOpenError):
            await learner.connection.create_session(Client)
        learner.connection.abort()
    await until(lambda: not is_running(pid))
    assert len(server.answers("dropped")) == 1


async def test_only_hints_about_the_terminal_are_taken_from_either_side(server, tmp_path):
    sent = {"COLORTERM": "truecolor", "TEXTUAL_LOG": str(tmp_path / "log"), "COLUMNS": "50"}
    sent |= {"STATTUTOR_HOME": str(tmp_path / "home"), "STATTUTOR_WORKERS": "many"}
    async with joined(server, "sender", env=sent) as (learner, _):
        assert b"38;2;" in learner.received
        await still_steps(learner)
    async with joined(server, "plain", env={"NO_COLOR": "1"}) as (learner, _):
        assert not re.search(rb"[34]8;[25];", learner.received)
    assert not list(tmp_path.iterdir())
    assert not (server.home / "textual.log").exists()


@pytest.mark.parametrize(
    "asked",
    [
        (b"auth-agent-req@openssh.com",),
        (b"x11-req", Boolean(False), String("MIT-MAGIC-COOKIE-1"), String("00" * 16), UInt32(0)),
    ],
    ids=["agent", "display"],
)
async def test_neither_an_agent_nor_a_display_is_forwarded(server, asked):
    async with joined(server, f"asks-{len(asked)}") as (learner, _):
        # The public options need an agent or a display, and never wait for the agent's answer.
        assert await learner.channel._make_request(*asked) is False
        await still_steps(learner)


async def test_no_key_signals_the_tutor_or_reaches_a_palette_or_a_shell(server):
    async with joined(server, "curious") as (learner, _):
        for key in "\x1a\x1c\x10\x13\x04!:":  # Ctrl with Z, backslash, P, S and D.
            learner.press(key)
        learner.channel.send_signal("KILL")
        learner.channel.send_break(1)
        await still_steps(learner)
        learner.press("q")
        assert await learner.status() == 0


async def test_the_lab_has_the_teachers_tables_and_no_way_to_open_or_save_a_file(server):
    async with joined(server, "explorer") as (learner, _):
        assert "orkshop" not in learner.text
        learner.press("down", "enter")
        await learner.shows("marks.csv")
        assert "penguins" in learner.text
        assert "Open a file" not in learner.text
        learner.press("enter")
        await learner.shows("40 rows")
        assert str(server.home) not in learner.text
        learner.press("down", "enter", "n")
        await learner.shows(" menu ")
        learner.press("\x13", "\t")  # Ctrl+S saves, in a lab that is not served.
        await learner.shows("Settings…")
        assert "Save" not in learner.text


async def test_a_connection_has_one_session_at_a_time(server):
    async with joined(server, "greedy") as (learner, _):
        with pytest.raises(asyncssh.ChannelOpenError):
            await learner.connection.create_session(Client, term_type="xterm")


def test_sockets_and_tunnels_are_refused_like_ports():
    door = Door(None, None, None, None)
    assert door.unix_connection_requested("any") is door.unix_server_requested("any") is False
    assert door.tun_requested(None) is door.tap_requested(None) is False


async def test_keys_sent_before_the_first_frame_count_and_the_end_of_input_ends_it(server):
    server.enrol("piped")
    async with server.learner("piped", words="") as learner:
        learner.press("enter", "enter", "n", "s")
        learner.channel.write_eof()
        assert await learner.status() == 0
    assert server.answers("piped") == ["(skipped)"]


@needs_proc
async def test_a_tutor_has_limits_and_holds_nothing_of_the_server_or_a_classmate(server):
    async with joined(server, "earlier"), joined(server, "later") as (_, pid):
        held = [str(link.readlink()) for link in Path(f"/proc/{pid}/fd").iterdir()]
        limits = Path(f"/proc/{pid}/limits").read_text()
    own = str(server.roster.progress_file(server.roster.learners()["later"]))
    assert len({name for name in held if name.startswith("/dev/pt")}) == 1
    assert sum(name.startswith("socket:") for name in held) == 2  # Its event loop's own pair.
    assert all(name.startswith(own) for name in held if name.startswith(str(server.roster.folder)))
    assert re.search(rf"cpu time +{caps.CPU_SECONDS} ", limits)
    assert re.search(rf"address space +{caps.MEMORY_BYTES} ", limits)


@pytest.mark.parametrize("size", [(2**32 - 1, 70_000), (0, 0)])
async def test_any_window_is_brought_within_the_cap(server, size):
    async with joined(server, f"window{size[0]}", size=size) as (learner, _):
        learner.press("\x1b[48;60000;60000;0;0t")
        await still_steps(learner)
        rows = [int(row) for row in re.findall(rb"\x1b\[(\d+);\d+H", learner.received)]
        assert max(rows) <= (caps.WINDOW[1] if size[0] else 24)


async def test_a_crash_restores_the_terminal_and_touches_nobody_else(server):
    async with joined(server, "calm") as (calm, _), joined(server, "crash") as (crashed, pid):
        os.kill(pid, signal.SIGKILL)
        assert await crashed.status() == 1
        assert b"\x1b[?1049l\x1b[?25hThe tutor had to stop." in crashed.received
        await still_steps(calm)


async def test_a_fault_in_the_tutor_shows_its_traceback_to_the_teacher_alone(server):
    async with joined(server, "unlucky") as (learner, _):
        learner.press("g")
        assert await learner.status() == 1
    assert "fault of its own" in learner.text
    assert not re.search(r"Traceback|ZeroDivision|\.py", learner.text)
    await until(lambda: "ZeroDivisionError" in server.log)


async def test_a_flood_or_a_learner_who_stops_reading_holds_up_nobody(server):
    noise, logged = (
        random.Random(0).randbytes(2_000_000).translate(None, b"q\3\x11"),
        len(server.log),
    )
    async with (
        joined(server, "steady") as (steady, _),
        joined(server, "flood") as (flood, flooding),
        joined(server, "deaf", size=caps.WINDOW) as (deaf, blocked),
    ):
        deaf.channel.pause_reading()
        deaf.press("enter", "enter", *["\x0c\x1b[1;1R"] * 200)
        flood.channel.write(noise)
        for width in range(50, 1050):
            flood.channel.change_terminal_size(width, 30)
        await asyncio.sleep(0.3)
        await still_steps(steady)
        assert flood.channel.get_write_buffer_size() > 0
        os.kill(blocked, signal.SIGSTOP)  # As stuck as a process can be.
    await until(lambda: not is_running(flooding) and not is_running(blocked))
    assert "Traceback" not in server.log[logged:]
