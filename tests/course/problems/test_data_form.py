"""Problems as a teacher writes them."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from tui.cli.main import main
from tui.course.blocks import Block
from tui.course.problems.catalogue import make_problem
from tui.course.problems.formulas import Formulas
from tui.course.problems.functions import Redraw
from tui.course.problems.making import make_from

ROOT = Path(__file__).parents[3]
SUM = """about = "A sum."
ask = "What is {a} + {b}?"
[draw]
a = "whole(1, 50)"
b = "whole(1, 50)"
[[step]]
ask = "The sum?"
answer = "a + b"
look = "Add."
how = "{a} + {b}"
"""


@pytest.fixture
def course(tmp_path, capsys):
    main(["new", str(tmp_path)])
    capsys.readouterr()
    return tmp_path


@pytest.fixture
def check(course, capsys):
    def run(source, file="problems/sum.toml"):
        (course / file).write_text(source, encoding="utf-8")
        status = main(["check", str(course)])
        return status, capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("sum((y - mean(y)) ** 2) == rss(y)", 1),
        ("y[y > 1 and y != 6]", (2,)),
        ("[*y[1:], y[-1] % 4]", (6, 2, 2)),
        ("[v * 2 for v in upto(1, 3)]", (2, 4, 6)),
        ("sort(['a', 'b', 'c'], y)", ("a", "c", "b")),
        ("most(['a', 'b', 'c'], y)", "b"),
        ("join(text(y, '²'), ' + ')", "1² + 6² + 2²"),
        ("0.1 + 0.2 == 0.3", 1),
        ("'yes' if not 5 in y else 'no'", "yes"),
        ("percent(round(2 / 3, 2))", "67%"),
    ],
)
def test_formulas(formula, value):
    assert Formulas({"y": (1.0, 6.0, 2.0)}).evaluate(formula) == value


@pytest.mark.parametrize(
    "formula",
    [
        "open('x')",
        "y.real",
        "(lambda: 1)()",
        "9 ** 9 ** 9",
        "'a' * 1000",
        "upto(1, 1e9)",
        "[[[[a for a in upto(1, 200)] for b in upto(1, 200)] for c in upto(1, 200)]]",
        "join(upto(1, 200), join(upto(1, 200), 'xx'))",
        "y + [1, 2]",
        "whole(1, 6)",
        "s.text",
    ],
)
def test_a_formula_that_is_code_or_too_much_work_is_refused(formula):
    with pytest.raises(InputError):
        Formulas({"y": (1.0, 6.0, 2.0), "s": {"text": "{s.text}"}}).evaluate(formula)


_PIECES = ["y", "s", "'a'", "0", "-1.5", "1e299", "[]", "[y, y]"]
_FORMS = ["A + B", "A ** B", "A[B]", "A[B:]", "A < B", "A in B", "[*A, B]", "[A for v in B]"]
_FORMS += [f"{name}(A, B)" for name in ("sort", "least", "join", "table", "round", "max", "upto")]
_FORMS += [f"{name}(A)" for name in ("sum", "rss", "exp", "text", "percent", "pick", "shuffle")]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.recursive(
        st.sampled_from(_PIECES),
        lambda inner: st.builds(
            lambda form, a, b: form.replace("A", f"({a})").replace("B", f"({b})"),
            st.sampled_from(_FORMS),
            inner,
            inner,
        ),
        max_leaves=5,
    ),
    st.sampled_from(["among", "between", "answer", "slips.x", "each.v"]),
)
def test_any_formula_makes_a_problem_or_a_message(formula, key):
    source = SUM.replace("[draw]", "scenarios.d = [{t = 1}]\n[draw]\ny = '[1, 2]'\ns = 'd[0]'")
    value = json.dumps([formula, "{given}"] if key == "slips.x" else formula)
    source = source.replace('answer = "a + b"\n', "") if key == "answer" else source
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tui.course.problems.making.MOST_DRAWS", 2)
        try:
            problem = make_from(Block(Path("p.toml"), 0, f"{source}{key} = {value}\n"), 1)
        except InputError as error:
            assert str(error).startswith("p.toml:")
        else:
            assert problem.steps[0].mark("1").kind


def test_a_tie_is_drawn_again():
    with pytest.raises(Redraw):
        Formulas({}).evaluate("least(['a', 'b'], [0.1 + 0.2, 0.3])")


def test_a_slip_that_is_sometimes_right_is_never_met():
    source = SUM.replace("50", "3") + 'slips.multiplied = ["a * b", "Add them."]'
    asks = {make_from(Block(Path("p.toml"), 0, source), seed).ask for seed in range(100)}
    assert len(asks) == 8
    assert "What is 2 + 2?" not in asks


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (SUM.replace("[draw]", 'require = ["a > 50"]\n[draw]'), "3: None of 1,000 draws"),
        (SUM.replace("[draw]", 'require = ["a == 1 and b < 26"]\n[draw]'), "3: Hardly any draw"),
        (SUM.replace("whole(1, 50)", "whole(9, 2)"), "no whole number from 9 to 2"),
        (SUM + 'slips.swapped = ["b + a", "No."]', "11: None of 1,000 draws"),
        (SUM + 'slips.near = ["a + b + (a > 40)", "No."]', "11: In most draws the slip 'near'"),
        (SUM.replace('"a + b"', '"least([a, b], [a > 45, b > 45])"'), "there is a tie"),
        (SUM.replace("50", "3"), "One guess passes"),
        (SUM.replace('"a + b"', '"a % 2"\namong = "[0, 1]"'), "One guess passes 5"),
        (SUM.replace('"a + b"', '"a + c"'), "7: There is no variable 'c'"),
        (SUM.replace('"a + b"', "3"), "8: 'answer' must be text in quotes"),
        (SUM.replace("look", "hint"), "9: There is no key 'hint'"),
        (SUM.replace('look = "Add."', ""), "Every step needs 'look'"),
        (SUM + 'require = ["a > 1"]', "Move it to the top of the file"),
        (SUM + 'each.i = "upto(1, 6)"', "more than 5 steps"),
        (SUM + 'options.a = ["Yes", "No."]\noptions.b = ["No", "No."]', "which is no option"),
        (SUM.replace("What is", "Line.\\n\\n" * 10), "rows, and 18 fit"),
        (SUM.replace("Add.", "Add ⊕"), "9: U+2295 has no ASCII spelling"),
        ("ask = ", "not valid TOML"),
    ],
)
def test_check_names_the_fault_and_its_line(check, source, words):
    status, report = check(source)
    assert status == 1
    assert report.startswith("sum.toml:")
    assert words in report


def test_a_problem_that_takes_too_long_to_check_is_a_fault(check, monkeypatch):
    monkeypatch.setattr("tui.course.findings.SECONDS", -1)
    assert "sum.toml:1: This problem needs over -1 s of work." in check(SUM)[1]


def test_the_guide_s_examples_pass_the_check(check):
    guide = (ROOT / "docs" / "writing-problems.md").read_text("utf-8")
    examples = [block.split("```")[0] for block in guide.split("```toml\n")[1:]]
    whole = [example for example in examples if example.startswith("about")]
    assert len(whole) == 2
    assert [check(example)[0] for example in whole] == [0, 0]


def test_a_lesson_can_set_the_course_s_own_problem_by_hand(course, check, capsys):
    lesson = (course / "first.md").read_text("utf-8")
    lesson += '\n```toml question\nid = "own"\nkind = "hand"\nproblem = "NAME"\n```\n'
    assert (
        "needs a problem with a number" in check(lesson.replace("NAME", "which-way"), "first.md")[1]
    )
    assert check(lesson.replace("NAME", "leaf-rent"), "first.md")[0] == 0
    assert main(["--course", str(course), "read", "first"]) == 0
    assert "A leaf holds" in capsys.readouterr().out


def test_a_problem_s_name_cannot_lead_out_of_its_folder(course):
    with pytest.raises(InputError, match="There is no problem"):
        make_problem("../course", 0, course)
