"""The rules of marking, each against a mark worked out by hand."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from engine.errors import InputError
from tests.classroom.assignments.classes import DAY, DUE, HOMEWORK, LATE, QUIZ, solve, solve_all
from tui.classroom import pigeonhole
from tui.course.course import load_course
from tui.course.problems import catalogue
from tui.course.skills import skills_of
from tui.learner.assignments.following import followed
from tui.learner.assignments.paper import State
from tui.learner.rows import Entry, Move
from tui.learner.sitting import practice
from tui.learner.store import NotSaved


def wrong_option(work):
    return next(option for option in work.step.options if option != work.step.answer)


def test_homework_gives_fresh_problems_until_enough_are_clean(taught):
    taught.assign(HOMEWORK)
    desk = taught.connect()
    sitting, marks = desk.open("hw1"), [taught.mark()]
    for spoil in ("hint", "wrong", "reveal", "skip", *[None] * 6):
        work = sitting.next()
        if spoil == "wrong":
            assert not work.answer("1").right
        elif spoil:
            getattr(work, spoil)()
        solve(work)
        marks.append(taught.mark())
    assert marks == [None, 0, 0, 0, 0, 1.67, 3.33, 5, 6.67, 8.33, 10]
    assert sitting.next() is None
    assert len({work.problem.seed for work in sitting.works}) == 10
    (paper,) = desk.papers()
    assert (paper.state, paper.result) == (State.DONE, "Mark: 10 of 10.")
    assert (taught.mark("bo"), taught.connect("bo").paper("hw1").mark.points) == (None, None)


@pytest.mark.parametrize(("misses", "worth"), [(0, 1), (1, 0.7), (2, 0.5), (3, 0)])
def test_a_number_in_a_quiz_has_three_tries(taught, misses, worth):
    taught.assign(QUIZ)
    work = taught.connect().open("q1").next()
    for _ in range(misses):
        assert not work.answer("words").is_attempt
        work.answer("1")
    assert work.index == (misses == 3)
    solve(work)
    assert taught.mark() == pytest.approx(10 * (worth + 1) / 4)


@pytest.mark.parametrize("second", ["follows", "afresh"])
def test_a_step_after_a_mistake_is_right_if_it_follows_or_starts_afresh(taught, second):
    taught.assign(QUIZ)
    work = taught.connect().open("q1").next()
    for typed in ("1", "2", "7"):
        work.answer(typed)
    assert work.answer("14" if second == "follows" else work.problem.steps[1].shown).right
    assert taught.mark() == 2.5


@pytest.mark.parametrize("typed", ["0", "0.5", "1", "2 3 4"])
def test_the_same_numbers_typed_throughout_earn_nothing_by_following_from_themselves(typed):
    skills = skills_of(load_course())
    averages = ("standard-deviation", "mse", "knn-vote", "weighted-gini")
    for name in (*averages, "bootstrap-chance", "winners-curse", "out-of-bag"):
        for seed in range(5):
            problem, moves = skills[name].problem(seed), []
            for index, true in enumerate(problem.steps):
                step = followed(problem, index, moves)
                for text in [true.answer] if step.options else typed.split():
                    right = true.mark(text).right
                    assert step.mark(text).right <= right, (name, seed, index)
                    moves.append(Entry("quiz", Move.ANSWER, step=index, answer=text))
                    if right:
                        break


def test_zeros_earn_nothing_in_a_quiz_and_the_true_answer_still_does(taught):
    taught.assign(QUIZ)
    work = taught.connect().open("q1").next()
    assert not any(work.answer(text).right for text in "00000")
    assert work.answer(work.problem.steps[1].shown).right


@pytest.mark.parametrize("name", ["out-of-bag", "box-mean", "dummies"])
def test_no_step_is_a_count_so_small_that_three_tries_are_sure_to_find_it(name):
    for steps in zip(
        *(catalogue.make_problem(name, seed).steps for seed in range(40)), strict=True
    ):
        numbers = Counter(step.answer for step in steps if not step.options)
        assert sum(times for _, times in numbers.most_common(3)) < 20


def test_a_known_slip_is_followed_even_to_zero(taught):
    taught.edit("double", '"a - b"', '"0"')
    taught.assign(QUIZ)
    work = taught.connect().open("q1").next()
    assert [work.answer("0").right for _ in range(4)] == [False, False, False, True]


def test_a_problem_seen_with_its_answers_does_not_return_if_the_quiz_reopens(taught):
    taught.assign(QUIZ)
    left_open = taught.connect().open("q1").next()
    left_open.answer(left_open.step.shown)
    taught.now = DUE + 1
    assert taught.connect().review("q1")[0].problem == left_open.problem
    taught.assign(QUIZ + "extensions = { ada = 2099-02-03T23:59:00 }")
    with pytest.raises(NotSaved):
        left_open.answer(left_open.step.shown)
    assert taught.mark() == 2.5
    sitting = taught.connect().open("q1")
    fresh = sitting.next()
    assert fresh.problem.ask != left_open.problem.ask
    solve(fresh)
    solve_all(sitting)
    assert taught.mark() == 10


def test_neither_practice_nor_homework_sets_a_problem_that_is_open_in_a_quiz(taught):
    taught.edit("double", "whole(101, 249)", "whole(101, 102)")
    taught.edit("double", "whole(11, 99)", "whole(11, 12)")
    taught.assign(QUIZ)
    taught.assign(HOMEWORK)
    other = taught.connect()  # It is open before the quiz is.
    at_stake = taught.connect().open("q1").next().problem.ask
    for _ in range(12):
        for sitting in (practice(other.coach, other.coach.skills["double"]), other.open("hw1")):
            work = sitting.next()
            assert work.problem.ask != at_stake
            work.reveal()


def test_a_sitting_follows_time_that_is_added_and_outlives_its_assignment(taught):
    taught.assign(QUIZ + "minutes = 10")
    (sitting := taught.connect().open("q1")).next()
    taught.assign(QUIZ + "minutes = 10\nextra_minutes = { ada = 5 }")
    assert sitting.paper.seconds_left == 15 * 60
    pigeonhole.withdraw(taught.roster, "q1")
    assert "Time left" in sitting.status
    assert sitting.next() is None


def test_a_choice_has_one_try_and_a_skipped_problem_comes_back(taught):
    taught.assign(QUIZ)
    sitting = taught.connect().open("q1")
    first, second = sitting.next(), sitting.next()
    second.answer(wrong_option(second))
    assert second.index == 1
    solve(second)
    again = sitting.next()
    assert again.problem == first.problem
    solve(again)
    assert (sitting.next(), taught.mark()) == (None, 7.5)


def test_a_quiz_says_only_right_or_wrong_until_it_closes_for_everyone(taught):
    taught.assign(QUIZ + "extensions = { bo = 2099-02-03T23:59:00 }")
    desk = taught.connect()
    work = desk.open("q1").next()
    verdict = work.answer(str(work.step.slips[0].value))
    assert (verdict.right, verdict.slip, verdict.reply) == (False, "", "")
    work.hint()
    work.reveal()
    assert (work.hints, work.settled) == ((), {})
    taught.now = DUE + 2 * DAY
    with pytest.raises(InputError, match="once it closes for all"):
        desk.review("q1")
    taught.now += 1
    (reviewed,) = desk.review("q1")
    assert (reviewed.problem, reviewed.answers[0][0].slip) == (work.problem, "subtracted")


@pytest.mark.parametrize(
    ("in_time", "late", "mark"), [(0, 6, 7), (0, 3, 5), (3, 1, 6.67), (3, 3, 7), (5, 1, 8.33)]
)
def test_late_work_raises_a_mark_only_as_far_as_the_late_credit(taught, in_time, late, mark):
    taught.assign(HOMEWORK + LATE)
    sitting = taught.connect().open("hw1")
    solve_all(sitting, in_time)
    taught.now = DUE + 1
    assert "can raise the mark to 70%" in sitting.status
    solve_all(sitting, late)
    assert taught.mark() == mark


def test_an_extension_is_one_learners_and_no_work_is_blank_until_the_deadline(taught):
    taught.assign(HOMEWORK + "extensions = { bo = 2099-02-04T23:59:00 }")
    taught.now = DUE
    assert taught.mark() is None
    taught.now = DUE + 1
    assert (taught.mark(), taught.mark("bo")) == (0, None)
    with pytest.raises(InputError, match="Closed Sun 1 Feb 2099, 23:59 GMT"):
        taught.connect().open("hw1")
    solve_all(taught.connect("bo").open("hw1"))
    assert taught.mark("bo") == 10


def test_nothing_is_shown_before_it_opens(taught):
    taught.assign(QUIZ + "opens = 2099-02-01T09:00:00")
    with pytest.raises(InputError, match="Opens Sun 1 Feb 2099, 09:00 GMT"):
        taught.connect().open("q1")


@pytest.mark.parametrize(("login", "minutes"), [("ada", 30), ("bo", 45)])
def test_a_quiz_clock_runs_from_the_first_problem_through_a_reconnection(taught, login, minutes):
    taught.assign(QUIZ + "minutes = 30\nextra_minutes = { bo = 15 }")
    sitting = taught.connect(login).open("q1")
    taught.now += 3600
    sitting.next()
    taught.now += 60 * minutes
    sitting = taught.connect(login).open("q1")
    work = sitting.next()
    assert work.answer(work.step.shown).right
    taught.now += 1
    with pytest.raises(NotSaved, match="does not count"):
        work.answer(work.step.shown)
    assert (sitting.next(), taught.mark(login)) == (None, 2.5)


@pytest.mark.parametrize(
    ("early", "words", "minutes"), [(40, "you have 30 minutes", 30), (1, "within 1 minute,", 1)]
)
def test_a_quiz_promises_only_the_time_that_it_will_give(taught, early, words, minutes):
    taught.assign(QUIZ + "minutes = 30")
    taught.now = DUE - 60 * early
    sitting = taught.connect().open("q1")
    assert words in sitting.paper.timing
    sitting.next()
    assert sitting.paper.seconds_left == 60 * minutes


def test_each_learner_and_assignment_has_its_own_problem_which_nothing_rerolls(taught):
    taught.assign(QUIZ)
    taught.assign(HOMEWORK)

    def seed(login, name):
        return taught.connect(login).open(name).next().problem.seed

    seeds = [seed(login, name) for login in ("ada", "bo") for name in ("q1", "hw1")]
    assert len(set(seeds)) == 4
    taught.roster.file.set("secret", "another")
    assert [seed(login, name) for login in ("ada", "bo") for name in ("q1", "hw1")] == seeds


def test_editing_voiding_and_withdrawing_regrade(taught, command):
    taught.assign(HOMEWORK)
    sitting = taught.connect().open("hw1")
    solve_all(sitting, 1)
    taught.assign(HOMEWORK.replace("= 10", "= 20") + "clean = 2")
    assert taught.mark() == 5
    work = sitting.next()
    taught.assign(HOMEWORK + 'void = ["larger"]')
    assert (taught.mark(), taught.mark("bo")) == (6.67, 5)
    with pytest.raises(NotSaved, match="no longer asked"):
        work.answer("1")
    command("withdraw", "hw1")
    assert sitting.next() is None
    taught.assign(HOMEWORK)
    assert taught.mark() == 1.67


@pytest.mark.parametrize(("text", "marks"), [(QUIZ, (2.5, 5)), (HOMEWORK, (0, 1.67))], ids="qh")
def test_correcting_a_problems_answer_regrades_and_takes_nothing_back(taught, text, marks):
    taught.edit("double", '"2 * total"', '"3 * total"')
    taught.assign(text)
    for login, times in (("ada", 2), ("bo", 3)):
        desk = taught.connect(login)
        work = desk.open(desk.papers()[0].assignment.id).next()
        total = work.problem.steps[0].answer
        for typed in [total] * (work.index == 0) + [times * total]:
            work.answer(f"{typed:g}")
    assert (taught.mark(), taught.mark("bo")) == marks
    taught.edit("double", '"3 * total"', '"2 * total"')
    assert (taught.mark(), taught.mark("bo")) == (marks[1], marks[1])
    assert taught.connect().papers()[0].mark.points == marks[1]
    taught.edit("double", "Take", "Have")
    assert taught.mark() == marks[1]
    assert "no longer asks" in taught.notes[0]


def test_a_question_that_changes_while_it_is_open_is_replaced_and_keeps_its_marks(taught):
    taught.assign(QUIZ)
    work = taught.connect().open("q1").next()
    work.answer(work.step.shown)
    taught.edit("double", "What is their sum", "What do they add up to")
    again = taught.connect().open("q1").next()
    assert (again.index, taught.mark()) == (0, 2.5)
    solve(again)
    assert taught.mark() == 5


def test_a_problem_that_an_edit_has_broken_shows_none_of_its_file(taught, caplog):
    taught.assign(QUIZ)
    taught.edit("double", "2 * total", "2 * totl")
    with pytest.raises(NotSaved, match=r"^The next problem has a fault\. Tell your teacher\.$"):
        taught.connect().open("q1").next()
    assert "double.toml:" in caplog.text


def test_an_upgrade_that_changes_our_problems_changes_no_mark(taught, command, monkeypatch):
    command("course", "--built-in")
    taught.course = load_course()
    skills = list(skills_of(taught.course))
    taught.assign(QUIZ.replace('["double", "larger"]', json.dumps(skills)))
    (desk := taught.connect()).progress.decimal = "."
    solve_all(desk.open("q1"))
    assert taught.mark() == 10
    monkeypatch.setattr(catalogue, "make_problem", None)
    assert taught.mark() == 10


def test_a_lesson_counts_from_when_it_was_finished_however_it_changes(taught):
    taught.assign(HOMEWORK + 'lessons = ["first"]')
    (one,) = pigeonhole.assignments(taught.roster)
    progress, place = taught.connect().coach.progress, taught.course.start
    progress.visit(place)
    assert taught.mark() is None
    progress.record("first", "order", "No", True)
    pigeonhole.post(taught.roster, replace(one, due=progress.last_active()))
    progress.visit(place)
    place.lesson.pages.append(replace(place.page, id="added"))
    assert taught.mark() == 3.33
    progress = taught.connect("bo").coach.progress
    for late in taught.course.places():
        progress.visit(late)
    progress.record("first", "order", "No", True)
    assert taught.mark("bo") == 0
