"""One connection, and who is at the other end of it.

asyncssh refuses whatever is not overridden here, which is every kind of forwarding.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import asyncssh

from engine.errors import InputError
from tui.classroom.keys import key_line
from tui.classroom.names import login_of
from tui.classroom.passphrases import matches
from tui.classroom.roster import Learner, Roster
from tui.classroom.throttle import Throttle

log = logging.getLogger(__name__)

_QUICKEST_TURN, _QUICKEST_REFUSAL = 0.1, 0.3
"""Far longer than a hash takes, so that timing does not tell who is on the roster."""


class Porter:
    """Checks passphrases for every connection."""

    def __init__(self, roster: Roster, guests: bool) -> None:
        self.roster, self.guests = roster, guests
        self._throttle = Throttle()
        self._hasher = ThreadPoolExecutor(1)  # Guessing can then never take more than one core.

    async def accepts(self, address: str, login: str, known: Learner | None, typed: str) -> bool:
        """A class may share an address, so only tries at one name hold up a right passphrase."""
        loop = asyncio.get_running_loop()
        async with self._throttle.turn((address, login)):
            start = loop.time()
            if known and await self._matches(typed, known.hash):
                self._throttle.forgive((address, login))
                return True
            await asyncio.sleep(start + _QUICKEST_TURN - loop.time())
        # An unknown name is not logged, since it may be a passphrase typed in the wrong place.
        log.info("Failed login for %s from %s.", login if known else "an unknown name", address)
        pause = max(_QUICKEST_REFUSAL, self._throttle.count(address, start))
        await asyncio.sleep(start + pause - loop.time())
        return False

    async def _matches(self, typed: str, stored: str) -> bool:
        return await asyncio.wrap_future(self._hasher.submit(matches, typed, stored))


class Door(asyncssh.SSHServer):
    connection: asyncssh.SSHServerConnection

    def __init__(
        self,
        porter: Porter,
        opened: Callable[["Door"], None],
        closed: Callable[["Door"], None],
        session: Callable[["Door"], asyncssh.SSHServerSession[bytes]],
    ) -> None:
        self._porter, self._opened, self._closed, self._session = porter, opened, closed, session
        self.address = ""
        self.learner: Learner | None = None
        """The roster's entry for the name given. It is proved by the time a session is opened."""
        self.revoked = False
        self.waiting_since = time.monotonic()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.address = conn, (conn.get_extra_info("peername") or "?")[0]
        self._opened(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._closed(self)

    async def begin_auth(self, username: str) -> bool:
        """Called again whenever the client changes the name. False lets a guest straight in."""
        self.learner = None
        try:
            learners = await asyncio.to_thread(self._porter.roster.learners)
        except (InputError, OSError) as error:
            log.warning("%s", error)
            self.connection.send_auth_banner("The roster cannot be read. Tell your teacher.\n")
            return True
        self.learner = learners.get(login_of(username))
        return bool(self.learner) or not self._porter.guests

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        return await self._porter.accepts(self.address, login_of(username), self.learner, password)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        return self.learner is not None and key_line(key) in self.learner.keys.split("\n")

    def session_requested(self) -> asyncssh.SSHServerSession[bytes]:
        return self._session(self)
