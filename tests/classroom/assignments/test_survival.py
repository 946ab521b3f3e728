"""An answer that was acknowledged is never lost, and one that was not saved is not acknowledged."""

import itertools
import os
import resource
import signal
import sqlite3
import threading
from contextlib import contextmanager, suppress

import pytest

from tests.classroom.assignments.classes import DUE, HOMEWORK, LATE, QUIZ, solve, solve_all
from tui.learner.rows import Entry, Move
from tui.learner.store import NotSaved


def answers(desk):
    desk.papers()
    return [one for one in desk.progress.store.rows[Entry] if one.move == Move.ANSWER]


def sit_until_killed(taught, last, told):
    """In a fork, which dies at the `last` thing that SQLite does to change the learner's file."""
    connect, done = sqlite3.connect, itertools.count()

    def count(statement):
        if statement.startswith(("BEGIN IMMEDIATE", "INSERT", "COMMIT")) and next(done) == last:
            os.kill(os.getpid(), signal.SIGKILL)

    def traced(*args, **options):
        (db := connect(*args, **options)).set_trace_callback(count)
        return db

    sqlite3.connect = traced
    sitting = taught.connect().open("q1")
    while work := sitting.next():
        while work.step:
            work.answer(work.step.shown)
            os.write(told, b".")


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_any_point_in_a_quiz_loses_nothing_and_rerolls_nothing(taught):
    taught.assign(QUIZ)
    file, seeds = taught.roster.progress_file(taught.roster.learners()["ada"]), set()
    for last in itertools.count():
        heard, told = os.pipe()
        if not (pid := os.fork()):
            try:
                sit_until_killed(taught, last, told)
            finally:
                os._exit(0)
        os.close(told)
        killed = os.WIFSIGNALED(os.waitpid(pid, 0)[1])
        with os.fdopen(heard) as pipe:
            acknowledged = len(pipe.read())
        desk = taught.connect()
        assert acknowledged <= len(answers(desk)) <= acknowledged + 1
        if desk.paper("q1").can_open:
            solve_all(desk.open("q1"))
        assert (len(answers(desk)), desk.paper("q1").mark.points) == (4, 10)
        seeds |= {one.seed for one in answers(desk)}
        taught.close()
        file.unlink()
        if not killed:
            break
    assert (acknowledged, len(seeds)) == (4, 2)
    assert last > 3 * 6  # It did die at least thrice in each of the six saves.


def test_a_second_connection_gets_the_same_problem_and_no_more_tries(taught):
    taught.assign(QUIZ)
    one, two = (taught.connect().open("q1").next() for _ in range(2))
    assert one.problem == two.problem
    for _ in range(3):
        one.answer("1")
    with pytest.raises(NotSaved, match="another window"):
        two.answer(two.step.shown)
    assert two.index == 1
    solve(two)
    with pytest.raises(NotSaved, match="another window"):
        one.answer("2")
    assert (one.step, taught.mark()) == (None, 2.5)


def test_a_hint_in_one_connection_spoils_the_problem_in_the_other(taught):
    taught.assign(HOMEWORK)
    one, two = (taught.connect().open("hw1").next() for _ in range(2))
    one.hint()
    with pytest.raises(NotSaved):
        two.answer(two.step.shown)
    solve(two)
    assert taught.mark() == 0


def test_connections_that_answer_at_the_same_instant_share_the_tries(taught):
    taught.assign(QUIZ)
    desks, together, acknowledged = [taught.connect() for _ in range(3)], threading.Barrier(3), []

    def guess(desk):
        together.wait()
        work = desk.open("q1").next()
        while work.step and work.skill == "double":
            with suppress(NotSaved):
                acknowledged.append(work.answer("1"))

    threads = [threading.Thread(target=guess, args=[desk]) for desk in desks]
    for act in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            act(thread)
    assert [one.step for one in answers(desks[0])] == [0, 0, 0, 1, 1, 1]
    assert len(acknowledged) == 6


@contextmanager
def full_disk():
    """No file may be written beyond its first bytes."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_on_a_full_disk_nothing_is_shown_or_marked_and_no_try_is_used(taught, caplog):
    taught.assign(QUIZ)
    desk = taught.connect()
    sitting = desk.open("q1")
    with pytest.raises(NotSaved), full_disk():
        sitting.next()
    assert not sitting.works
    work = sitting.next()
    for typed in ("1", work.step.shown):
        with pytest.raises(NotSaved, match="not saved"), full_disk():
            work.answer(typed)
    assert "ada was told: Not saving" in caplog.text
    assert (work.index, work.wrong.total(), answers(desk)) == (0, 0, [])
    solve(work)
    assert taught.mark() == 5


@pytest.mark.parametrize("late", ["", LATE])
def test_a_deadline_that_passes_mid_answer(taught, late):
    taught.assign(QUIZ + late)
    taught.now = DUE
    work = taught.connect().open("q1").next()
    assert work.answer(work.step.shown).right
    taught.now = DUE + 0.001
    if late:
        solve(work)
    else:
        with pytest.raises(NotSaved, match="Closed"):
            work.answer(work.step.shown)
    assert (work.step, taught.mark()) == (None, 5 if late else 2.5)


def test_an_answer_that_is_in_time_counts_however_slowly_it_is_saved(taught, monkeypatch):
    taught.assign(QUIZ)
    work = taught.connect().open("q1").next()
    taught.now, mark, right = DUE, type(work.step).mark, work.step.shown

    def slowly(*arguments):
        taught.now += 5
        return mark(*arguments)

    monkeypatch.setattr(type(work.step), "mark", slowly)
    assert work.answer(right).right
    assert taught.mark() == 2.5


def test_the_teacher_hears_of_a_damaged_file_after_the_learner_is_back(taught, command, caplog):
    taught.assign(HOMEWORK)
    solve_all(taught.connect().open("hw1"))
    taught.close()
    taught.roster.progress_file(taught.roster.learners()["ada"]).write_bytes(b"?" * 200)
    taught.connect()
    assert "ada was told: Your progress file was damaged" in caplog.text
    taught.now = DUE + 1
    assert (taught.mark(), taught.mark("bo")) == (None, 0)
    for action in ("report", "marks", "watch"):
        assert "ada's progress may be missing" in "".join(command(action))
    assert "unknown" in command("report").out
