"""When a frame may be sent, so that frames never queue up on a slow link.

SSH and TCP accept far more than a slow link can carry, so a write that returns says nothing. We
ask the terminal where its cursor is: by the time it answers, it has drawn all that came before.
"""

PROBE = "\x1b[6n"
WINDOW = 8_000
"""The most bytes that may be on their way before frames are dropped."""
_SLOW_LINK = 28_000
"""Bytes a second that we assume of a terminal that never answers: most of 256 kbit/s."""
_TRICKLE = 2_000
"""Bytes a second that we assume when an answer is late, in case it was lost."""
_LONGEST_GUESS = 0.2


class Pacer:
    def __init__(self) -> None:
        self._answers = False
        self._on_the_way = 0.0
        self._sent_at = 0.0
        self._since_probe: int | None = None

    @property
    def expecting(self) -> bool:
        """Whether an answer is on its way, which must not be left for the shell to read."""
        return self._answers and self._since_probe is not None

    def delay(self, now: float) -> float:
        """Seconds to hold the next frame, unless an answer comes first."""
        wait = (self._backlog(now) - WINDOW) / self._rate
        if not self._answers:
            wait = min(wait, self._sent_at + _LONGEST_GUESS - now)
        return max(0.0, wait)

    def sent(self, size: int, now: float) -> str:
        """Count a frame, and return whatever should follow it."""
        self._on_the_way, self._sent_at = self._backlog(now) + size, now
        if self._since_probe is not None:
            self._since_probe += size
        elif self._on_the_way > WINDOW / 2:
            self._since_probe = 0
            return PROBE
        return ""

    def answered(self, now: float) -> str:
        if self._since_probe is None:
            return ""
        self._answers = True
        self._on_the_way, self._sent_at, self._since_probe = self._since_probe, now, None
        return self.sent(0, now)

    @property
    def _rate(self) -> int:
        return _TRICKLE if self._answers else _SLOW_LINK

    def _backlog(self, now: float) -> float:
        return max(0.0, self._on_the_way - (now - self._sent_at) * self._rate)
