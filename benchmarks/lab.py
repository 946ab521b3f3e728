"""The lab on 100,000 and 500 rows by 20 columns, through a real pseudo-terminal at 120x36."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.measure import Result, megabytes, side_by_side
from benchmarks.tables import numeric, write
from benchmarks.terminal import started, timed
from engine.data.dataset import Dataset
from engine.trees.growth import grow
from tests.terminal.terminal import TUTOR, Terminal

ROWS, COLUMNS = 100_000, 20
SMALL = 500
# Each page after the tree, the keys that reach it, and words that only its finished figure has.
PAGES = {
    "pruning": ("n", "strengths"),
    "cross-validation": ("n", "subtree with"),
    "the walker": ("n", "all rows"),
    "KNN": ("n", "1/k"),
    "flexibility": ("n", "df)"),
    "a forest": ("n", "out-of-bag"),
    "boosting": ("n", "0.1: training"),
    "the summary": ("1", "Q3"),
    "two columns": ("n", "the correlation"),
    "pairs": ("n", "Each panel"),
    "row by row": ("n", "in that order"),
    "the model": ("33", "On the held-out rows"),
    "a sweep": ("n", "± 1 standard error"),
    "residuals": ("n", "Residuals"),
    "the cautions": ("nn", "caution"),
    "importance": ("5", "Shuffling"),
    "partial dependence": ("n", "On average"),
    "the comparison, every method": ("3", "Every method has finished"),
}


# The same for each other model. BART is far slower, so it is only started and stopped.
MODEL_PAGES = {
    "the model": ("", ": RMSE"),
    "its next picture": ("right", "What it predicts"),
    "residuals": ("4", "Residuals"),
    "the cautions": ("nn", "caution"),
    "importance": ("5", "Shuffling"),
    "partial dependence": ("n", "On average"),
}


def rows(n: int) -> Dataset:
    rng = np.random.default_rng(0)
    x = rng.normal(size=(n, COLUMNS - 1))
    y = np.sin(2 * x[:, 3]) + x[:, 5] * x[:, 7] + 0.3 * rng.normal(size=n)
    return numeric(x, y)


def until(terminal: Terminal, key: str, words: str) -> float:
    """Seconds from a key until these words are on screen."""
    start = end = time.perf_counter()
    terminal.press(key)
    while words not in terminal.text:
        assert terminal.read(300), terminal.text
        end = time.perf_counter()
    return end - start


def peak_memory(when: str, terminal: Terminal) -> Iterator[Result]:
    if peak := megabytes(terminal.process.pid, "VmHWM"):
        yield Result(f"Peak memory, {when}", peak, at_most=1000, unit="MB")


def keys(name: str, terminal: Terminal, presses: list[str]) -> Result:
    terminal.drain(0.3)
    seconds = [timed(terminal, key)[0] for key in presses]
    note = f"slowest {1000 * max(seconds):.0f} ms"
    return Result(f"A key, {name}, median", median(seconds), at_most=0.1, note=note)


def while_loading(path: Path) -> Result:
    """Open and close the help, from the first frame until the table is there."""
    seconds = []
    for _ in range(3):
        with started([*TUTOR, "lab", str(path)], "Reading") as (terminal, _):
            while "histogram" not in terminal.text:
                seconds.append(until(terminal, "?", "On this screen"))
                terminal.press("?")
                while "On this screen" in terminal.text:
                    terminal.read(5)
    name, note = "A key while the table loads, slowest", f"of {len(seconds)}"
    return Result(name, max(seconds), at_most=0.25, note=note)


def tour(path: Path, size: int) -> Iterator[Result]:
    with started([*TUTOR, "lab", str(path), "--target", "y"], "(yes") as (terminal, opened):
        yield Result(f"From the command to the tree, {size:,} rows", opened)
        yield from peak_memory("by then", terminal)
        yield keys("growing the whole tree", terminal, ["end", *["left"] * 15])
        for name, (key, words) in PAGES.items():
            yield Result(f"Turn to {name}, {size:,} rows", until(terminal, key, words))
            if name == "pruning":
                yield keys("pruning the whole tree", terminal, ["home", *["right"] * 15])
            elif name == "the walker":
                yield keys("walking the whole tree", terminal, [*"j=", "end", *["up"] * 13])
        yield from peak_memory("every page seen", terminal)


def stopped(name: str, terminal: Terminal) -> Iterator[Result]:
    """Work that is showing its progress must let the help open, and stop at Esc."""
    until(terminal, "", "Esc stop")
    terminal.drain(0.05)
    helped = until(terminal, "?", "On this screen")
    until(terminal, "?", "Esc stop")
    yield Result(f"A key during {name}", helped, at_most=0.25)
    yield Result(f"Esc during {name}", until(terminal, "\x1b", "Stopped"), at_most=0.25)


def other_model(path: Path, model: str) -> Iterator[Result]:
    command = [*TUTOR, "lab", str(path), "--target", "y", "--model", model]
    with started(command, "Judge") as (terminal, _):
        if model != "linear":
            yield from stopped(f"the fit of {model}", terminal)
            terminal.press("n")
            yield from stopped(f"a sweep of {model}", terminal)
            terminal.press("p")
        for name, (key, words) in MODEL_PAGES.items() if model != "bart" else ():
            yield Result(f"Turn to {name}, for {model}", until(terminal, key, words))


def run() -> Iterator[Result]:
    table = rows(ROWS)
    with TemporaryDirectory() as folder:
        write(table, path := Path(folder, "table.csv"), "%.6f")
        yield while_loading(path)
        yield from tour(path, ROWS)
        for model in ("linear", "forest", "knn", "boost", "bart"):
            yield from other_model(path, model)
        write(rows(SMALL), path, "%.6f")
        yield from tour(path, SMALL)
    large, usual = side_by_side(partial(grow, rows(10 * ROWS)), partial(grow, table), budget=20)
    yield Result.cost("A tree on 1,000,000 rows, against 100,000", large, usual, 15)
