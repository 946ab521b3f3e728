import io

from tests.classroom.assignments.classes import DUE, QUIZ
from tui.draw.glyphs import Glyphs
from tui.learner.session import Session
from tui.plain.console import Console
from tui.plain.menu import Menu


def talk(desk, monkeypatch, capsys, *lines):
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    session = Session(desk.coach.course, desk.coach.progress, served=True, name="ada", desk=desk)
    Menu(session, Console(Glyphs.UNICODE, pictures=False)).run()
    return " ".join(capsys.readouterr().out.split())


def test_a_timed_quiz_waits_for_a_yes_and_is_explained_once_closed(taught, monkeypatch, capsys):
    taught.assign(QUIZ + "minutes = 30")
    desk = taught.connect()
    assert "Take" not in talk(desk, monkeypatch, capsys, "open q1", "no")
    assert not desk.paper("q1").mark.started
    step = desk.open("q1").next().step
    slip = f"{step.slips[0].value:g}"
    said = talk(desk, monkeypatch, capsys, "open q1", slip, step.shown)
    assert "Mark: 1.75 of 10." in said and "Time left: 30 minutes" in said
    taught.now = DUE + 1
    said = talk(desk, monkeypatch, capsys, "review q1", "practice double")
    assert (
        f"You gave {slip}: wrong. That is their difference. You gave {step.shown}: right." in said
    )
    assert "Double a sum: 35%." in said
    assert "Type an answer" in said
