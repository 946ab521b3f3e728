import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tui.course.course import load_course
from tui.learner.progress import Progress
from tui.learner.review import review_queue
from tui.learner.store import Store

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


def test_the_first_format_opens_whole(path):
    """Written out in full, so that a change to the schema cannot change this test too."""
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as disk:
        disk.executescript("""
            CREATE TABLE pages (course TEXT, lesson TEXT, page TEXT, seen_at REAL NOT NULL,
                PRIMARY KEY (course, lesson, page));
            CREATE TABLE answers (course TEXT NOT NULL, lesson TEXT NOT NULL,
                question TEXT NOT NULL, answer TEXT NOT NULL, correct INTEGER NOT NULL,
                given_at REAL NOT NULL);
            CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
            INSERT INTO pages VALUES ('stattutor', 'splitting', 'grow', 5);
            INSERT INTO pages VALUES ('stattutor', 'splitting', 'since-removed', 6);
            INSERT INTO answers VALUES ('stattutor', 'knn', 'q', '3', 1, 7);
            INSERT INTO settings VALUES ('theme', 'light');
            PRAGMA user_version = 1;""")
    progress = opened(path)
    assert progress.last_place(COURSE) == GROW
    assert progress.answers() == [("knn", "q", "3", True, 7)]
    assert progress.setting("theme", "auto") == "light"


@pytest.mark.parametrize("damage", ["junk", "cut", "scribbled"])
def test_a_damaged_file_is_set_aside_whole(path, damage):
    saved_once(path)
    whole = path.read_bytes()
    damaged = {
        "junk": b"x" * 999,
        "cut": whole[:5000],
        "scribbled": whole[:4096] + b"\xff" * 9 + whole[4105:],
    }
    path.write_bytes(damaged[damage])
    progress = opened(path)
    progress.visit(CURVES)
    (aside,) = [p for p in path.parent.glob("*.damaged-*") if not p.name.endswith(("wal", "shm"))]
    assert aside.read_bytes() == damaged[damage]
    assert aside.name in progress.store.notice
    assert opened(path).last_place(COURSE) == CURVES


def test_a_newer_file_is_left_alone(path):
    saved_once(path)
    with closing(sqlite3.connect(path)) as disk:
        disk.execute("PRAGMA user_version = 2")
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


def test_review_brings_back_missed_questions_first():
    progress = opened(None)
    asked = [(place.lesson.id, q) for place in COURSE.places() for q in place.page.question_ids]
    known, retried, missed = asked[:3]
    for question, right in [(known, True), (retried, False), (retried, True), (missed, False)]:
        progress.record(*question, "", right)
    queue = [(due.place.lesson.id, due.question) for due in review_queue(COURSE, progress)]
    assert queue == [missed, retried, known]
