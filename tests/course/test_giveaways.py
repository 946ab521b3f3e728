"""What `check` says of a page that tells too much, or does not fit."""

import pytest

from tui.cli.main import main

FIGURE = '```toml figure\nkind = "tree-growth"\ndata = "hitters"\n```\n'


def asked(right, *wrong, keys=""):
    options = "".join(f'[[options]]\ntext = "{text}"\nreply = "No."\n' for text in wrong)
    right = f'[[options]]\ntext = "{right}"\nright = true\n'
    return f'\n```toml question\nid = "q"\nask = "Which?"\n{keys}\n{right}{options}```\n'


def typed(keys):
    return f'\n```toml question\nid = "q"\nask = "Which?"\n{keys}\n```\n'


@pytest.fixture
def check(tmp_path, capsys):
    def run(text):
        (tmp_path / "course.toml").write_text('id = "x"\n[[part]]\nlessons = ["a"]')
        (tmp_path / "a.md").write_text(f"# A\n<!-- page p -->\n## P\n{FIGURE}{text}", "utf-8")
        return main(["check", str(tmp_path)]), capsys.readouterr().out.split("\n")[:-2]

    return run


PREDICT = asked("Up", "Down", keys='kind = "predict"')
LATER = "\n<!-- beat step=1 -->\nIt is [115.1](#rss)."


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (asked("207.2", "311.4"), "in the caption"),
        (asked("Hits", "Runs"), None),
        (asked("Yes goes left", "Yes goes right"), "in the picture"),
        ("It *uses the mean*." + asked("Uses the mean", "Uses the mode"), "in the text before"),
        ("Uses the mean or uses the mode?" + asked("Uses the mean", "Uses the mode"), None),
        (asked("207.2", "311.4", keys="fair = true"), None),
        (asked("Up", "It falls", "It stays"), "by its first word"),
        (asked("By 37", "Up a lot", "Never"), "whether it has a number"),
        (asked("Up, since it fits", "Down a lot", "Never at all"), "gives a reason"),
        (asked("It rises a little and then falls a long way", "It falls"), "much the longest"),
        (typed('kind = "number"\nanswer = "rss"'), "207.2, can be copied"),
        (typed('kind = "number"\nanswer = "rss / 2"'), None),
        (typed('kind = "find"\ngoal = "leaves == 1"'), "already shows"),
        ('It will be [115.1](#rss "step=1").' + LATER, "tells 115.1 before"),
        ("It will be 115.1." + LATER, "tells 115.1, which a later beat"),
        ("Now." + LATER + ' It was [207.2](#rss "step=0").', None),
        ("Press `→`." + PREDICT, "names the key →"),
        ("<!-- beat -->\nPress `→`." + PREDICT, None),
        ("Before." + PREDICT + "After.", "shown before this prediction"),
        ("Many words. " * 60, "takes 10 rows"),
    ],
)
def test_advice_is_given_where_it_is_due_and_fails_nothing(check, text, words):
    status, reports = check(text)
    assert status == 0
    assert [words in report and "advice: " in report for report in reports] == [True] * bool(words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (asked(*"ABCDEF"), "question takes 7 rows"),
        (asked("A", "B", keys=f'explain = "{"Many words. " * 36}"'), "reply with 'explain'"),
        (asked("A", "B", keys='kind = "predict"\nhint = "Press `j`."'), "names the key j"),
        (asked("A", "B", keys="then = 'point=\"cv\"'"), "lights nothing"),
    ],
)
def test_a_page_in_beats_must_work_at_80x24(check, text, words):
    status, (report,) = check("<!-- beat -->\nLook." + text)
    assert status == 1
    assert words in report


def test_explain_quotes_the_figure_after_then_and_the_rest_before(check):
    keys = 'hint = "[207.2](#rss)"\nthen = "step=1"\nexplain = """\nSo\n[115.1](#rss)"""'
    assert check("<!-- beat -->\nLook." + asked("A", "B", keys=keys)) == (0, [])
