import re
import zlib
from dataclasses import replace
from functools import cache

import pytest

from tests.course.problems import solvers
from tests.course.problems.reading import described
from tui.course.course import load_course
from tui.course.problem import FIGURE_ROWS, LUCKIEST, MOST_STEPS
from tui.course.problems.algorithms import ALGORITHMS
from tui.course.problems.catalogue import make_problem, names, problem_file
from tui.course.problems.checking import ROWS, best_guess, rows_needed
from tui.course.problems.template import parse_template
from tui.course.skills import skills_of
from tui.draw.canvas import Pane
from tui.draw.glyphs import Glyphs
from tui.draw.palette import plain
from tui.figures.core.scene import draw_picture


def only_sorts(name):
    """Whether every answer is a scenario's `kind`, so that there is nothing to calculate."""
    block = problem_file(name)
    return bool(block) and all(
        step.options and re.fullmatch(r"\w+\.kind", step.answer)
        for step in parse_template(block).step
    )


JUDGEMENTS = set(filter(only_sorts, names()))
SEEDS = [*range(24), 2**127 + 1]


@cache
def some(name):
    return [make_problem(name, seed) for seed in SEEDS]


@pytest.mark.parametrize("name", sorted({*names()} - JUDGEMENTS))
def test_every_step_agrees_with_another_calculation_from_what_is_shown(name):
    solver = getattr(solvers, name.replace("-", "_"), None)
    assert solver, f"Add a function to solvers.py that works {name} by another route."
    for problem in some(name):
        expected = solver(problem)
        assert [step.answer for step in problem.steps] == pytest.approx(expected), problem.seed


@pytest.mark.parametrize("name", sorted(JUDGEMENTS))
def test_every_scenario_names_one_of_the_options(name):
    template = parse_template(problem_file(name))
    options = {key for step in template.step for key in step.options}
    kinds = {one["kind"] for deck in template.scenarios.values() for one in deck if "kind" in one}
    assert kinds <= options
    assert len(kinds) >= 3


@pytest.mark.parametrize("name", names())
def test_the_shown_answer_is_right_and_every_slip_and_option_gets_a_reply(name):
    for problem in some(name):
        assert len(problem.steps) <= MOST_STEPS
        assert rows_needed(problem) <= ROWS
        for step in problem.steps:
            assert step.mark(step.shown, ".").right
            assert len(set(filter(None, step.hints))) == 3
            assert step.shown.removesuffix(".") in step.worked
            for wrong in {*step.options, *(slip.value for slip in step.slips)} - {step.answer}:
                verdict = step.mark(str(wrong), ".")
                assert verdict.kind == "wrong"
                assert verdict.reply


@pytest.mark.parametrize("name", names())
def test_right_earlier_answers_change_nothing(name):
    for problem in some(name)[:5]:
        answers = [step.answer for step in problem.steps]
        assert [step.after(answers).answer for step in problem.steps] == answers


@pytest.mark.parametrize("name", names())
def test_the_commonest_answer_passes_at_most_one_time_in_nine(name):
    problems = some(name)[:24] + [make_problem(name, seed) for seed in range(24, 100)]
    if best_guess(problems) > LUCKIEST:  # So few may be over by luck.
        problems += [make_problem(name, seed) for seed in range(100, 1000)]
    assert best_guess(problems) <= LUCKIEST


def test_a_seed_always_gives_the_same_problem():
    assert all(make_problem(name, SEEDS[-1]) == some(name)[-1] for name in names())
    assert make_problem("noise", 5).ask.startswith("Suppose f(X) = 6 + 5X. A row has X = 8 and")


@pytest.mark.parametrize(
    ("name", "version", "digest"),
    [
        ("boost-a-round", 1, 3921897589),
        ("boxes-to-tree", 1, 124947417),
        ("choose-each-split", 1, 1928237956),
        ("drop-a-row", 1, 3175394058),
        ("mark-out-of-bag", 1, 1676237755),
        ("pick-the-neighbours", 1, 1536150033),
        ("prune-each-link", 1, 2253681698),
        ("tree-to-boxes", 1, 2951053699),
    ],
)
def test_a_generator_s_seeds_give_what_they_gave_until_its_version_rises(name, version, digest):
    """They rest on numpy and the engine, where a change of rounding can move a draw unseen."""
    problems = [*some(name), make_problem(name, 586)]  # Here a drop in RSS is on its limit.
    posed = [(described(p), [(step.ask, step.shown) for step in p.steps]) for p in problems]
    assert (problems[0].version, zlib.crc32(ascii(posed).encode())) == (version, digest)


def test_every_problem_belongs_to_a_skill():
    used = {name for skill in skills_of(load_course()).values() for name in skill.problems}
    assert used == set(names())


@pytest.mark.parametrize("glyphs", [Glyphs.UNICODE, Glyphs.ASCII])
@pytest.mark.parametrize("name", ["drop-a-row", "tree-to-boxes", "boxes-to-tree", "five-curves"])
def test_a_small_picture_still_names_everything_that_is_asked_about(name, glyphs):
    for problem in some(name):
        picture = "\n".join(plain(draw_picture(problem.figure, Pane(76, FIGURE_ROWS, glyphs))))
        assert "…" not in picture
        assert "..." not in picture or name != "drop-a-row"
        for step in problem.steps:
            assert all(one in picture for one in (step.options if step.picks else ()))
            assert step.options or step.shown in picture


@pytest.mark.parametrize("height", range(FIGURE_ROWS, 22))
def test_a_cv_curve_can_be_read_against_the_top_of_its_bar(height):
    for problem in some("cv-curve")[:8]:
        lines = plain(draw_picture(problem.figure, Pane(76, height)))[1:]
        top = next(row for row, line in enumerate(lines) if "┬" in line)
        marks = sorted(
            (x, y) for y, line in enumerate(lines) for x, c in enumerate(line) if c == "◆"
        )
        heights = [row for _, row in marks[:10]]
        within = [x for x, row in enumerate(heights, 1) if row > top]
        assert top not in heights
        assert [x for x, row in enumerate(heights, 1) if row == max(heights)] == [
            problem.steps[0].answer
        ]
        assert problem.answer == (max if "KNN" in problem.ask else min)(within)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_each_move_is_asked_and_leads_to_the_next_move_s_picture(name):
    for problem in some(name):
        assert problem.guess < 1 / 100
        assert problem.essential == tuple(range(len(problem.steps)))
        assert [s.then for s in problem.steps[:-1]] == [s.figure for s in problem.steps[1:]]


@pytest.mark.parametrize("name", ALGORITHMS)
def test_a_board_survives_any_size(name):
    for step in some(name)[0].steps:
        for size in ((30, 7), (38, 11), (45, 26), (200, 9)):
            assert len(plain(draw_picture(step.then, Pane(*size)))) == size[1]


def test_several_letters_may_be_typed_in_any_order_and_with_any_separator():
    step = replace(some("mark-out-of-bag")[0].steps[0], answer="A, D")
    assert all(step.mark(text).right for text in ("a d", "DA", "d, a", "A and D", "a;d;a"))
    assert step.mark("a").kind == "wrong"
    assert {step.mark(text).kind for text in ("", "a z", "3")} == {"unreadable"}
