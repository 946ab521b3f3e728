import shutil
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.learner.pupil import CHOICE, COURSE, START, Pupil, solve
from tui.course.question import questions_of
from tui.learner.coach import Coach
from tui.learner.levels import Level
from tui.learner.progress import Progress
from tui.learner.rows import SKIPPED, Entry
from tui.learner.store import Store


@pytest.mark.parametrize(
    ("moves", "level"),
    [
        ("", "new"),
        ("srsr", "new"),
        ("m", "learning"),
        ("cc", "learning"),
        ("ccc", "proficient"),
        ("ccmcc", "learning"),
        ("cchcc", "learning"),
        ("csrcc", "proficient"),
        ("cccmm", "proficient"),
    ],
)
def test_three_clean_problems_in_a_row_make_a_skill_proficient(moves, level):
    assert Pupil().does(moves).level == level


def test_a_problem_that_can_be_guessed_is_no_evidence():
    pupil = Pupil()
    for _ in range(5):
        solve(pupil.work(steps=(CHOICE,)))
    assert pupil.level == "learning"


@pytest.mark.parametrize(
    ("days", "context", "level"),
    [
        ([1, 7], "review", "mastered"),
        ([7, 8], "exam", "mastered"),
        ([1, 6], "review", "proficient"),
        ([0, 7], "review", "proficient"),
        ([7, 7], "review", "proficient"),
        ([1, 7], "practice", "proficient"),
    ],
)
def test_mastery_takes_mixed_review_on_two_later_days_one_a_week_on(days, context, level):
    pupil = Pupil().does("ccc")
    for day in days:
        pupil.on(day).does("c", context)
    assert pupil.level == level


def test_a_missed_review_drops_one_level():
    pupil = Pupil().does("ccc").on(1).does("c", "review").on(7).does("c", "review")
    levels = [pupil.on(day).does("m", "review").level for day in (20, 21, 22)]
    assert levels == ["proficient", "learning", "learning"]


def gaps(pupil, moves):
    found = []
    for move in moves:
        pupil.does(move, "review")
        found.append((pupil.coach.due(pupil.skill) - pupil.progress.today).days)
        pupil.now += timedelta(days=found[-1])
    return found


def test_the_gaps_grow_to_sixty_days_and_a_miss_shortens_them():
    *growing, after_a_miss = gaps(Pupil(), "cccccm")
    assert growing == [1, 5, 17, 50, 60]
    assert after_a_miss < 5


def test_only_a_days_first_attempt_is_rated():
    dues = [Pupil().does("c").on(1).does(moves) for moves in ("m", "mccc", "c", "cmmm")]
    missed, recovered, clean, relapsed = (pupil.coach.due(pupil.skill) for pupil in dues)
    assert missed == recovered < clean == relapsed


def test_the_day_turns_at_four_in_the_morning():
    assert Pupil().on(0, hours=9.9).progress.today == START.date()
    assert Pupil().on(0, hours=10).progress.today == START.date() + timedelta(1)
    late_then_early = Pupil().on(0, hours=9).does("c").on(0, hours=11)
    assert gaps(late_then_early, "c") == [5]


def test_a_clock_that_was_years_ahead_does_not_lose_the_card():
    pupil = Pupil().does("ccc").on(4000).does("c", "review").on(2)
    assert pupil.coach.review() == [pupil.skill]
    assert 1 <= gaps(pupil, "c")[0] <= 60


@given(
    st.lists(
        st.tuples(
            st.integers(-200, 200),
            st.sampled_from("cmhrs"),
            st.sampled_from(["review", "practice"]),
        ),
        max_size=25,
    )
)
def test_whatever_the_clock_does_a_fresh_replay_agrees_with_the_running_one(history):
    pupil = Pupil()
    for day, move, context in history:
        pupil.on(day).does(move, context).coach.today()
    again = Pupil()
    again.now, again.progress.store.rows[Entry] = pupil.now, pupil.progress.store.rows[Entry]
    assert again.level == pupil.level
    assert again.coach.due(again.skill) == pupil.coach.due(pupil.skill)


def test_a_sitting_is_the_eight_least_remembered_and_no_more_that_day():
    pupil = Pupil()
    skills = list(pupil.coach.skills.values())[:20]
    for day, skill in enumerate(reversed(skills)):
        pupil.on(day).does("c", skill=skill)
    sitting = pupil.on(50).coach.review()
    assert sitting == skills[::-1][:8]
    for done, skill in enumerate(sitting, 1):
        assert pupil.does("m", "review", skill).coach.review() == sitting[done:]
    assert len(pupil.on(51).coach.review()) == 8


def test_two_misses_running_offer_the_weakest_skill_beneath():
    pupil = Pupil()
    root, middle, top = map(
        pupil.coach.skills.get, ["name-variables", "noise-term", "noise-sources"]
    )
    pupil.does("ccc", skill=middle).does("m", skill=root)
    assert pupil.does("mcm", skill=top).coach.beneath(top) is None
    assert pupil.does("h", skill=top).coach.beneath(top) == root
    assert pupil.coach.study_next([top]) == [root, top]


def test_reading_everything_and_skipping_every_question_earns_nothing():
    pupil = Pupil()
    for place in COURSE.places():
        pupil.progress.visit(place)
        for question in place.page.question_ids:
            pupil.progress.record(place.lesson.id, question, SKIPPED, False)
    assert pupil.coach.earned(*COURSE.lessons) == 0
    assert {pupil.coach.level(skill) for skill in pupil.coach.skills.values()} == {Level.NEW}
    assert pupil.does("ccc").coach.earned(*COURSE.lessons) > 0


def test_a_question_on_its_page_makes_a_skill_learning_unless_it_is_a_prediction():
    for skill in Pupil().coach.skills.values():
        place = COURSE.get(skill.page)
        for question in questions_of(place.page) if place else ():
            coach = Coach(COURSE, Progress(Store(None), COURSE.id))
            for _ in range(3):
                coach.progress.record(skill.lesson, question.id, "1", True)
            assert str(coach.level(skill)) == ("new" if question.kind == "predict" else "learning")


def test_old_answers_count_as_learning_at_most(tmp_path):
    old = shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "old")
    coach = Pupil(old / "progress.sqlite3").coach
    assert {str(coach.level(skill)) for skill in coach.skills.values()} == {"new", "learning"}


def test_today_says_what_to_read_practise_and_test():
    pupil, lesson = Pupil(), COURSE.lessons[0]
    assert pupil.coach.today() == ([], None, None, True)
    places = [place for place in COURSE.places() if place.lesson is lesson]
    for place in places:
        pupil.progress.visit(place)
    pupil.does("c").on(1)
    assert pupil.coach.today() == ([pupil.skill], pupil.skill, lesson, False)
    assert pupil.does("c", "checkpoint").coach.today().checkpoint is None


def test_levels_load_neither_fsrs_nor_numpy():
    code = (
        "import sys; from pupil import Pupil; pupil = Pupil().does('ccc'); "
        "assert pupil.level == 'proficient'; assert not {'fsrs', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parent)
