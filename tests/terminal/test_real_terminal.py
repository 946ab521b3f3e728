"""The tutor as a process, on a real pseudo-terminal."""

import os
import random
import re
import shutil
import signal
import subprocess
import termios

import pytest

from tests.app.test_questions import LESSON
from tests.driving import make_session, scene_of
from tests.terminal.terminal import TUTOR, Terminal

CURVES = [*TUTOR, "learn", "flexibility:curves"]
"""It needs no numba, and so starts in half the time."""
LEAVE_SCREEN, SHOW_CURSOR = b"\x1b[?1049l", b"\x1b[?25h"


def caption(page, step):
    scene = scene_of(page)
    scene = scene.at(step % scene.figure.steps)
    return scene.figure.caption(scene.view)[:40]


def test_a_held_arrow_ends_on_the_right_frame_and_then_nothing_is_sent():
    with Terminal([*TUTOR, "learn", "knn:boundary"]) as terminal:
        terminal.wait_for(caption("knn:boundary", scene_of("knn:boundary").view.step))
        terminal.press(*["right"] * 200, "left", "left", "z")
        expected = caption("knn:boundary", -3)
        terminal.wait_for("z text")  # The last key has been dealt with.
        terminal.wait_until(lambda: expected in terminal.text and not terminal.read(1.2))


@pytest.mark.parametrize(
    ("size", "env", "height"),
    [((120, 36), {}, 36), ((0, 0), {}, 24), ((80, 24), {"COLUMNS": "200", "LINES": "60"}, 24)],
    ids=["plain", "no size", "stale variables"],
)
def test_the_first_frame_fits_the_window(size, env, height):
    with Terminal(TUTOR, size, env) as terminal:
        while b"quit" not in terminal.received:
            assert terminal.read(60)
        terminal.press("q")
        assert terminal.wait_for_exit() == 0
    assert max(int(row) for row in re.findall(rb"\x1b\[(\d+);\d+H", terminal.received)) == height


def test_showing_the_working_does_not_send_the_figure_again():
    with Terminal([*TUTOR, "learn", "learning:pattern"]) as terminal:
        terminal.wait_for("dots so far")
        terminal.press("w")
        terminal.wait_for("The working")
        before = len(terminal.received)
        terminal.press("w")
        terminal.wait_for("How much should you water")
        assert b"water (litres)" not in terminal.received[before:]


def test_a_window_that_returns_to_its_size_is_sent_again():
    with Terminal(TUTOR) as terminal:
        terminal.wait_for("Start the course")
        terminal.screen.reset()  # What shrinking may do to it, too briefly for the tutor to see.
        terminal.process.send_signal(signal.SIGWINCH)
        terminal.wait_for("Start the course")


@pytest.mark.parametrize("stop", ["q", "\x03", signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_the_terminal_is_restored_however_it_stops(stop):
    with Terminal(TUTOR) as terminal:
        terminal.wait_for("Start the course")
        terminal.press(stop) if isinstance(stop, str) else terminal.process.send_signal(stop)
        assert terminal.wait_for_exit() == 0
        assert LEAVE_SCREEN in terminal.received
        assert SHOW_CURSOR in terminal.received
        assert termios.tcgetattr(terminal.child_fd) == terminal.modes


def test_a_hang_up_ends_it_even_when_the_signal_is_ignored_and_the_place_is_kept():
    with Terminal(["sh", "-c", 'trap "" HUP; exec "$@"', "sh", *CURVES]) as terminal:
        terminal.wait_for("new sample")
        terminal.hang_up()
        terminal.process.wait(30)
    session = make_session()
    assert str(session.progress.last_place(session.course)) == "flexibility:curves"


def test_a_signal_quits_only_after_the_keys_that_were_typed():
    with Terminal(CURVES) as terminal:
        terminal.wait_for("new sample")
        terminal.process.send_signal(signal.SIGSTOP)  # So that they both arrive together.
        terminal.press("*")
        terminal.process.send_signal(signal.SIGTERM)
        terminal.process.send_signal(signal.SIGCONT)
        assert terminal.wait_for_exit() == 0
    session = make_session()
    assert list(map(str, session.progress.bookmarks(session.course))) == ["flexibility:curves"]


def test_stray_bytes_and_absurd_windows_do_no_harm():
    junk = bytes(random.Random(0).choices([*range(128, 256), *b"\x1b[;<0123456789M~Ru"], k=3000))
    with Terminal(TUTOR) as terminal:
        terminal.wait_for("Start the course")
        for size in [(1, 1), (39, 5), (1000, 400), (120, 36)]:
            terminal.resize(*size)
            terminal.drain(0.2)
        terminal.write(junk + b"\x1b[<0;99999999;0M\x1b[99999999999u\x1b[200~never closed")
        # Until the paste has been given up on, a key is a part of it. One Ctrl+Q too many is
        # harmless, where a Ctrl+C would interrupt Python as it ends.
        while terminal.process.poll() is None:
            terminal.drain(1.2)
            terminal.press("\x11")
            terminal.drain(0.3)
        assert terminal.wait_for_exit() == 0
        assert b"Traceback" not in terminal.received


@pytest.mark.parametrize(
    ("flags", "env", "page"),
    [
        (["--ascii"], {}, "pruning:weakest-link"),
        ([], {"LC_ALL": "C"}, "flexibility:curves"),
        ([], {"LC_ALL": None, "LC_CTYPE": None, "LANG": "C"}, "flexibility:curves"),
    ],
)
def test_only_seven_bit_bytes_are_sent_when_asked_or_when_the_locale_needs_it(flags, env, page):
    with Terminal([*TUTOR, *flags, "learn", page], env=env) as terminal:
        terminal.wait_for("? help")  # The footer waits for the figure.
        terminal.press("right", "w", "?")
        terminal.wait_for("On this screen")
        assert terminal.received.isascii()


@pytest.mark.parametrize(
    ("env", "forbidden"),
    [
        ({"COLORTERM": None}, rb"[34]8;2;"),
        ({"COLORTERM": None, "TERM": "xterm"}, rb"[34]8;[25];"),
        ({"NO_COLOR": "1"}, rb"[\[;](3[0-8]|4[0-8]|9[0-7])(;\d+)*m"),
    ],
)
def test_no_colour_is_sent_that_the_terminal_lacks(env, forbidden):
    with Terminal(TUTOR, env=env) as terminal:
        terminal.wait_for("Start the course")  # Its pictures have regions, curves and trees.
        terminal.press("1")
        terminal.wait_for("new sample")
        assert not re.search(forbidden, terminal.received)


def test_the_whole_page_is_painted_even_if_the_terminal_never_answers():
    with Terminal(TUTOR, (80, 24)) as terminal:
        while "quit" not in terminal.text or terminal.screen.buffer[5][0].bg == "default":
            assert terminal.read(60, answer=False), terminal.text


def test_keys_that_come_in_one_burst_each_reach_the_screen_that_the_last_opened():
    with Terminal(TUTOR, (80, 24)) as terminal:
        terminal.wait_for("Start the course")
        # A lesson, its glossary, a search with b and q in it, the term's page, and its help.
        terminal.press("3", "g", *"bq", "\x7f\x7f", *"stump", "enter", "?")
        terminal.wait_for("On this screen")
        terminal.press("b")
        terminal.wait_for("Boosting ›")
        terminal.press("b", "right")
        terminal.wait_for("Split 1")


def test_a_byte_that_is_not_utf_8_costs_no_key_beside_it():
    with Terminal(TUTOR) as terminal:
        terminal.wait_for("Start the course")
        terminal.write(b"gst\xffu\xc3mp")
        terminal.wait_until(lambda: terminal.text.splitlines()[2].strip() == "stump")


def test_quitting_does_not_wait_for_a_job_that_cannot_be_stopped():
    stuck = (
        "import threading, tui.course.story as story; "
        "story.opening_scene = lambda _: threading.Event().wait(); "
    )
    with Terminal([*TUTOR[:2], stuck + TUTOR[2], "learn", "splitting:grow"]) as terminal:
        terminal.wait_for("Esc stop")
        terminal.press("q")
        assert terminal.wait_for_exit() == 0


def test_a_served_tutor_marks_a_waiting_answer_before_it_ends(tmp_path):
    (tmp_path / "course.toml").write_text('id = "quiz"\n[[part]]\nlessons = ["quiz"]')
    (tmp_path / "quiz.md").write_text(LESSON)
    code = f"""
from tests.driving import *
from tui.app import run_tutor
from tui.widgets.story_figure import StoryFigure
StoryFigure.consult = lambda *_: None  # The verdict is too slow to come.
session = make_session({str(tmp_path)!r}, served=True)
run_tutor(session, partial(LessonScreen, session.course.find("quiz:find"), 1))
"""
    with Terminal([TUTOR[0], "-c", code]) as terminal:
        terminal.wait_for("No splits yet")
        terminal.press("right", "right", "enter", "\x11")
        assert terminal.wait_for_exit() == 0
    assert [answer.right for answer in make_session(tmp_path).progress.answers()] == [True]


def test_it_runs_on_the_driver_of_textual_serve():
    driver = {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(TUTOR, env={**os.environ, **driver}, **pipes) as process:
        try:
            seen = b""
            while b"Start the course" not in seen:
                chunk = process.stdout.read1()
                assert chunk, seen
                seen += chunk
        finally:
            process.kill()


def test_without_a_terminal_it_points_to_read():
    done = subprocess.run(TUTOR, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode != 0
    assert "stattutor read" in done.stderr
    with Terminal(TUTOR, env={"TERM": "dumb"}) as terminal:
        assert terminal.wait_for_exit() != 0
        assert b"stattutor read" in terminal.received


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_it_runs_inside_tmux(tmp_path_factory):
    tmux = ["tmux", "-u", "-f", "/dev/null", "-S", str(tmp_path_factory.mktemp("t") / "s")]
    with Terminal([*tmux, "new-session", *CURVES], env={"TMUX": None}) as terminal:
        try:
            terminal.wait_for("new sample")
            terminal.press("end")
            terminal.wait_for(caption("flexibility:curves", -1))
        finally:
            subprocess.run([*tmux, "kill-server"], check=False)


def test_the_home_screen_and_a_pages_text_do_not_wait_for_numpy():
    modules = "tui.app, tui.cli.learn, tui.screens.home.screen, tui.screens.lesson"
    code = f"import sys, {modules}; print('numpy' in sys.modules)"
    assert subprocess.check_output([TUTOR[0], "-c", code], text=True).strip() == "False"
