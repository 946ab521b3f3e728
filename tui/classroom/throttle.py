"""Slowing whoever guesses at passphrases. Nobody is ever locked out."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

FREE_TRIES = 3
LONGEST = 4.0
PATIENCE = 60.0
"""The most that the pauses in one queue add up to. A login has twice as long."""
FORGOTTEN_AFTER = 600.0
_MOST_REMEMBERED = 10_000


@dataclass
class _Queue:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0
    longest: int = 0


class Throttle:
    def __init__(self) -> None:
        self._tries: dict[Hashable, tuple[int, float]] = {}
        self._queues: dict[Hashable, _Queue] = {}

    def count(self, who: Hashable, now: float) -> float:
        """Count one more try, and return the seconds that it must wait."""
        tries, last = self._tries.pop(who, (0, now))
        tries = 1 + (tries if now - last < FORGOTTEN_AFTER else 0)
        self._tries[who] = tries, now
        if len(self._tries) > _MOST_REMEMBERED:
            del self._tries[next(iter(self._tries))]
        return 0.0 if tries <= FREE_TRIES else min(LONGEST, 2.0 ** min(tries - FREE_TRIES, 9) / 4)

    def forgive(self, who: Hashable) -> None:
        self._tries.pop(who, None)

    @asynccontextmanager
    async def turn(self, who: Hashable) -> AsyncIterator[None]:
        """One try at a time, in order of arrival, each after its pause."""
        queue = self._queues.setdefault(who, _Queue())
        queue.length += 1
        queue.longest = max(queue.longest, queue.length)
        try:
            async with queue.turn:
                pause = self.count(who, asyncio.get_running_loop().time())
                # The name's owner may be at the back, behind a guesser at the same address.
                await asyncio.sleep(min(pause, PATIENCE / queue.longest))
                yield
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[who]
