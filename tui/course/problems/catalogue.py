"""Finding a problem by name: in the course's `problems` folder, in ours, or as a generator."""

import importlib
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from engine.errors import InputError, suggest
from tui.course.blocks import Block
from tui.course.files import OURS, read_text
from tui.course.lesson import ID
from tui.course.problem import Problem
from tui.course.problems.algorithms import ALGORITHMS
from tui.course.problems.generators import GENERATORS
from tui.course.problems.making import make_from
from tui.course.problems.template import parse_template

FOLDER = "problems"


def names(folder: Path = OURS) -> list[str]:
    files = (file.stem for root in {folder, OURS} for file in (root / FOLDER).glob("*.toml"))
    return sorted({*files, *GENERATORS, *ALGORITHMS})


def describe(name: str, folder: Path = OURS) -> str:
    """What the problem asks for, in a line."""
    if block := problem_file(name, folder):
        return parse_template(block).about
    return str(_generator(name).__doc__).partition("\n")[0]


def make_problem(name: str, seed: int, folder: Path = OURS) -> Problem:
    """The same name and seed always give the same problem. A seed may be of any size."""
    if block := problem_file(name, folder):
        return replace(make_from(block, seed), id=name, seed=seed)
    import numpy as np

    problem: Problem = _generator(name).make(np.random.default_rng(abs(seed)))
    return replace(problem, id=name, seed=seed)


def problem_file(name: str, folder: Path = OURS) -> Block | None:
    """The file that describes the problem, or None if a generator makes it."""
    file = f"{FOLDER}/{name}.toml"
    if not ID.fullmatch(name) or len(name) >= 100:
        raise InputError(f"There is no problem '{name}': use small letters, digits and hyphens.")
    for root in (folder, OURS):
        if (root / file).exists():
            return Block(root / file, 0, read_text(root, file))  # A teacher may be editing it.
    if name not in GENERATORS + ALGORITHMS:
        hint = suggest(name, names(folder))
        raise InputError(f"There is no problem '{name}', as there is no {file}. {hint}")
    return None


def _generator(name: str) -> ModuleType:
    package = "algorithms" if name in ALGORITHMS else "generators"
    return importlib.import_module(f"{__package__}.{package}.{name.replace('-', '_')}")
