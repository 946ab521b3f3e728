"""A learner's name as the teacher wrote it, and the login that any keyboard can type."""

import re

from anyascii import anyascii

from engine.errors import InputError
from engine.wording import tidy
from tui.classroom.caps import NAME_LENGTH


def login_of(name: str) -> str:
    """`Zoë O'Neill` is `zoe.oneill`, and so is `zoe.oneill`."""
    plain = re.sub("['`]", "", anyascii(tidy(name)).lower())
    return re.sub(r"[^a-z0-9_-]+", ".", plain).strip(".-")


def checked(name: str) -> str:
    name = tidy(name)
    if len(name) > NAME_LENGTH:
        raise InputError(f"The name '{name[:30]}...' is over {NAME_LENGTH} characters. Shorten it.")
    if not login_of(name):
        raise InputError(f"The name '{name}' has no letter or digit to make a login from.")
    return name
