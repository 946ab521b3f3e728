"""Assignments over real SSH on loopback, line by line."""

import asyncio
import os
import re
import resource
import signal
from contextlib import AsyncExitStack, ExitStack, closing

import pytest

from tests.classroom.assignments.classes import COURSE
from tests.classroom.assignments.sitting import marks, plain, set_quiz, teacher
from tests.classroom.serving import Server, is_running, until
from tui.course.course import load_course
from tui.learner.progress import Progress
from tui.learner.store import Store


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """Gives the class's server, and starts it again if a test has killed it."""
    home, servers = tmp_path_factory.mktemp("quiz"), []

    def server():
        if not servers or servers[-1].process.poll() is not None:
            servers.append(started.enter_context(Server(home, course=str(COURSE))))
            servers[-1].passphrases = servers[0].passphrases
        return servers[-1]

    with ExitStack() as started:
        set_quiz(server())
        yield server


@pytest.fixture
def served(running):
    return running()


async def test_a_full_disk_is_told_to_both_learner_and_teacher(served):
    served.enrol("unlucky")
    before = served.tutors()
    async with plain(served, "unlucky") as learner:
        (tutor,) = served.tutors() - before
        await learner.reply("open q1")
        right, limits = learner.right, resource.prlimit(tutor, resource.RLIMIT_FSIZE)
        # Room for a line in the log, but not for SQLite's journal.
        resource.prlimit(tutor, resource.RLIMIT_FSIZE, (len(served.log) + 500, limits[1]))
        said = await learner.reply(right)
        assert "not saved" in said and "Right" not in said
        assert "unlucky was told: Not saving" in served.log
        resource.prlimit(tutor, resource.RLIMIT_FSIZE, limits)
        await learner.reply(right)
        await learner.finish()
        assert "Mark: 10 of 10." in learner.text


@pytest.mark.parametrize("term", ["dumb", None])
async def test_plain_gives_lines_alone_and_no_answer_or_other_command(served, term):
    served.enrol(name := f"listener{term}".lower())
    async with plain(served, name, term) as learner:
        said = learner.text
        assert "Due Sun 1 Feb 2099, 23:59 GMT" in said
        assert "no command 'ls'" in await learner.reply("ls /")
        assert "no lesson" in await learner.reply("read ../course.toml")
        assert "Put the two together" in await learner.reply("read first")
        await learner.reply("open q1")
        total, slip = str(learner.a + learner.b), str(learner.a - learner.b)
        for line in ("hint", "show", "steps", slip, "1", "2", "again", "quit", "review q1"):
            said += (await learner.reply(line)).replace(f"Take {learner.a} and {learner.b}", "")
        assert total not in re.findall(r"\d+", said)
        assert "difference" not in said and "\x1b" not in said
        learner.press("quit", "enter")
        assert await learner.status() == 0
    async with served.connect(name) as connection:
        assert "nothing else" in (await connection.run("plain again")).stdout


async def test_a_half_typed_answer_is_not_marked_when_the_link_drops(served):
    served.enrol("dropped")
    async with plain(served, "dropped") as learner:
        await learner.reply("open q1")
        learner.press("987")
        await learner.sees("> 987")
    await until(lambda: not served.tutors())
    assert marks(served)["dropped"] is None
    assert "Traceback" not in served.log


async def test_someone_who_comes_back_to_a_lesson_is_told_what_is_to_do(served):
    served.enrol("returning")
    file = served.roster.progress_file(served.roster.learners()["returning"])
    course = load_course(COURSE)
    with closing(Store(file)) as store:
        Progress(store, course.id).visit(course.start)
    async with served.learner("returning", "To do: Quiz 1.") as learner:
        assert "Today" not in learner.text
        learner.press("\x1b")
        await learner.sees("1 to do")


async def test_a_tutor_killed_after_each_answer_resumes_where_it_was(served):
    served.enrol("cursed")
    asked = []
    for _ in range(4):
        await until(lambda: not served.tutors())
        async with plain(served, "cursed") as learner:
            await learner.reply("open q1")
            asked.append((learner.a, learner.b))
            assert "Right." in await learner.reply(learner.right)
            os.kill(*served.tutors(), signal.SIGKILL)
            await learner.sees("Connect again")
    assert (asked[0], asked[2], marks(served)["cursed"]) == (asked[1], asked[3], 10)


async def test_a_hundred_learners_submit_at_once_while_a_backup_is_made(served, tmp_path):
    served.enrol(*(names := [f"crowd{i}" for i in range(100)]))
    seated = asyncio.Barrier(len(names) + 1)

    async def sit(name):
        async with plain(served, name) as learner:
            await learner.reply("open q1")
            await seated.wait()
            await learner.finish()

    async def back_up():
        await seated.wait()
        await asyncio.to_thread(teacher, served, "backup", tmp_path / "class.zip")

    await asyncio.gather(back_up(), *map(sit, names))
    assert {mark for login, mark in marks(served).items() if login in names} == {10}


async def killed(server, pid):
    """Kill one half of the server, and wait until no process is left."""
    processes = {server.process.pid, server.template, *server.tutors()}
    os.kill(pid, signal.SIGKILL)
    await until(lambda: not any(map(is_running, processes)))
    server.process.wait()


async def test_killing_either_half_at_any_point_in_a_quiz_loses_nothing(running):
    server, answered = running(), {f"after{steps}": steps for steps in range(5)}
    server.enrol(*answered, "idle")
    async with AsyncExitStack() as seated:
        await seated.enter_async_context(server.learner("idle"))
        for name, steps in answered.items():
            learner = await seated.enter_async_context(plain(server, name))
            await learner.reply("open q1")
            for _ in range(steps):
                assert "Right." in await learner.reply(learner.right)
        await killed(server, server.process.pid)
    assert "has died" not in server.log
    assert [*map(marks(server).get, answered)] == [None, 2.5, 5, 7.5, 10]
    server = running()
    for name, steps in list(answered.items())[:-1]:
        async with plain(server, name) as learner:
            assert f"Step {steps % 2 + 1} of 2" in await learner.reply("open q1")
            await learner.finish()
    await until(lambda: not server.tutors())
    async with server.learner("idle"):
        await killed(server, server.template)
    assert "has died" in server.log
    assert {*map(marks(server).get, answered)} == {10}
