"""Everyone who is connected, and who must leave."""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress
from functools import partial

from engine.errors import InputError
from tui.classroom import caps
from tui.classroom.door import Door, Porter
from tui.classroom.link import Link, Refused
from tui.classroom.orders import Seat
from tui.classroom.records import disk_trouble
from tui.classroom.tutors import Forker

log = logging.getLogger(__name__)

GUEST = "Guest (nothing is saved)"
_REVOKED = "Your teacher has changed or removed your login."
_STOPPING = "The server is stopping."


class Room:
    def __init__(self, porter: Porter, forker: Forker, seats: int, idle_seconds: float) -> None:
        self._porter, self._forker = porter, forker
        self._seats, self._idle_seconds = seats, idle_seconds
        self._doors: set[Door] = set()
        self._seated: dict[Link, Door] = {}
        """Oldest first. A link stays here until its process has gone."""
        self._closing = False

    def door(self) -> Door:
        return Door(self._porter, self._opened, self._doors.discard, self._link)

    async def keep_time(self) -> None:
        while True:
            await asyncio.sleep(1)
            now = time.monotonic()
            for link in list(self._seated):
                link.new_second()
                if now - link.last_key > self._idle_seconds:
                    link.dismiss("The tutor closed because it was idle. Connect again to carry on.")
            for door in self._waiting():
                if now - door.waiting_since > caps.WAITING_SECONDS:
                    door.connection.abort()

    async def follow_roster(self) -> None:
        """End the connections of anyone who is removed, or whose passphrase is replaced."""
        while True:
            await asyncio.sleep(1)
            # Taken before the file is read, or an entry newer than the reading would look stale.
            named = {door: door.learner for door in self._doors if door.learner}
            with suppress(InputError, OSError):  # Logins report this. Lessons can go on.
                learners = await asyncio.to_thread(self._porter.roster.learners) if named else {}
                for door, learner in named.items():
                    if (
                        learner.login not in learners
                        or learners[learner.login].hash != learner.hash
                    ):
                        self._revoke(door)

    async def watch_disk(self) -> None:
        """Warn while there is still room for the warning, and then every hour."""
        while True:
            if trouble := disk_trouble(self._porter.roster):
                log.warning("%s", trouble)
            await asyncio.sleep(3600 if trouble else 60)

    async def close(self) -> None:
        self._closing = True
        for link in list(self._seated):
            link.dismiss(_STOPPING)
        deadline = time.monotonic() + caps.GRACE_SECONDS + 2
        while self._seated and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        # Clients hang up by themselves once they have the last of the output.
        deadline = time.monotonic() + 1
        while self._doors and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        for door in list(self._doors):
            door.connection.close()

    def _waiting(self) -> set[Door]:
        return self._doors.difference(self._seated.values())

    def _opened(self, door: Door) -> None:
        # Refusing the newcomer instead would let anyone shut the class out by holding connections.
        if len(waiting := self._waiting()) >= caps.WAITING:
            crowd = Counter(each.address for each in waiting)
            oldest = max(waiting, key=lambda each: (crowd[each.address], -each.waiting_since))
            self._doors.discard(oldest)
            oldest.connection.abort()
        self._doors.add(door)

    def _revoke(self, door: Door) -> None:
        door.revoked = True
        for link, its_door in list(self._seated.items()):
            if its_door is door:
                link.dismiss(_REVOKED)

    def _link(self, door: Door) -> Link:
        return Link(self._forker, partial(self._admit, door), self._left)

    def _admit(self, door: Door, link: Link) -> Seat:
        if self._closing:
            raise Refused(_STOPPING)
        if door.revoked:
            raise Refused(_REVOKED)
        self._make_room(door)
        self._seated[link] = door
        log.info("%s joined from %s (%d connected).", _who(door), door.address, len(self._seated))
        if learner := door.learner:
            return Seat(learner.name, learner.login, learner.id, {})
        return Seat(GUEST, "", "", {})

    def _make_room(self, door: Door) -> None:
        if door.learner:
            own = [link for link, its in self._seated.items() if _who(its) == _who(door)]
            if len(own) >= 2 * caps.CONNECTIONS_EACH:
                raise Refused("Your earlier connections are still closing. Try again in a moment.")
            if len(own := [link for link in own if not link.leaving]) >= caps.CONNECTIONS_EACH:
                own[0].dismiss("You have connected again elsewhere, so this window has closed.")
        staying = [link for link in self._seated if not link.leaving]
        guests = [link for link in staying if not self._seated[link].learner]
        # Guests that are on their way out count against other guests, who have no cap each.
        if len(staying if door.learner else self._seated) < self._seats:
            return
        if not door.learner or not guests:
            log.warning("%s was turned away: all %d seats are taken.", _who(door), self._seats)
            raise Refused("The class is full. Try again in a few minutes.")
        guests[-1].dismiss("The class is full, and a learner on the roster needs this seat.")

    def _left(self, link: Link) -> None:
        if door := self._seated.pop(link, None):
            door.waiting_since = time.monotonic()
            log.info("%s left (%d connected).", _who(door), len(self._seated))


def _who(door: Door) -> str:
    return door.learner.login if door.learner else "A guest"
