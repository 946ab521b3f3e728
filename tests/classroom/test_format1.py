"""A class from 0.1.0 opens whole.

`format1/roster.sqlite3` was written by that release, with `class add ada "Zoë O'Neill" gone`,
`class add ada --key`, `class add exports/blackboard.csv` cut to its first learner, and
`class remove gone`. `passphrases.tsv` is what it printed.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import asyncssh
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tui.classroom.roster import Roster

HERE = Path(__file__).parent
PASSPHRASES = dict(
    line.split("\t") for line in (HERE / "format1/passphrases.tsv").read_text("utf-8").splitlines()
)


def adas_key():
    """Made from a seed of zeros, so that no private key need be kept."""
    key = Ed25519PrivateKey.from_private_bytes(bytes(32))
    return asyncssh.import_private_key(
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )


@pytest.fixture
def roster():
    roster = Roster()
    roster.folder.mkdir(parents=True)
    shutil.copy(HERE / "format1/roster.sqlite3", roster.folder)
    return roster


def test_every_entry_survives(roster):
    with closing(sqlite3.connect(roster.file.path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        before = db.execute("SELECT * FROM learners ORDER BY login").fetchall()
    assert [one[:5] for one in roster.learners(removed_too=True).values()] == before
    assert list(roster.learners()) == ["ada", "learner.one", "zoe.oneill"]
    assert len(roster.file.setting("secret")) == 64


async def test_its_passphrases_keys_and_host_key_still_work(server):
    assert server.old_fingerprint in server.greeting
    for name in ("ada", "Zoë O'Neill"):
        async with server.connect(name, PASSPHRASES[name]):
            pass
    async with server.connect("ada", keys=[adas_key()]):
        pass
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect("gone", PASSPHRASES["gone"])


def test_importing_the_gradebook_again_gives_its_learners_their_ids(roster, command):
    before = roster.learners()["learner.one"]
    printed = command("add", HERE / "exports/blackboard.csv")
    assert "learner.one, who had no id, is taken to be" in printed.err
    identity = {"username": "lone", "number": "0012345"}
    assert roster.learners()["learner.one"] == before._replace(identity=identity)
    assert [line.split("\t")[0] for line in printed.out.splitlines()] == ["ltwo", "ltwo2"]
