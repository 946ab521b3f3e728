from tests.driving import make_session
from tui.course.problem import LUCKIEST, Problem, Step
from tui.learner import sitting


def drawn(name, count):
    session = make_session()
    for _ in range(count):
        work = sitting.practice(session.coach, session.coach.skills[name]).next(jump=True)
        work.reveal()
        yield work.problem
    session.progress.store.close()


def test_a_scenario_does_not_come_back_in_the_next_problem():
    asked = [{step.ask for step in problem.steps} for problem in drawn("predict-or-infer", 3)]
    assert len(set().union(*asked)) == 9


def test_a_small_whole_answer_can_be_guessed_and_so_is_not_set():
    guesses = [Problem("", (Step("", answer, "", "", ""),)).guess for answer in (0, 5, 6, 2.5)]
    assert guesses == [1 / 6, 1 / 6, 0, 0]
    assert all(problem.guess <= LUCKIEST for problem in drawn("noise-term", 20))


def test_placement_sets_no_algorithm_and_a_problem_s_own_seed_remakes_it():
    session = make_session()
    skill, placing = session.coach.skills["knn-vote"], sitting.placement(session.coach)
    for seed in range(6):
        problem = skill.problem(seed, placing.kinds(skill))
        assert problem.id == "knn-vote"
        assert skill.problem(problem.seed) == problem
    session.progress.store.close()
