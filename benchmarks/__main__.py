"""Run every benchmark, or those named, and print each ratio beside its target."""

import compileall
import importlib
import sys

from benchmarks.measure import Result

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


def row(result: Result) -> str:
    ratio = "" if result.ratio is None else amount(result.ratio, "×").replace(" ", "")
    target = ""
    if result.target is not None:
        goal = f"{result.target:g}×" if ratio else amount(result.target, result.unit)
        target = f"{'≤' if result.at_most else '≥'} {goal}{'' if result.met else ', **missed**'}"
    name = f"{result.name} ({result.note})" if result.note else result.name
    cells = name, amount(result.ours, result.unit), amount(result.peer, result.unit), ratio, target
    return f"| {' | '.join(cells)} |"


def main(names: list[str]) -> None:
    for package in ("engine", "tui"):  # As an installed copy is, and as the peers are.
        compileall.compile_dir(package, quiet=1)
    for name in names or SUITES:
        print(f"\n### {name}\n\n| Job | Ours | Peer | Ratio | Target |\n{'| --- ' * 5}|")
        module, _, part = name.partition(".")
        for result in getattr(importlib.import_module(f"benchmarks.{module}"), part or "run")():
            print(row(result), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
