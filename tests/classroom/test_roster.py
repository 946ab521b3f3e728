"""`class add`, `reset`, `remove` and `list`."""

import csv
import re
import sqlite3
from contextlib import closing

import asyncssh
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.classroom.enrolling import add
from tui.classroom.keys import key_line
from tui.classroom.names import login_of
from tui.classroom.passphrases import matches
from tui.classroom.roster import Roster


def test_add_prints_each_name_with_a_passphrase_that_is_stored_only_as_a_hash(command):
    printed = command("add", "ada", "Zoë O'Neill")
    issued = dict(line.split("\t") for line in printed.out.splitlines())
    assert list(issued) == ["ada", "Zoë O'Neill"]
    assert printed.err == "Zoë O'Neill logs in as zoe.oneill\n"
    stored = (Roster().folder / "roster.sqlite3").read_bytes()
    for learner in Roster().learners().values():
        assert [matches(words, learner.hash) for words in issued.values()].count(True) == 1
        assert matches(issued[learner.name], learner.hash)
        assert issued[learner.name].encode() not in stored
    assert re.search(r"Zoë O'Neill +zoe\.oneill", command("list").out)


def test_adding_again_changes_nobody_and_reset_changes_only_the_passphrase(command):
    command("add", "ada")
    before = Roster().learners()["ada"]
    printed = command("add", "Ada", "bo")
    assert printed.out.startswith("bo\t")
    assert "unchanged: 1 learner" in printed.err
    assert Roster().learners()["ada"] == before
    new = command("reset", "ada").out.split()[1]
    after = Roster().learners()["ada"]
    assert (matches(new, after.hash), matches(new, before.hash)) == (True, False)
    assert after.id == before.id


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["new", "Jose"], "both log in as jose"),
        (["new", "Twin", "twin"], "both log in as twin"),
        (["new", "../.."], "no letter or digit"),
        (["new", "x" * 65], "over 64 characters"),
        ([], "Give some names"),
        (["new", "--colour"], "Did you mean '--column'"),
        (["new", "absent.csv"], "absent.csv: No such file"),
    ],
)
def test_one_bad_name_adds_nobody(command, names, cause):
    command("add", "José")
    assert cause in command("add", *names, status=2).err
    assert list(Roster().learners()) == ["jose"]


def test_removal_keeps_progress_unless_it_is_erased(command):
    roster = Roster()
    ((learner, _),) = add(roster, "../../ada")
    file = roster.progress_file(learner)
    assert file.parent == roster.folder / "progress"
    file.parent.mkdir()
    file.touch()
    assert "Did you mean 'ada'" in command("remove", "adda", status=2).err
    command("remove", "ada")
    assert (roster.learners(), file.exists()) == ({}, True)
    command("add", "ada")
    assert roster.progress_file(roster.learners()["ada"]) == file
    command("remove", "ada", "--erase")
    assert (roster.learners(removed_too=True), file.exists()) == ({}, False)


@pytest.mark.parametrize("form", ["openssh", "rfc4716"])
def test_a_public_key_is_taken_and_a_private_one_is_not(command, tmp_path, form):
    key, file = asyncssh.generate_private_key("ssh-ed25519", comment="laptop"), tmp_path / "key"
    key.write_private_key(file)
    assert "is a private key" in command("add", "ada", "--key", file, status=2).err
    file.write_text("ssh-ed25519 cut-short")
    assert "holds no public key" in command("add", "ada", "--key", file, status=2).err
    key.write_public_key(file, form)
    command("add", "ada", "--key", file)
    assert Roster().learners()["ada"].keys == key_line(key)
    command("reset", "ada")
    assert Roster().learners()["ada"].keys == ""


def test_slips_go_to_a_new_file_only(command, tmp_path):
    words = command("add", "Zoë Ng", "--csv", file := tmp_path / "slips.csv").out.split()[-1]
    assert "exists" in command("add", "bo", "--csv", file, status=2).err
    rows = list(csv.reader(file.read_text(encoding="utf-8-sig").splitlines()))
    assert rows == [["name", "login", "passphrase"], ["Zoë Ng", "zoe.ng", words]]


def test_a_newer_or_damaged_roster_is_left_as_it_is(command):
    command("add", "ada")
    with closing(sqlite3.connect(file := Roster().folder / "roster.sqlite3")) as db:
        db.execute("PRAGMA user_version = 3")
    for contents, cause in ((file.read_bytes(), "newer stattutor"), (b"?" * 200, "cannot be used")):
        file.write_bytes(contents)
        assert cause in command("add", "bo", status=2).err
        assert file.read_bytes() == contents


@given(st.text())
def test_a_login_is_safe_to_type_and_is_its_own_login(name):
    login = login_of(name)
    assert re.fullmatch(r"([a-z0-9_][a-z0-9._-]*)?", login)
    assert login_of(login) == login
