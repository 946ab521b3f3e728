"""Seeded random keys, clicks and resizes, in the lab and the project."""

import random
from functools import partial

import pytest

from tests.driving import make_session, tutor
from tests.lab.tables import bench_of, page, shops, write
from tests.project.doing import begin, up_to
from tests.random_use import SEEDS, SIZES, use_at_random
from tui.lab.sources import Source
from tui.project.keeping import keep
from tui.project.steps import STEPS
from tui.screens.lab.columns import ColumnsScreen
from tui.screens.lab.figures import LabScreen
from tui.screens.lab.picker import PickerScreen
from tui.screens.project.checklist import ProjectScreen

# With no /, nothing can be saved outside the test's folder.
KEYS = [
    *"nnpukloyivjfwzxrthmcas=.0123456?", *["enter"] * 9, "space", "tab", "escape", "escape",
    "ctrl+s", "pagedown", "left", "right", "right", "up", "down", "down", "down", "home", "end",
]  # fmt: skip


def any_page(table, session, rng, title=""):
    target = rng.choice(["profit", "profit > 0", "@town", "opened"])
    model, holdout = rng.choice(["tree", "linear", "knn"]), rng.choice([None, 0.2])
    bench = bench_of(table, target, served=session.served, model=model, holdout=holdout, folds=3)
    return LabScreen(bench, page(title) if title else rng.choice(bench.pages))


def many_classes(table, session, rng):
    """More than there are colours."""
    labels = {"x": range(30), "g": "abc" * 10, "y": [f"class {i % 7}" for i in range(30)]}
    bench = bench_of(write(table.with_name("labels.csv"), labels), "y", served=session.served)
    return LabScreen(bench, rng.choice(bench.pages))


def project(table, session, rng):
    keep(session, up_to(rng.choice(STEPS), begin(table)).choices)
    return ProjectScreen()


OPENINGS = {
    "picker": lambda table, *_: PickerScreen(table.parent),
    "columns": lambda table, *_: ColumnsScreen(Source(table.name, table, "profit")),
    "page": any_page,
    "walk": partial(any_page, title="Walk the tree"),
    "many classes": many_classes,
    "project": project,
}


@pytest.mark.parametrize("name", OPENINGS)
@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_crashes_or_hangs_it_and_escape_leads_home(
    name, seed, tmp_path, monkeypatch, drawing_ahead
):
    monkeypatch.chdir(tmp_path)
    rng, table = random.Random(f"{name} {seed}"), shops(tmp_path, 40)
    before = table.read_bytes()
    session = make_session(served=name != "picker" and seed % 4 == 3, tables=(table,))
    opening = partial(OPENINGS[name], table, session, rng)
    async with tutor(session=session, size=rng.choice(SIZES[:3]), opening=opening) as learner:
        await use_at_random(learner, rng, KEYS, rounds=8)
    assert table.read_bytes() == before
