"""The ids by which a gradebook knows a learner. They are text, and a name is never one."""

from collections.abc import Sequence

CANVAS, NUMBER, USERNAME, EMAIL = "canvas", "number", "username", "email"

Identity = dict[str, str]
"""By kind of id: Canvas's own, the student number, the username and the email address."""


def match(
    rows: Sequence[Identity], known: Sequence[Identity], kinds: Sequence[str]
) -> dict[int, int]:
    """Which of `known` each row is, by position. `kinds` are tried in turn, the surest first."""
    found: dict[int, int] = {}
    for kind in kinds:
        taken = set(found.values())
        free = {ids[kind].casefold(): k for k, ids in enumerate(known) if kind in ids}
        for r, ids in enumerate(rows):
            k = free.get(ids.get(kind, "").casefold())
            if k is None or r in found or k in taken:
                continue
            # A username or an address may have passed to someone else.
            if kind == kinds[0] or _same_number(ids, known[k]):
                found[r] = k
    return found


def merged(old: Identity, new: Identity) -> Identity:
    """The newer ids, except a number that has only lost its leading zeros."""
    kept = NUMBER in old and _same_number(old, new) and len(old[NUMBER]) > len(new.get(NUMBER, ""))
    return old | new | ({NUMBER: old[NUMBER]} if kept else {})


def _same_number(one: Identity, other: Identity) -> bool:
    """As far as can be told: either may have none, and a spreadsheet drops leading zeros."""
    numbers = {ids[NUMBER].casefold().lstrip("0") for ids in (one, other) if NUMBER in ids}
    return len(numbers) < 2
