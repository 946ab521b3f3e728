"""A teacher and learners at a real server, with the quiz on sums."""

import asyncio
import json
import os
import re
from contextlib import asynccontextmanager, redirect_stdout
from io import StringIO
from unittest.mock import patch

from tests.classroom.assignments.classes import QUIZ
from tests.classroom.serving import Client
from tui.cli.main import main

MENU, PROMPT = "or 'help': ", "\n> "


def teacher(server, *arguments):
    """What `stattutor class ...` prints."""
    with (
        patch.dict(os.environ, STATTUTOR_HOME=str(server.home)),
        redirect_stdout(StringIO()) as out,
    ):
        assert main(["class", *map(str, arguments)]) == 0
    return out.getvalue()


def marks(server):
    return {
        row["login"]: row["marks"]["q1"] for row in json.loads(teacher(server, "marks", "--json"))
    }


def set_quiz(server, text=QUIZ):
    (file := server.home / "quiz.toml").write_text(text)
    teacher(server, "assign", file)


class Reader(Client):
    async def reply(self, line=None):
        """What comes between this line and the next prompt."""
        if line is not None:
            self.received.clear()
            self.press(line, "enter")
        while not self.text.endswith((MENU, PROMPT)):
            assert not self._closed, self.text
            self._changed.clear()
            await asyncio.wait_for(self._changed.wait(), 120)
        if numbers := re.search(r"Take (\d+) and (\d+)", self.text):
            self.a, self.b = map(int, numbers.groups())
        return self.text

    @property
    def right(self):
        a, b = self.a, self.b
        asked = {"twice": 2 * (a + b), "their sum": a + b, "larger?": a, "gap": a - b}
        return str(next(answer for words, answer in asked.items() if words in self.text))

    async def finish(self):
        while self.text.endswith(PROMPT):
            assert "Right." in await self.reply(self.right)


@asynccontextmanager
async def plain(server, name, term="dumb"):
    async with server.connect(name) as connection:
        _, reader = await connection.create_session(Reader, "plain", term_type=term, encoding=None)
        await reader.reply()
        yield reader
