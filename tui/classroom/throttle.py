"""Slowing whoever guesses at passphrases. Nobody is ever locked out."""

from collections.abc import Hashable

FREE_TRIES = 3
LONGEST = 4.0
FORGOTTEN_AFTER = 600.0
_MOST_REMEMBERED = 10_000


class Throttle:
    def __init__(self) -> None:
        self._tries: dict[Hashable, tuple[int, float]] = {}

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
