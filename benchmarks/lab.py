"""The lab on 100,000 and 500 rows by 20 columns, through a real pseudo-terminal at 120x36."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.measure import Result, side_by_side
from benchmarks.terminal import started, timed
from engine.data.dataset import Dataset, Variable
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
    return Dataset(x, y, tuple(Variable(f"x{j}") for j in range(COLUMNS - 1)), Variable("y"))


def write(path: Path, data: Dataset) -> None:
    names = ",".join(variable.name for variable in (*data.features, data.target))
    np.savetxt(path, np.column_stack([data.x, data.y]), "%.6f", ",", header=names, comments="")


def until(terminal: Terminal, key: str, words: str) -> float:
    """Seconds from a key until these words are on screen."""
    start = end = time.perf_counter()
    terminal.press(key)
    while words not in terminal.text:
        assert terminal.read(300), terminal.text
        end = time.perf_counter()
    return end - start


def peak_megabytes(terminal: Terminal) -> float | None:
    status = Path(f"/proc/{terminal.process.pid}/status")
    if not status.exists():
        return None
    return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1000


def keys(name: str, terminal: Terminal, presses: list[str]) -> Result:
    terminal.drain(0.3)
    seconds = [timed(terminal, key)[0] for key in presses]
    note = f"slowest {1000 * max(seconds):.0f} ms"
    return Result(f"A key, {name}, median", median(seconds), target=0.1, at_most=True, note=note)


def while_loading(path: Path) -> Result:
    """Open and close the help, from the first frame until the table is there."""
    seconds = []
    for _ in range(3):
        home = {"STATTUTOR_HOME": str(path.parent), "LC_ALL": "C.UTF-8"}
        with Terminal([*TUTOR, "lab", str(path)], env=home) as terminal:
            until(terminal, "", "Reading")
            while "histogram" not in terminal.text:
                seconds.append(until(terminal, "?", "On this screen"))
                terminal.press("?")
                while "On this screen" in terminal.text:
                    terminal.read(5)
    name, note = "A key while the table loads, slowest", f"of {len(seconds)}"
    return Result(name, max(seconds), target=0.25, at_most=True, note=note)


def tour(path: Path, size: int) -> Iterator[Result]:
    with started([*TUTOR, "lab", str(path), "--target", "y"], "(yes") as (
        terminal,
        opened,
    ):
        yield Result(f"From the command to the tree, {size:,} rows", opened)
        if peak := peak_megabytes(terminal):
            yield Result("Peak memory by then", peak, target=1000, at_most=True, unit="MB")
        yield keys("growing the whole tree", terminal, ["end", *["left"] * 15])
        for name, (key, words) in PAGES.items():
            yield Result(f"Turn to {name}, {size:,} rows", until(terminal, key, words))
            if name == "pruning":
                yield keys("pruning the whole tree", terminal, ["home", *["right"] * 15])
            elif name == "the walker":
                yield keys("walking the whole tree", terminal, [*"j=", "end", *["up"] * 13])
        if peak := peak_megabytes(terminal):
            yield Result("Peak memory, every page seen", peak, target=1000, at_most=True, unit="MB")


def stopped(name: str, terminal: Terminal) -> Iterator[Result]:
    """Work that is showing its progress must let the help open, and stop at Esc."""
    until(terminal, "", "Esc stop")
    terminal.drain(0.05)
    helped = until(terminal, "?", "On this screen")
    until(terminal, "?", "Esc stop")
    yield Result(f"A key during {name}", helped, target=0.25, at_most=True)
    yield Result(
        f"Esc during {name}", until(terminal, "\x1b", "Stopped"), target=0.25, at_most=True
    )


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
    small = rows(ROWS)
    with TemporaryDirectory() as folder:
        write(path := Path(folder, "table.csv"), small)
        yield while_loading(path)
        yield from tour(path, ROWS)
        for model in ("linear", "forest", "knn", "boost", "bart"):
            yield from other_model(path, model)
        write(path, rows(SMALL))
        yield from tour(path, SMALL)
    large, usual = side_by_side(partial(grow, rows(10 * ROWS)), partial(grow, small), budget=20)
    yield Result.cost("A tree on 1,000,000 rows, against 100,000", large, usual, 15)
