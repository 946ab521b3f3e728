"""`class course`, `backup` and `restore`."""

import shutil
import sqlite3
from contextlib import closing

from tests.classroom.enrolling import add
from tui.classroom.keys import host_key
from tui.classroom.roster import Roster
from tui.cli.main import main
from tui.learner.progress import Progress
from tui.learner.store import Store


def test_the_class_remembers_its_course(command, course, tmp_path):
    shutil.copytree(course, folder := tmp_path / "mine")
    assert main(["--course", str(folder), "class", "add", "ada"]) == 0
    assert "A tiny course\n" in command("report").out
    folder.rename(tmp_path / "moved")
    assert "class course DIR" in command("report", status=2).err
    assert "A tiny course" in command("course", tmp_path / "moved").out
    assert "(built in)" in command("course", "--built-in").out
    assert "A tiny course" not in command("report").out


def test_serving_a_course_is_remembered(server, course):
    assert server.roster.file.setting("course") == course


def test_a_backup_made_during_a_write_restores_all_that_was_saved(command, tmp_path):
    roster, file = Roster(), tmp_path / "class.zip"
    assert "no class" in command("backup", file, status=2).err
    (ada, _), (bo, _) = add(roster, "ada", "bo")
    before = roster.learners(), roster.file.setting("secret"), host_key(roster.folder)
    with closing(Store(roster.progress_file(ada))) as store:
        Progress(store, "tiny").record("first", "split", "saved", True)
    roster.progress_file(bo).write_bytes(b"?" * 200)
    with closing(sqlite3.connect(roster.progress_file(ada))) as writer:
        writer.execute("UPDATE attempts SET answer = 'half done'")
        assert "is damaged" in command("backup", file).err
    assert file.stat().st_mode & 0o777 == 0o600
    assert "exists" in command("backup", file, status=2).err
    assert "There is a class" in command("restore", file, status=2).err

    shutil.rmtree(roster.folder)
    (cut := tmp_path / "cut.zip").write_bytes(file.read_bytes()[:-40])
    assert "not a whole backup" in command("restore", cut, status=2).err
    assert "Restored 2 learners" in command("restore", file).out

    assert (roster.learners(), roster.file.setting("secret"), host_key(roster.folder)) == before
    assert (roster.folder / "host_key").stat().st_mode & 0o777 == 0o600
    assert roster.progress_file(bo).read_bytes() == b"?" * 200
    restored = Progress(Store(roster.progress_file(ada), read_only=True), "tiny")
    assert [one.answer for one in restored.answers()] == ["saved"]
