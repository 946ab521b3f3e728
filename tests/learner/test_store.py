import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from tui.course.course import load_course
from tui.learner.progress import Progress
from tui.learner.rows import Entry, Setting
from tui.learner.store import NotSaved, Store

COURSE = load_course()
GROW, CURVES = COURSE.find("splitting:grow"), COURSE.find("flexibility:curves")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saved" / "progress.sqlite3"


def opened(path, course="stattutor"):
    return Progress(Store(path), course)


def saved_once(path):
    progress = opened(path)
    progress.visit(GROW)
    progress.store.close()


def test_a_kill_loses_nothing(path):
    code = (
        "import os, sys, pathlib; from tui.learner.store import Store; "
        "from tui.learner.progress import Progress; "
        "Progress(Store(pathlib.Path(sys.argv[1])), 'stattutor').record('knn', 'q', '3', True); "
        "os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", code, path]).returncode == 9
    assert [answer[:4] for answer in opened(path).answers()] == [("knn", "q", "3", True)]


def test_two_tutors_at_once_keep_each_others_work(path):
    first, second = opened(path), opened(path)
    first.visit(GROW)
    second.record("knn", "a", "1", False)
    second.visit(CURVES)
    first.record("knn", "b", "2", True)
    first.store.reload()
    assert [answer.question for answer in first.answers()] == ["a", "b"]
    assert first.last_place(COURSE) == CURVES


def test_a_newer_file_is_left_alone(path):
    saved_once(path)
    with closing(sqlite3.connect(path)) as disk:
        disk.execute("PRAGMA user_version = 3")
    before = path.read_bytes()
    progress = opened(path)
    progress.visit(CURVES)
    progress.reset()
    progress.store.close()
    assert "newer" in progress.store.notice
    assert path.read_bytes() == before


def test_when_the_folder_cannot_be_written_it_says_so_and_saves_once_it_can(path):
    path.parent.write_text("A file is in the way.")
    progress = opened(path)
    progress.visit(GROW)
    assert progress.store.notice.startswith("Not saving")
    assert progress.last_place(COURSE) == GROW
    path.parent.unlink()
    progress.record("knn", "q", "3", True)
    assert progress.store.notice == ""
    assert opened(path).last_place(COURSE) == GROW


def test_a_full_disk_is_reported_and_no_answer_is_dropped(path):
    progress = opened(path)
    progress.store._disk.execute("PRAGMA max_page_count = 1")
    for number in range(20):
        progress.record("knn", f"q{number}", "x" * 1000, False)
    assert "full" in progress.store.notice
    progress.store._disk.execute("PRAGMA max_page_count = 1000")
    progress.store.close()
    assert len(opened(path).answers()) == 20


def test_an_entry_that_must_be_saved_is_forgotten_if_it_cannot_be(path, monkeypatch):
    monkeypatch.setattr("tui.learner.store._PATIENTLY", 10)
    progress = opened(path)
    entry = Entry("quiz", "answer", "gini", correct=True, final=True)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(NotSaved, match="locked"):
            progress.log(entry, or_fail=True)
    assert not progress.replayed.results
    progress.store.close()
    assert not opened(path).replayed.results


def test_the_beat_and_the_bookmarks_are_kept(path):
    progress = opened(path)
    progress.visit(GROW, 1)
    progress.visit(GROW, 3)
    for place, keep in [(GROW, True), (CURVES, True), (GROW, False)]:
        progress.bookmark(place, keep)
    for each in (progress, opened(path)):
        assert (each.last_beat(GROW), each.last_beat(CURVES)) == (3, 0)
        assert each.bookmarks(COURSE) == [CURVES]


def test_a_reader_sees_past_a_tutor_killed_in_mid_commit_and_changes_nothing(path):
    saved_once(path)
    code = (
        "import os, sqlite3, sys; disk = sqlite3.connect(sys.argv[1]); "
        "disk.execute('PRAGMA cache_size = 1'); disk.execute('DELETE FROM visits'); "
        "disk.executemany('INSERT INTO settings VALUES (?, ?)', "
        "[(str(n), 'x' * 999) for n in range(99)]); os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", code, path])
    before = {file.name: file.read_bytes() for file in path.parent.iterdir()}
    assert "progress.sqlite3-journal" in before
    reader = Progress(Store(path, read_only=True), "stattutor")
    assert (reader.last_place(COURSE), reader.store.notice) == (GROW, "")
    assert {file.name: file.read_bytes() for file in path.parent.iterdir()} == before


def test_courses_are_kept_apart_even_by_a_reset(path):
    ours, theirs = opened(path), opened(path, "theirs")
    ours.visit(GROW)
    theirs.visit(CURVES)
    theirs.reset()
    assert opened(path).last_place(COURSE) == GROW
    assert opened(path, "theirs").last_place(COURSE) is None


def test_each_learner_has_their_own_numbers_and_new_ones_after_an_answer(path):
    one, other = opened(path), opened(None)
    seed = one.seed("knn", "q")
    assert seed == opened(path).seed("knn", "q") != other.seed("knn", "q")
    one.record("knn", "q", "3", True)
    assert one.seed("knn", "q") != seed


def test_a_row_that_must_be_saved_waits_for_a_slow_reader_such_as_a_backup(path):
    store = Store(path)
    with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM sqlite_master").fetchall()
        (done := threading.Timer(0.6, backup.rollback)).start()
        store.put(Setting("kept", "yes"), or_fail=True)
        done.join()
    assert Setting("kept", "yes") in Store(path).rows[Setting]
