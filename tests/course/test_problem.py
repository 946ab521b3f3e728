from dataclasses import replace

import pytest

from tests.course.problems.reading import rows
from tui.course.problem import Problem, Slip, Step
from tui.course.problems.catalogue import make_problem

NUMBER = Step("?", 1250.0, "look", "how", "worked", slips=(Slip("half", 625.0, "Double it."),))
CHOICE = replace(NUMBER, answer="It rises", options=("It falls", "It rises", "A"), slips=())


@pytest.mark.parametrize(
    ("step", "text", "decimal", "kind"),
    [
        (NUMBER, "1250", None, "right"),
        (NUMBER, "1,250", None, "ambiguous"),
        (NUMBER, "1,250", ".", "right"),
        (NUMBER, "1,250", ",", "wrong"),
        (NUMBER, "1.250", ",", "right"),
        (NUMBER, "lots", None, "unreadable"),
        (replace(NUMBER, answer=124.0), "120", None, "wrong"),
        (replace(NUMBER, answer=2 / 3), "67%", None, "right"),
        (replace(NUMBER, between=(4, 6)), "6", None, "right"),
        (replace(NUMBER, between=(4, 6)), "4", None, "wrong"),
        (CHOICE, " B) ", None, "right"),
        (CHOICE, "it rises.", None, "right"),
        (CHOICE, "c", None, "wrong"),
        (CHOICE, "d", None, "unreadable"),
        (replace(CHOICE, answer="C", options=("B", "C", "D")), "c", None, "right"),
        (replace(CHOICE, answer="B", options=("B", "C", "D")), "a", None, "unreadable"),
    ],
)
def test_marking(step, text, decimal, kind):
    assert step.mark(text, decimal).kind == kind


def test_a_key_means_its_own_option_even_if_another_is_spelt_the_same():
    assert CHOICE.mark("a").value == "It falls"


def test_a_slip_gets_its_name_and_reply():
    verdict = NUMBER.mark("625")
    assert (verdict.slip, verdict.reply, verdict.value) == ("half", "Double it.", 625)


def test_only_essential_steps_stand_in_a_guesser_s_way():
    assert Problem("", (NUMBER, CHOICE)).guess == 1 / 3
    assert Problem("", (replace(CHOICE, essential=True), CHOICE)).guess == 1 / 9
    assert Problem("", (replace(NUMBER, essential=True), CHOICE)).guess == 0


def test_a_step_follows_from_an_earlier_wrong_number():
    problem = make_problem("gini", 2**100)
    left, right = (rows(problem)[side].sum() for side in ("left", "right"))
    theirs = (left * 0.9 + right * problem.steps[1].answer) / (left + right)
    assert problem.steps[2].after([0.9, None]).mark(str(theirs), ".").right
    assert not problem.steps[2].mark(str(theirs), ".").right


def test_a_step_follows_from_an_earlier_wrong_choice():
    problem = make_problem("next-split", 1)
    leaves, now, left, right = rows(problem).values()
    for i, leaf in enumerate(leaves):
        assert problem.steps[2].after([None, leaf]).answer == now.sum() - (now - left - right)[i]


def test_where_nothing_follows_the_step_stays_as_it_was():
    step = make_problem("convert-alpha", 1).steps[1]
    assert step.after([0.0]) is step
