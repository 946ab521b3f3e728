import os
import shutil
import sys
from pathlib import Path

import pytest

from tui.cli.main import main

if sys.platform != "linux":
    collect_ignore = ["test_openssh.py", "test_logins.py", "test_isolation.py", "test_serve.py"]
    collect_ignore += ["test_format1.py", "test_keeping.py", "assignments"]

_MEDDLING = """
import os, pathlib, sys
def audit():
    from tests.classroom.auditing import trespass
    home = pathlib.Path(__file__).parent
    def hear(*event):
        if found := trespass(*event, [home / "class"], [home / "marks.csv", COURSE, __file__]):
            os.write(2, f"Trespass: {found}\\n".encode())
    sys.addaudithook(hear)
def spoil():
    home = sys.modules["tui.screens.home.screen"].HomeScreen
    home.action_glossary = lambda screen: 1 / (screen.session.name != "unlucky")
if "tui.classroom.template" in sys.orig_argv:
    os.register_at_fork(after_in_child=spoil)
    os.register_at_fork(after_in_child=audit)
"""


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
    """One server for the tests that only need learners of their own.

    Its class was left by 0.1.0, and its tutor has a fault when the learner `unlucky` presses g.
    Whatever the tests have done, no tutor may have touched anything else on this machine.
    """
    import asyncssh

    from tests.classroom.serving import Server

    home = tmp_path_factory.mktemp("served")
    (folder := home / "class").mkdir(mode=0o700)
    shutil.copy(Path(__file__).parent / "format1/roster.sqlite3", folder)
    (old_key := asyncssh.generate_private_key("ssh-ed25519")).write_private_key(folder / "host_key")
    (folder / "host_key").chmod(0o600)
    (home / "sitecustomize.py").write_text(f"COURSE = {course!r}{_MEDDLING}")
    # A teacher's own settings must not reach a learner.
    teachers = {"NO_COLOR": "1", "LC_ALL": "C", "TEXTUAL_LOG": str(home / "textual.log")}
    teachers["PYTHONPATH"] = os.pathsep.join([str(home), *sys.path])
    (table := home / "marks.csv").write_text("x,y\n" + "".join(f"{i},{i % 7}\n" for i in range(40)))
    with Server(home, "--table", str(table), course=course, env=teachers) as running:
        running.old_fingerprint = old_key.get_fingerprint()
        yield running
    assert "Trespass" not in running.log
