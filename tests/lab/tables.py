"""Tables to study, and ways into the lab, in tests."""

import csv
import json
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import numpy as np

from tests.driving import tutor
from tui.lab.bench import Bench
from tui.lab.models import Models
from tui.lab.pages import PAGES
from tui.lab.sources import Source
from tui.lab.study import Study
from tui.screens.lab.columns import ColumnsScreen
from tui.tables.options import ReadOptions

CASES = Path(__file__).parents[1] / "cases"
TARGETS = {
    case["file"]: case["target"]
    for case in json.loads((CASES / "cases.json").read_text(encoding="utf-8"))
}
TOWNS = ("=1+2", "[b]Leeds[/b]", "<img src=x>", "東京", "a|b *c*")


def write(path, columns):
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([list(columns), *zip(*columns.values(), strict=True)])
    return path


def shops(folder, n=60):
    """Awkward names and levels. Line 2 lacks a size, and line 3 a profit."""
    rng = np.random.default_rng(0)
    size, town, day = rng.integers(10, 99, n), rng.integers(5, size=n), rng.integers(900, size=n)
    profit = (20 * (size > 50) + 9 * (town == 3) - 12 + rng.normal(size=n)).round(2)
    columns = {
        "id": range(101, 101 + n),
        "size [m]": ["NA", *size[1:]],
        "@town": [TOWNS[code] for code in town],
        "opened": np.datetime64("2020-01-01") + day.astype("timedelta64[D]"),
        "profit": [profit[0], "", *profit[2:]],
    }
    return write(folder / "shops.csv", columns)


def bench_of(path, target, features=(), log=(), served=False, model="tree", **asks):
    source = Source(path.name, path, target, features, log, asks=asks)
    study = Study.read(source, ReadOptions()).asked(source)
    return Bench(Models.of(study, served=served, model=model), source)


def page(title):
    return next(page for page in PAGES if page.title == title)


@asynccontextmanager
async def lab(path, target="", size=(80, 24), model="tree", **asks):
    source = Source(path.name, path, target, asks=asks, model=model)
    opening = partial(ColumnsScreen, source, onward=bool(target))
    async with tutor(size=size, opening=opening) as learner:
        yield learner


async def press(learner, *keys):
    """One key at a time, each waiting for the last."""
    for key in keys:
        await learner.press(key)


async def choose(learner, words):
    """Move down a menu to the item with these words, and press Enter."""
    await learner.press("home")
    for _ in range(40):
        if any("▸" in row and words in row for row in learner.text.split("\n")):
            return await learner.press("enter")
        await learner.press("down")
    raise AssertionError(f"There is no '{words}' in:\n{learner.text}")
