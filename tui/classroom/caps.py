"""What one learner, and the whole class, may use. docs/teaching.md states each of these."""

CONNECTIONS_EACH = 3
"""One more ends the learner's oldest, which is probably a link that died unnoticed."""
WAITING = 500
"""Connections that have no tutor: logging in, or logged in and asking for nothing."""
WAITING_SECONDS = 120
WINDOW = (400, 150)
TYPED_BYTES = 2048
"""What reaches the tutor in one second. The rest is dropped."""
RECEIVED_BYTES = 128 * 1024
"""What is read from a learner in one second, even to drop it."""
CPU_SECONDS = 20 * 60
MEMORY_BYTES = 2 * 1024**3
GRACE_SECONDS = 5
"""How long a tutor that was asked to leave has before it is killed."""
ROSTER = 5000
NAME_LENGTH = 64
