"""A teacher's course: starting one, checking it, and opening one from a stranger."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.driving import make_session, tutor
from tui.cli.main import main

HAND = '```toml question\nid = "by-hand"\nkind = "hand"\nproblem = "leaf-rent"\n```\n\n'


@pytest.fixture
def folder(tmp_path, capsys):
    assert main(["new", str(tmp_path / "course")]) == 0
    capsys.readouterr()
    return tmp_path / "course"


@pytest.fixture
def lesson_only(folder):
    """Checking a problem of the course's own takes as long as the rest of it."""
    (folder / "problems" / "leaf-rent.toml").unlink()
    edit(folder, '["leaf-rent"]', '["mse"]', "skills.toml")


def edit(folder, old, new, name="first.md"):
    """Change a file, and return the line that the change starts on."""
    text = (folder / name).read_text("utf-8")
    assert old in text
    (folder / name).write_text(text.replace(old, new, 1), "utf-8")
    return text[: text.index(old)].count("\n") + 1


def test_a_new_course_passes_includes_our_lesson_and_is_never_overwritten(folder, capsys):
    assert main(["check", str(folder)]) == 0
    capsys.readouterr()
    assert main(["--course", str(folder), "list", "--json"]) == 0
    assert [lesson["id"] for lesson in json.loads(capsys.readouterr().out)] == [
        "first",
        "splitting",
    ]
    edit(folder, "Recap", "Mine")
    assert main(["new", str(folder)]) != 0
    assert "Mine" in (folder / "first.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('kind = "tree-growth"', 'kind = "tree-grwth"', "Did you mean 'tree-growth'"),
        ('target = "rent"', 'target = "rnt"', "'rent'"),
        ('target = "rent"', 'targt = "rent"', "Did you mean 'target'"),
        ('target = "rent"', "target = rent", "not valid TOML"),
        ('target = "rent"', 'n = 1000000000\ntarget = "rent"', "from 10 to 1000"),
        ('"flats.csv"', '"../secret.csv"', "outside the course's folder"),
        ('"flats.csv"', '"/etc/no.such"', "outside the course's folder"),
        ('"flats.csv"', '"flat.csv"', "Did you mean 'flats.csv'"),
        ("(#rule", "(#rul", "Did you mean 'rule'"),
        ("(#rule)", "(#rule \"step=open('x')\")", "cannot be read"),
        ("(splitting.md)", "(spliting.md)", "Did you mean 'splitting'"),
        ("(splitting.md)", "(splitting.md#gro)", "Did you mean 'grow'"),
        ("page recap", "page grow", "Another page"),
        ('id = "leaf"', 'id = "three-leaves"', "Another question"),
        ('kind = "find"', 'kind = "fnd"', "Did you mean 'find'"),
        ('hint = "Each', 'hnt = "Each', "Did you mean 'hint'"),
        ("```toml terms", "```toml term", "Did you mean 'toml terms'"),
        ("Open `first", "    " + "x + " * 12 + "y\n\nOpen `first", "49 columns wide"),
        ("```toml question", "```toml", "Learners would see this"),
        ("(#rule", " (#rule", "Take out the space"),
        ("## Recap", "## Recap [1](#rss)", "A title cannot"),
        ("Each mark", "## More\n\nEach mark", "above this title"),
        ("(#rule)", '(#rule "step=200")', "no step 200"),
        ("beat step=1", "beat step=200", "no step 200"),
        ("beat step=1", "beat stpe=1", "no setting 'stpe'"),
        ("beat step=1,", "beat step=1", "settings 'step=1 point=\"cut\"' cannot be read"),
        ("<!-- beat step", "<!-- beet step", "alone on its line"),
        ("<!-- beat step", "<!— beat step", "alone on its line"),
        ("<!-- page recap", " <!-- page recap", "alone on its line"),
        ('ask = "Step to', 'ask = "Step "to"', "'single quotes'"),
        ('"flats.csv"', '"data\\sets.csv"', "'single quotes'"),
        ("right = true", "right = True", "small letters"),
        ('"training MSE" =', "training MSE =", "a name that has spaces"),
        ("leaves == 3", "leafs == 3", "no fact 'leafs'"),
        ("<!-- beat step", "<!-- beats step", "alone on its line"),
        ('point="cut"', 'point="truth"', "lights nothing here. Use cut, panel-1, panel-2,"),
        ('point="cut"', "point=3", "a name in quotes"),
        ("<!-- beat point", "<!-- beat -->\n<!-- beat point", "has no words"),
        ("A tree splits", "<!-- beat step=1 -->\nA tree splits", "need a figure"),
        ('"R3" -->', '"R3" -->\n' + "Many words. " * 30, "rows at 80x24"),
        ('question = "Two', 'questoin = "Two', "Did you mean 'question'"),
        ('question = "Two', 'optional = "Two', "true or false"),
        ("Each mark", "![A plot](plot.png) Each mark", "cannot show an image"),
        ("Each mark", '<img src="plot.png"> Each mark', "cannot show an image"),
        ("Each mark", "$x_1$ Each mark", "LaTeX"),
        ("Each mark", "\\(x\\) Each mark", "LaTeX"),
        ("Each mark", "```math\nx\n```\n\nEach mark", "'math' block"),
        ("Each mark", "<table><tr><td>1</td></tr></table>\n\nEach mark", "HTML is not shown"),
        ('target = "rent"', 'step = 99\ntarget = "rent"', "no step 99"),
        ("Each mark", "Each ⊗ mark", "no ASCII spelling"),
        ("Each mark", "Each \x1b[31m mark", "control code"),
    ],
)
@pytest.mark.usefixtures("lesson_only")
def test_a_fault_is_reported_at_its_line_with_a_suggestion(folder, capsys, old, new, words):
    line = edit(folder, old, new)
    assert main(["check", str(folder)]) == 1
    (report,) = [row for row in capsys.readouterr().out.split("\n") if words in row]
    assert report.startswith(f"first.md:{line}: ")


def test_an_unknown_key_under_a_part_is_reported(folder, capsys):
    line = edit(folder, 'title = "Week', 'titel = "Week', "course.toml")
    assert main(["check", str(folder)]) == 1
    assert f"course.toml:{line}: There is no key 'titel' here" in capsys.readouterr().out


def test_a_lesson_that_is_not_listed_gets_advice_and_other_markdown_none(folder, capsys):
    (folder / "second.md").write_text("# Second\n<!-- page one -->\n## One\nWords.")
    (folder / "README.md").write_text("# About this course")
    assert main(["check", str(folder)]) == 0
    advice, totals = capsys.readouterr().out.splitlines()
    assert advice == 'second.md:1: advice: No learner sees this. List "second" in course.toml.'
    assert totals.endswith("no faults, 1 piece of advice.")
    assert main(["check", str(folder), "--lesson", "second"]) == 2
    assert advice in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("problems/leaf-rent.toml", 'answer = "actual - predicted"', "answer = 3"),
        ("skills.toml", 'title = "Again"', "title = 3"),
    ],
)
def test_a_wrong_value_is_found_in_its_own_table_and_not_the_first(folder, capsys, name, old, new):
    edit(folder, '["leaf-rent"]', '["leaf-rent"]\n[again]\ntitle = "Again"', "skills.toml")
    line = edit(folder, old, new, name)
    assert main(["check", str(folder)]) == 1
    assert f".toml:{line}: '{new.split()[0]}' must be text in quotes." in capsys.readouterr().out


def test_code_keeps_its_spaces_and_prices_are_not_latex(folder, capsys):
    code = "```python\nif x[0](y):\n    cost  = '$a$' + " + "x" * 30 + "\n```"
    edit(folder, "A tree splits", f"{code}\n\nFrom $5 to $10. A tree splits")
    assert main(["check", str(folder)]) == 0
    assert main(["--course", str(folder), "read", "first:recap"]) == 0
    assert "│ if x[0](y):\n│     cost  = '$a$' + xxx" in capsys.readouterr().out


def test_a_broken_question_sets_off_no_other_fault(folder, capsys):
    edit(folder, 'then = "step=2"', "then = step=2")
    assert main(["check", str(folder)]) == 1
    assert ": 1 fault." in capsys.readouterr().out


def test_a_problem_s_fault_is_told_once_and_at_its_step(folder, capsys):
    edit(folder, "A tree splits", HAND + "A tree splits")
    edit(folder, "{actual} − {predicted}", "{actual} − {predicted", "problems/leaf-rent.toml")
    line = edit(folder, 'ask = "How far', 'ask = "How far', "problems/leaf-rent.toml")
    assert main(["check", str(folder)]) == 1
    fault, _ = capsys.readouterr().out.splitlines()
    assert fault.startswith(f"leaf-rent.toml:{line}: A {{ has no partner.")


def test_names_to_point_at_need_no_space_after_their_comma(folder):
    edit(folder, 'point="R3"', 'point="R1,R3"')
    assert main(["check", str(folder)]) == 0


@pytest.mark.parametrize("words", ["« Cafe\u0301 » ¿5\xa0₹?", "किराया।", "房租。"])
def test_a_lesson_may_be_in_any_language(folder, capsys, words):
    edit(folder, "## Recap", f"##\xa0{words}")
    assert main(["check", str(folder)]) == 0
    assert main(["--ascii", "--course", str(folder), "read", "first:recap"]) == 0
    assert capsys.readouterr().out.isascii()


def test_all_faults_are_reported_at_once(folder, capsys):
    edit(folder, "(#rule", "(#rul")
    edit(folder, "right = true", "")
    edit(folder, 'then = "step=2"', "")
    edit(folder, '"first",', '"first", "second",', "course.toml")
    assert main(["check", str(folder)]) == 1
    assert "4 faults" in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_fix_refreshes_a_number_and_changes_no_other_byte_of_a_windows_file(folder, encoding):
    path = folder / "first.md"
    text = path.read_text("utf-8").replace("\n", "\r\n")
    path.write_bytes(text.replace("[49,829]", "[12]").encode(encoding))
    assert main(["check", str(folder)]) == 1
    assert main(["check", str(folder), "--fix"]) == 0
    assert path.read_bytes() == text.encode(encoding)


def test_a_link_to_a_file_outside_is_not_followed(folder, tmp_path, capsys):
    (tmp_path / "secret.md").write_text("# Secret\n<!-- page a -->\n## Hidden\n")
    (folder / "first.md").unlink()
    (folder / "first.md").symlink_to(tmp_path / "secret.md")
    assert main(["--course", str(folder), "read", "first"]) != 0
    assert main(["check", str(folder)]) == 1
    out, err = capsys.readouterr()
    assert "outside the course's folder" in out
    assert "Hidden" not in out + err


def test_read_sends_no_control_code(folder, capsys):
    edit(folder, "Each mark", "Each \x1b]0;x\x07 &#27; \x9b mark")
    edit(folder, "What rent", "What \\u001b[2J rent")
    edit(folder, "# What sets", "# What \x1b[2J sets")
    assert main(["--course", str(folder), "read", "first"]) == 0
    assert capsys.readouterr().out.replace("\n", "").isprintable()


JUNK = [
    "",
    "1",
    '"x"',
    "[]",
    "{}",
    "[1]",
    "true",
    "-1",
    "1e400",
    "nan",
    '"step=9e99"',
    '"1/0"',
    '"("',
]


@pytest.mark.usefixtures("lesson_only")
@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["first.md", "course.toml"]), st.integers(0, 99), st.sampled_from(JUNK))
def test_no_slip_in_a_file_gives_a_traceback(folder, name, where, junk):
    path = folder / name
    whole = path.read_text("utf-8")
    lines = whole.split("\n")
    key, equals, _ = lines[where % len(lines)].partition(" = ")
    lines[where % len(lines)] = key + equals + junk if equals else junk
    path.write_text("\n".join(lines), "utf-8")
    try:
        assert main(["check", str(folder)]) in (0, 1)
        assert main(["--course", str(folder), "read", "first", "--answers"]) in (0, 2)
    finally:
        path.write_text(whole, "utf-8")


async def test_saving_a_lesson_reloads_the_open_page_and_a_fault_is_shown(folder):
    async with tutor("first:grow", session=make_session(folder)) as learner:
        edit(folder, "Each mark is a flat", "Brand new words [/] and E[x]")
        while "Brand new words [/] and E[x]" not in learner.words:
            await learner.pilot.pause(0.1)
        edit(folder, '"tree-growth"', '"tree-grwth"')
        while "Did you mean" not in learner.words:
            await learner.pilot.pause(0.1)
        assert "first.md:13:" in learner.words
