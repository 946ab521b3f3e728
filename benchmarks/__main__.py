"""Run every suite, or those named (`trees`, `trees.forests`), and print each row by its target."""

import compileall
import importlib
import sys

from benchmarks.measure import Result
from engine import loading

SUITES = (
    "terminal",
    "trees",
    "accuracy",
    "bart",
    "smoothers",
    "reading",
    "lab",
    "commands",
    "classroom",
    "touring",
    "learner",
)


def amount(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    if unit == "s" and value < 1:
        value, unit = 1000 * value, "ms"
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def target_of(result: Result) -> str:
    value = result.ours if result.ratio is None else result.ratio
    if result.at_most is not None:
        sign, goal, met = "≤", result.at_most, value <= result.at_most
    elif result.at_least is not None:
        sign, goal, met = "≥", result.at_least, value >= result.at_least
    else:
        return ""
    shown = amount(goal, result.unit) if result.ratio is None else f"{goal:g}×"
    return f"{sign} {shown}{'' if met else ', **missed**'}"


def row(result: Result) -> str:
    ratio, target = amount(result.ratio, "×").replace(" ", ""), target_of(result)
    name = f"{result.name} ({result.note})" if result.note else result.name
    cells = name, amount(result.ours, result.unit), amount(result.peer, result.unit), ratio, target
    return f"| {' | '.join(cells)} |"


def main(names: list[str]) -> None:
    for package in ("engine", "tui"):  # As an installed copy is, and as the peers are.
        compileall.compile_dir(package, quiet=1)
    loading.load()  # Compiling is not what is timed.
    for name in names or SUITES:
        print(f"\n### {name}\n\n| Job | Ours | Peer | Ratio | Target |\n{'| --- ' * 5}|")
        module, _, part = name.partition(".")
        for result in getattr(importlib.import_module(f"benchmarks.{module}"), part or "run")():
            print(row(result), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
