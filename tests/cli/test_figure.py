from xml.etree import ElementTree

import pytest

from tui.cli.main import main

PAGE = """# Only

One page.

<!-- page grow -->
## Growing <b>

```toml figure
kind = "tree-growth"
data = "hitters"
```

One box.

<!-- beat step=2 -->
Three boxes.

<!-- page words -->
## Words

No figure here.
"""


@pytest.fixture
def figure(tmp_path, capsys):
    (tmp_path / "course.toml").write_text('id = "a"\ntitle = "A"\n[[part]]\nlessons = ["only"]')
    (tmp_path / "only.md").write_text(PAGE)

    def run(*flags, page="grow", status=0):
        assert main(["--course", str(tmp_path), "figure", f"only:{page}", *flags]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_a_beat_gives_the_figure_at_its_step_and_the_last_is_the_default(figure):
    assert figure("--beat", "1") == figure("--step", "0") != figure()
    assert figure("--beat", "2") == figure("--step", "2") == figure()


def test_the_file_is_an_svg_of_the_size_asked_whatever_the_terminal(figure, tmp_path, monkeypatch):
    printed = figure("--size", "60x20")
    monkeypatch.setenv("LC_ALL", "C")
    figure("--size", "60x20", "--out", str(file := tmp_path / "grow.svg"))
    assert file.read_text("utf-8") == printed
    root = ElementTree.parse(file).getroot()
    assert (root.get("width"), root.get("height")) == (str(62 * 9), str(21 * 18))
    assert root[0].text == "Growing <b>"
    assert figure("--size", "60x20", "--no-caption") != printed


@pytest.mark.parametrize(
    ("flags", "page", "cause"),
    [
        (["--step", "999"], "grow", "steps, counting from 0"),
        (["--beat", "3"], "grow", "has 2 beats"),
        (["--size", "9x9"], "grow", "from 40x12"),
        (["--out", "grow.png"], "grow", "grow.svg"),
        ([], "words", "has no figure"),
    ],
)
def test_a_mistake_is_named(figure, flags, page, cause):
    assert cause in figure(*flags, page=page, status=2)
