"""Who gets in, and what happens when the roster changes under a running server."""

import asyncio
import time

import asyncssh
import pytest

from tests.classroom.enrolling import add
from tests.classroom.serving import Client, Server, until
from tui.classroom import caps
from tui.classroom.door import Porter
from tui.classroom.room import Room
from tui.classroom.roster import Roster
from tui.classroom.throttle import Throttle


async def refused(server, name, password):
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect(name, password)


async def test_only_the_roster_gets_in_each_with_their_own_passphrase(server):
    mine = server.enrol("mine", "yours")
    await asyncio.gather(
        refused(server, "stranger", mine),
        refused(server, "yours", mine),
        refused(server, "mine", mine[:-1]),
        refused(server, "mine", "x"),
        refused(server, "../class/host_key", mine),
    )
    assert "stranger" not in server.log
    assert mine not in server.log


async def test_a_name_logs_in_as_written_or_as_its_login(server):
    passphrase = server.enrol("Chloë O'Neill")
    async with server.learner("Chloë O'Neill", "Chloë O'Neill: 0 of 1"):
        pass
    async with server.connect("chloe.oneill", passphrase.upper().replace("-", " ")) as connection:
        assert connection.get_extra_info("username") == "chloe.oneill"


async def test_removal_and_a_new_passphrase_end_the_connections_made_before(server):
    old = server.enrol("renewed", "removed", "bystander")
    async with (
        server.learner("renewed") as renewed,
        server.learner("removed") as removed,
        server.learner("bystander") as bystander,
    ):
        ((_, new),) = server.roster.reset(["renewed"])
        server.roster.remove(["removed"])
        for learner in (renewed, removed):
            await learner.sees("changed or removed your login")
            await learner.status()
        # The connection that was proved with the old passphrase gets no second session.
        _, again = await renewed.connection.create_session(Client, term_type="xterm", encoding=None)
        await again.sees("changed or removed your login")
        await bystander.shows("bystander")
    await asyncio.gather(refused(server, "renewed", old), refused(server, "removed", None))
    async with server.connect("renewed", new):
        pass


async def test_a_fourth_connection_replaces_the_learners_oldest(server):
    server.enrol("roamer")
    async with (
        server.learner("roamer") as oldest,
        server.learner("roamer") as second,
        server.learner("roamer"),
        server.learner("roamer"),
    ):
        await oldest.sees("connected again elsewhere")
        await second.shows("roamer")


async def test_a_whole_class_can_log_in_at_once_from_one_address(server):
    server.enrol(*(names := [f"crowd{i}" for i in range(40)]))
    connections = await asyncio.gather(*map(server.connect, names))
    assert [each.get_extra_info("username") for each in connections] == names
    for each in connections:
        each.close()


async def test_guests_save_nothing_and_give_way_to_the_roster(tmp_path, course):
    with Server(tmp_path / "served", "--guests", "--seats", "2", course=course) as server:
        server.enrol("enrolled")
        await refused(server, "Enrolled", "a guess")
        async with server.learner("first", "nothing is saved") as first:
            first.press("enter", "enter", "n", "enter")
            await first.sees("page ")
            async with server.learner("second") as second:
                async with server.learner("third", "The class is full") as third:
                    assert await third.status() == 1
                assert not (server.roster.folder / "progress").exists()
                async with server.learner("enrolled"):
                    await second.sees("needs this seat")
        await until(lambda: not server.tutors())
        async with server.learner("first", "Start the course"):
            pass
        # A roster that cannot be read must not turn its learners into guests.
        (server.roster.folder / "roster.sqlite3").write_text("not a database, " * 20)
        await refused(server, "enrolled", None)


async def test_guessing_slows_that_name_but_not_a_classmate(tmp_path, monkeypatch):
    waits = []

    async def no_sleep(seconds):
        waits.append(seconds)

    porter = Porter(roster := Roster(tmp_path), guests=False)
    (ada, adas), (bo, bos) = add(roster, "ada", "bo")
    monkeypatch.setattr(asyncio, "sleep", no_sleep)
    for _ in range(12):
        assert not await porter.accepts("school", "ada", ada, "guess")
    assert waits[::3] == [0, 0, 0, 0.5, 1, 2, 4, 4, 4, 4, 4, 4]
    waits.clear()
    assert await porter.accepts("school", "bo", bo, bos)
    assert await porter.accepts("home", "ada", ada, adas)
    assert await porter.accepts("school", "ada", ada, adas)
    assert await porter.accepts("school", "ada", ada, adas)
    assert waits == [0, 0, 4, 0]


@pytest.mark.parametrize("guesses", [10, 40, 400])
async def test_tries_at_one_name_take_turns_and_its_owner_still_gets_one(monkeypatch, guesses):
    throttle, pauses, inside, sleep = Throttle(), [], set(), asyncio.sleep

    async def pause(seconds):
        pauses.append(seconds)
        await sleep(0)

    async def guess(number):
        async with throttle.turn(("school", "ada")):
            inside.add(number)
            await sleep(0)
            assert inside == {number}
            inside.clear()

    monkeypatch.setattr(asyncio, "sleep", pause)
    await asyncio.gather(*map(guess, range(guesses)))
    assert len(pauses) == guesses
    assert 19 < sum(pauses) <= caps.WAITING_SECONDS / 2


class Connection:
    def __init__(self, address):
        self.address, self.aborted = address, False

    def get_extra_info(self, _):
        return self.address, 1

    def abort(self):
        self.aborted = True


async def test_silent_connections_cannot_shut_a_learner_out_or_stay(tmp_path, monkeypatch):
    monkeypatch.setattr(caps, "WAITING", 4)
    room = Room(Porter(Roster(tmp_path), guests=False), None, seats=1, idle_seconds=60)
    connections = [Connection(address) for address in ("learner", *["hog"] * 5, "newcomer")]
    for connection in connections:
        room.door().connection_made(connection)
        time.sleep(0.001)
    assert [each.aborted for each in connections] == [False, True, True, True, False, False, False]
    monkeypatch.setattr(caps, "WAITING_SECONDS", 0)
    clock = asyncio.create_task(room.keep_time())
    await until(lambda: all(each.aborted for each in connections))
    clock.cancel()
