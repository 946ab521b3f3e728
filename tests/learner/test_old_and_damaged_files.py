"""format-1/ was written by release 0.1.0, which was killed with its last answer in the log."""

import itertools
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tui.cli.main import main
from tui.course.course import load_course
from tui.learner.progress import Progress, local_file
from tui.learner.rows import Entry, Setting, Visit
from tui.learner.store import Store

FIRST = Path(__file__).parent / "format-1"
COURSE = load_course()


def old_file(folder):
    return shutil.copytree(FIRST, folder) / "progress.sqlite3"


def files(path):
    return {file.name: file.read_bytes() for file in path.parent.iterdir()}


def as_first_format(store):
    rows = store.rows
    return [
        [(e.course, e.lesson, e.problem, e.answer, e.correct, e.at) for e in rows[Entry]],
        [(v.course, v.lesson, v.page, v.at) for v in rows[Visit]],
        rows[Setting],
    ]


@pytest.fixture
def stored(tmp_path):
    with closing(sqlite3.connect(old_file(tmp_path / "plain"))) as disk:
        tables = ("answers", "pages", "settings")
        return [disk.execute(f"SELECT * FROM {name} ORDER BY rowid").fetchall() for name in tables]


def test_the_first_format_migrates_whole_with_its_write_ahead_log(tmp_path, stored):
    path = old_file(tmp_path / "old")
    Store(path).close()
    progress = Progress(Store(path), "stattutor")
    assert as_first_format(progress.store) == stored
    assert progress.answers()[-1].question == "only-in-the-log"
    assert progress.setting("theme", "auto") == "light"
    assert list(files(path)) == [path.name]
    with closing(sqlite3.connect(path)) as disk:
        assert disk.execute("PRAGMA journal_mode").fetchone() == ("delete",)
        assert disk.execute("PRAGMA user_version").fetchone() == (2,)


@pytest.mark.parametrize("closed", [False, True])
def test_reading_an_old_file_sees_all_of_it_and_leaves_it_as_it_was(tmp_path, stored, closed):
    path = tmp_path / "plain" / "progress.sqlite3" if closed else old_file(tmp_path / "old")
    before = files(path)
    assert as_first_format(Store(path, read_only=True)) == stored
    assert files(path) == before


def test_the_second_format_opens_unchanged(tmp_path, stored):
    """A change to a row's fields fails here, and needs a new format with a migration."""
    path = Path(shutil.copy(FIRST.with_name("format-2.sqlite3"), tmp_path))
    with closing(Store(path)) as store:
        assert (as_first_format(store), store.notice) == (stored, "")


def test_tutors_that_start_together_migrate_once_and_keep_each_others_work(tmp_path, stored):
    path = old_file(tmp_path / "old")
    code = (
        "import pathlib, sys; from tui.learner.store import Store; "
        "from tui.learner.rows import Entry; print(flush=True); input(); "
        "store = Store(pathlib.Path(sys.argv[1])); "
        "[store.put(Entry('practice', 'hint')) for _ in range(20)]; store.close()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with ExitStack() as stack:
        command = [sys.executable, "-c", code, path]
        tutors = [stack.enter_context(subprocess.Popen(command, **pipes)) for _ in range(3)]
        for tutor in tutors:
            tutor.stdout.readline()
        for tutor in tutors:
            tutor.stdin.write(b"\n")
            tutor.stdin.flush()
    assert len(Store(path).rows[Entry]) == len(stored[0]) + 60
    assert not list(path.parent.glob("*.damaged-*"))


KILLED_AT_EACH_STATEMENT = """
import itertools, os, pathlib, shutil, signal, sqlite3, sys
from tui.learner.store import Store

def connect(*args, connect=sqlite3.connect, **options):
    disk = connect(*args, **options)
    disk.execute("PRAGMA cache_size = 1")  # So that half-done work reaches the disk.
    left = itertools.count(last, -1)
    disk.set_trace_callback(lambda _: next(left) or os.kill(os.getpid(), signal.SIGKILL))
    return disk

sqlite3.connect = connect
for last in itertools.count():
    folder = shutil.copytree(sys.argv[1], pathlib.Path(sys.argv[2], str(last)))
    if not os.fork():
        Store(folder / "progress.sqlite3").close()
        os._exit(0)
    if not os.wait()[1]:
        break
"""


@pytest.mark.skipif(not hasattr(os, "fork") or not hasattr(signal, "SIGKILL"), reason="POSIX")
def test_a_kill_at_any_statement_of_the_migration_loses_nothing(tmp_path, stored):
    killed = tmp_path / "killed"
    subprocess.run([sys.executable, "-c", KILLED_AT_EACH_STATEMENT, FIRST, killed], check=True)
    paths = list(killed.glob("*/progress.sqlite3"))
    assert len(paths) > len(stored[0])
    for path in paths:
        with closing(Store(path)) as store:
            assert (as_first_format(store), store.notice) == (stored, "")


@pytest.mark.parametrize("migrated", [False, True])
def test_no_change_of_one_byte_stops_the_tutor_and_few_cost_more_than_a_row(tmp_path, migrated):
    sound = old_file(tmp_path / "sound")
    (Store(sound) if migrated else sqlite3.connect(sound)).close()
    if not migrated:
        with closing(sqlite3.connect(sound)) as disk:
            disk.execute("PRAGMA wal_checkpoint")
    whole, entries = sound.read_bytes(), len(Store(sound, read_only=True).rows[Entry])
    used = list(itertools.compress(range(len(whole)), whole))
    rng, noticed, costly = random.Random(0), 0, 0
    for trial in range(60):
        damaged = bytearray(whole)
        damaged[rng.choice(used)] ^= rng.randrange(1, 256)
        path = tmp_path / str(trial) / "progress.sqlite3"
        path.parent.mkdir()
        path.write_bytes(damaged)
        looked = Store(path, read_only=True)
        assert files(path) == {path.name: damaged}
        with closing(Store(path)) as store:
            assert looked.rows == store.rows
            assert bool(looked.notice) == bool(store.notice)
            if store.notice:
                (aside,) = path.parent.glob("*.damaged-*")
                assert aside.read_bytes() == damaged and aside.name in store.notice
                noticed += 1
            kept = len(store.rows[Entry])
            assert kept == entries or store.notice
            costly += kept < entries - 1
            progress = Progress(store, "stattutor")
            progress.visit(COURSE.find("knn"))
            progress.record("knn", "q", "3", True)
            assert progress.tally(COURSE.lesson("knn")).pages_seen
            assert all(entry.day for entry in store.rows[Entry])
        with closing(Store(path)) as again:
            assert (len(again.rows[Entry]), again.notice) == (kept + 1, "")
    assert noticed > 20 and costly <= 2


def test_a_damaged_old_file_keeps_what_was_in_its_write_ahead_log(tmp_path):
    path = old_file(tmp_path / "old")
    path.write_bytes(path.read_bytes().replace("≈".encode(), b"\xff\xff\xff", 1))
    for store in (Store(path, read_only=True), Store(path)):
        assert "damaged" in store.notice
        assert store.rows[Entry][-1].problem == "only-in-the-log"


def test_a_byte_that_is_not_utf8_costs_only_that_letter_and_list_says_so(capsys, stored):
    path = old_file(local_file().parent)
    Store(path).close()
    path.write_bytes(path.read_bytes().replace(b"only-in-the-log42", b"only-in-the-log\xff2"))
    assert main(["list"]) == 0
    assert "damaged" in capsys.readouterr().out
    assert main(["list", "--json"]) == 0
    assert "damaged" in capsys.readouterr().err
    assert [entry.answer for entry in Store(path).rows[Entry]] == [
        *(answer for _, _, _, answer, _, _ in stored[0][:-1]),
        "\ufffd2",
    ]


@pytest.mark.parametrize("damage", ["junk", "header", "cut", "scribbled"])
def test_worse_damage_keeps_the_original_and_what_is_on_the_other_pages(tmp_path, damage):
    path = tmp_path / "progress.sqlite3"
    with closing(Store(path)) as store:
        for number in range(40):
            Progress(store, "stattutor").record("knn", str(number), "x" * 500, True)
    whole = path.read_bytes()
    damaged = {
        "junk": b"x" * 999,
        "header": b"x" * 20 + whole[20:],
        "cut": whole[:-4096],
        "scribbled": whole[:-8192] + b"\xff" * 4096 + whole[-4096:],
    }[damage]
    path.write_bytes(damaged)
    store = Store(path)
    (aside,) = path.parent.glob("*.damaged-*")
    assert aside.read_bytes() == damaged and aside.name in store.notice
    assert len(store.rows[Entry]) >= (0 if damage == "junk" else 33)
    store.put(Entry("lesson", "skip"), or_fail=True)
