"""Accidents, in a process of their own."""

import sys

import pytest

from tests.workshop.solutions import BY_FUNCTION, verdict_of
from tui.workshop import running


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return (1 +", "ex01_mse.py:2: SyntaxError"),
        ("while True: pass", "ex01_mse.py:2: It was still running"),
        ("return sum(iter(int, 1))", "ex01_mse.py:2: It was still running"),
        ("while True: print('x' * 999)", "ex01_mse.py:2: It printed over"),
        ("print(4.5)", "Use return, not print"),
        ("return mse(y, p)", "ex01_mse.py:2: A function calls itself"),
        ("return input()", "ex01_mse.py:2: It asked for input"),
        ("raise SystemExit", "ex01_mse.py:2: It stopped the program"),
        ("return y[99]", "ex01_mse.py:2: IndexError"),
        ("return list(range(10**6))", "It returned over"),
        pytest.param(
            "return bytearray(4 << 30)",
            "ex01_mse.py:2: It used too much memory",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has the limit"),
        ),
    ],
)
def test_an_accident_gets_a_message_with_the_learners_line(solved, monkeypatch, body, words):
    if "still running" in words:
        monkeypatch.setattr(running, "SECONDS", 0.6)
    assert words in verdict_of(solved, "mse", f"def mse(y, p):\n    {body}\n").lines[0]


@pytest.mark.parametrize(
    ("body", "start"),
    [
        ("while True: rss(list(range(9999)))", "ex06_best_cut.py:3: It was still running"),
        ("return rss(y) + best_cut(x, y)", "ex06_best_cut.py:3: A function calls itself"),
        ("return rss([])", "ex06_best_cut.py:3: ZeroDivisionError"),
        ("return eval('1 +')", "ex06_best_cut.py:3: SyntaxError"),
    ],
)
def test_a_helper_that_works_is_not_blamed(solved, monkeypatch, body, start):
    if "still running" in start:
        monkeypatch.setattr(running, "SECONDS", 1.0)
    source = f"from ex05_rss import rss\ndef best_cut(x, y):\n    {body}\n"
    assert verdict_of(solved, "best_cut", source).lines[0].startswith(start)


def test_a_slow_import_has_time_of_its_own(solved, monkeypatch):
    (library := solved / "site").mkdir()
    (library / "heavy.py").write_text("import time\ntime.sleep(1.5)")
    source = f"import sys; sys.path.append({str(library)!r})\nimport heavy\n"
    source += BY_FUNCTION["mse"].solution
    monkeypatch.setattr(running, "SECONDS", 1.0)
    assert verdict_of(solved, "mse", source).passed
    monkeypatch.setattr(running, "IMPORT_SECONDS", 0.7)
    assert verdict_of(solved, "mse", source).lines[0].startswith("ex01_mse.py:2: This import")
