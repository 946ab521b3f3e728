import sys
from pathlib import Path

import pytest

from tui.cli.main import main

if sys.platform != "linux":
    collect_ignore = ["test_openssh.py", "test_logins.py", "test_isolation.py", "test_serve.py"]
    collect_ignore += ["test_format1.py", "test_keeping.py", "assignments"]


@pytest.fixture
def command(capsys):
    """Runs `stattutor class ...`, and returns what it printed."""

    def run(*arguments, status=0):
        assert main(["class", *map(str, arguments)]) == status
        return capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def course():
    return str(Path(__file__).with_name("course"))


@pytest.fixture(scope="session")
def server(tmp_path_factory, course):
    """One server for the tests that only need learners of their own."""
    from tests.classroom.serving import Server

    home = tmp_path_factory.mktemp("served")
    # A teacher's own settings must not reach a learner.
    teachers = {"NO_COLOR": "1", "LC_ALL": "C", "TEXTUAL_LOG": str(home / "textual.log")}
    (table := home / "marks.csv").write_text("x,y\n" + "".join(f"{i},{i % 7}\n" for i in range(40)))
    with Server(home, "--table", str(table), course=course, env=teachers) as running:
        yield running
