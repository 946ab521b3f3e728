"""Small versions of benchmarks/learner.py."""

from statistics import mean

import pytest

from benchmarks import simulated
from benchmarks.simulated import SKILLS, Forgetter, Guesser, HintTaker, Learner, Newcomer


@pytest.mark.parametrize(
    "state", [simulated.any_order, simulated.course_order, simulated.coin_tosses]
)
def test_placement_gets_most_skills_right_within_twelve_problems(state):
    right, problems = zip(*(Newcomer(seed, state).placed() for seed in range(40)), strict=True)
    assert mean(right) >= 0.85 and max(problems) <= 12


def test_someone_who_knows_it_all_masters_it_all():
    assert Learner().live(90).ever_mastered == set(SKILLS)


@pytest.mark.parametrize(("kind", "seed"), [(Guesser, 0), (Guesser, 1), (HintTaker, 0)])
def test_guesses_and_hints_master_nothing(kind, seed):
    assert not kind(seed).live(90).ever_mastered


def test_those_who_learn_and_forget_master_the_skills_and_hold_them():
    learners = [Forgetter(seed).live(90) for seed in range(5)]
    assert mean(len(learner.ever_mastered) for learner in learners) >= 0.98 * len(SKILLS)
    assert min(learner.held() for learner in learners) >= 0.85
    assert max(max(learner.reviews.values()) for learner in learners) <= 8


def test_a_month_away_ends_in_one_ordinary_sitting():
    learner = Forgetter().live(30)
    learner.day += 30
    assert learner.live(1).reviews[60] == 8
    learner.day -= 1
    assert learner.coach.review() == []
