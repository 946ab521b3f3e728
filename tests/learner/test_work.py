import sqlite3
from contextlib import closing

import pytest

from tests.learner.pupil import COURSE, Pupil, solve, sums
from tui.course.skills import skills_of
from tui.learner import sitting
from tui.learner.coach import Coach
from tui.learner.levels import Fading, Outcome
from tui.learner.progress import Progress
from tui.learner.rows import Entry
from tui.learner.store import NotSaved, Store
from tui.learner.work import Settled, Work, WorkRules

QUIZ = WorkRules("quiz", hints=False, tries=3, explains=False, follows=True, for_marks=True)


def test_help_fades_from_an_example_to_the_answer_alone():
    pupil, seen = Pupil(), []
    run = sitting.practice(pupil.coach, pupil.skill)
    while work := run.next():
        seen.append((work.fading, list(work.settled), work.index))
        solve(work)
    assert seen == [
        (Fading.EXAMPLE, [0, 1, 2], None),
        (Fading.LAST_STEP, [0, 1], 2),
        (Fading.EVERY_STEP, [], 0),
        (Fading.ALONE, [], 2),
    ]
    assert pupil.level == "proficient"
    assert run.summary()[:2] == (3, 3)
    assert pupil.skill.id in run.summary().study[0].needs


@pytest.mark.parametrize("name", skills_of(COURSE))
def test_three_right_answers_make_each_of_our_skills_proficient(name):
    coach = Coach(COURSE, Progress(Store(None), COURSE.id))
    coach.progress.set("seed", "fixed")
    coach.progress.decimal = "."
    run = sitting.practice(coach, coach.skills[name])
    while work := run.next():
        while work.step:
            assert work.answer(work.step.shown).right
    assert run.summary()[:2] == (3, 3) and coach.can_do(coach.skills[name])


def test_jumping_ahead_gives_a_fresh_problem_with_no_help():
    pupil = Pupil()
    run = sitting.practice(pupil.coach, pupil.skill)
    example, half_worked, alone = run.next(), run.next(), run.next(jump=True)
    assert len({work.problem.seed for work in (example, half_worked, alone)}) == 3
    solve(alone)
    assert alone.fading is run.next().fading is Fading.ALONE
    assert run.summary()[:2] == (1, 1)


def test_a_slip_gets_its_reply_and_any_other_wrong_answer_opens_the_steps():
    work = Pupil().work()
    assert (work.answer("1246").reply, work.index) == ("Add them.", 2)
    assert (work.answer("9").right, work.index) == (False, 0)
    solve(work)
    assert work.outcome is Outcome.MISSED


def test_each_step_has_three_hints_and_the_log_counts_them():
    pupil = Pupil()
    work = pupil.work()
    for _ in range(5):
        work.hint()
    assert work.hints == ("Look left.", "1 + 1", "The answer is 2.") and not work.can_hint
    work.answer("2")
    assert work.hints == () and work.can_hint
    assert [entry.hints for entry in pupil.progress.store.rows[Entry]] == [1, 2, 3, 3]


def test_text_that_is_unreadable_or_ambiguous_is_no_attempt():
    pupil = Pupil()
    work = pupil.work()
    assert [work.answer(text).kind for text in ("lots", "1.250")] == ["unreadable", "ambiguous"]
    assert not pupil.progress.store.rows[Entry]
    pupil.progress.decimal = ","
    assert work.answer("1.250").right and work.outcome is Outcome.CLEAN


@pytest.mark.parametrize("move", [lambda work: work.answer("9"), Work.hint, Work.open_steps])
def test_leaving_midway_does_not_undo_a_miss(tmp_path, move):
    pupil = Pupil(tmp_path / "file").does("cc")
    move(sitting.practice(pupil.coach, pupil.skill).next())
    assert Pupil(tmp_path / "file").does("cc").level == "learning"


def test_leaving_before_any_move_brings_the_same_problem_back(tmp_path):
    Pupil(tmp_path / "file").does("c")
    returns = [Pupil(tmp_path / "file").on(1) for _ in range(2)]
    assert len({sitting.review(pupil.coach).next().problem.seed for pupil in returns}) == 1


def test_an_answer_revealed_in_one_tutor_is_not_clean_in_another(tmp_path):
    one, other = (
        Work(Pupil(tmp_path / "file").progress, "s", sums(1), WorkRules()) for _ in range(2)
    )
    one.reveal()
    solve(other)
    assert other.outcome is Outcome.REVEALED


def test_a_quiz_counts_tries_across_connections_and_tells_nothing(tmp_path):
    def connect():
        return Work(Pupil(tmp_path / "file").progress, "s", sums(1), QUIZ)

    for _ in range(3):
        work = connect()
        assert work.index == 2 and not work.can_hint and not work.can_open
        assert work.answer("1246").reply == ""
    assert connect().settled == {2: Settled.WRONG} and connect().step is None
    log = Pupil(tmp_path / "file").progress.store.rows[Entry]
    assert [(e.move, e.final) for e in log] == [("shown", 0), *[("answer", 0)] * 2, ("answer", 1)]


def test_a_step_can_follow_from_the_learners_own_mistake():
    work = Work(Pupil().progress, "s", sums(1), WorkRules(tries=1, follows=True), Fading.EVERY_STEP)
    assert [work.answer(text).right for text in ("3", "1248", "1251")] == [False, True, True]


def test_an_answer_for_marks_that_is_not_saved_is_not_acknowledged(tmp_path, monkeypatch):
    monkeypatch.setattr("tui.learner.store._PATIENTLY", 10)
    work = Work(Pupil(tmp_path / "file").progress, "s", sums(1), QUIZ)
    with closing(sqlite3.connect(tmp_path / "file")) as other, pytest.raises(NotSaved):
        other.execute("BEGIN EXCLUSIVE")
        work.answer("1250")
    assert (work.index, work.outcome) == (2, None)
    assert work.answer("1250").right


def test_a_checkpoint_has_no_hints_and_ends_on_what_was_missed():
    pupil, lesson = Pupil(), COURSE.lessons[0]
    run = sitting.checkpoint(pupil.coach, lesson)
    while work := run.next():
        assert not work.can_hint
        work.answer("9" if run.skill == pupil.skill else "1250")
        assert work.step is None
    assert {work.skill for work in run.works} == {s.id for s in pupil.coach.skills_in(lesson)}
    assert run.summary().study == [pupil.skill]


def test_an_exam_spreads_over_its_parts_lessons():
    coach = Pupil().coach
    run = sitting.exam(coach, 1)
    skills = [run.skill for _ in iter(run.next, None)]
    assert len(set(skills)) == 12
    main = [lesson for lesson in COURSE.parts[1][1] if not lesson.optional]
    assert {skill.lesson for skill in skills} == {s.lesson for s in coach.skills_in(*main)}


@pytest.mark.parametrize("move", [Work.reveal, Work.skip, lambda work: work.answer("9")])
def test_placement_credits_nothing_for_no_right_answer(move):
    coach = Pupil().coach
    run = sitting.placement(coach)
    while work := run.next():
        move(work)
    assert not any(map(coach.level, coach.skills.values()))
    assert not coach.today().placement


def test_a_placement_left_midway_says_so_and_recommends_nothing_yet():
    run = sitting.placement(Pupil().coach)
    solve(run.next())
    assert "carries on" in run.summary().note and not run.summary().study
    for work in iter(run.next, None):
        work.reveal()
    assert run.summary().study and not run.summary().note


def test_placement_resumes_and_its_credit_stands_until_a_review_is_missed(tmp_path):
    asked = 0
    while work := sitting.placement((pupil := Pupil(tmp_path / "file")).coach).next():
        solve(work)
        asked += 1
    assert asked <= 12 and pupil.coach.earned(*COURSE.lessons) > 0
    assert all(map(pupil.coach.can_do, pupil.coach.skills.values()))
    assert pupil.on(1).does("m", "review").level == "learning"
    for work in iter(sitting.placement(pupil.coach).next, None):
        solve(work)
    assert pupil.level == "learning"
