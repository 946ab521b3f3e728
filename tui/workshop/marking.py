"""Checking a learner's function against the engine on fresh inputs, and saying what is wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from tui.draw.numbers import short
from tui.workshop import running, scoring_tasks, tree_tasks
from tui.workshop.exercises import Exercise, imported_by, is_untouched, source_of
from tui.workshop.running import Outcome, run_calls
from tui.workshop.task import Rng, Task, is_number

TASKS = scoring_tasks.TASKS | tree_tasks.TASKS
MOST_PRINTED = 100_000
_LONGEST_SHOWN = 420
_BAD_SYNTAX = ("SyntaxError", "IndentationError", "TabError")
_NO_INPUT_TO_SHOW = (*_BAD_SYNTAX, "NotImplementedError", "SlowImport")
_WHATEVER_THE_INPUT = (*_NO_INPUT_TO_SHOW, "Timeout", "TooMuch")
_ADVICE = {
    "NotImplementedError": "Nothing is written here yet. Replace the line that raises.",
    "RecursionError": "A function calls itself without end. Does it have a case that stops?",
    "MemoryError": "It used too much memory. Is something growing in a loop?",
    "SystemExit": "It stopped the program. Return the answer instead.",
    "Crash": "It stopped without an answer.",
}


@dataclass(frozen=True)
class Verdict:
    passed: bool
    lines: list[str]
    """What to tell the learner, a paragraph each. Code is indented by two spaces."""
    arrays: bool = False
    """Whether the function did best when given arrays."""
    ran: bool = True
    """Whether it returned answers at all."""
    started: bool = True


def verdict_on(folder: Path, exercise: Exercise) -> Verdict:
    if is_untouched(folder, exercise):
        return Verdict(False, [], ran=False, started=False)
    return mark(folder, exercise, np.random.default_rng())


def mark(folder: Path, exercise: Exercise, rng: Rng) -> Verdict:
    """If an exercise that this one imports is wrong, the verdict starts with that."""
    verdict = _alone(folder, exercise, rng)
    if verdict.passed or verdict.lines[0].endswith(_ADVICE["NotImplementedError"]):
        return verdict
    for earlier in imported_by(folder, exercise):
        if not _alone(folder, earlier, rng).passed:
            said = f"{earlier.file} does not pass yet, and this file uses it. Put that right first."
            return replace(verdict, lines=[said, *verdict.lines])
    return verdict


def _alone(folder: Path, exercise: Exercise, rng: Rng) -> Verdict:
    """Try lists and arrays, the likelier first. Passing with either is passing."""
    task = TASKS[exercise.function]
    calls = task.calls(rng)
    likelier = b"numpy" in source_of(folder, exercise)
    tries = []
    for arrays in (likelier, not likelier):
        outcomes = run_calls(folder, exercise, calls, arrays, MOST_PRINTED)
        first = next(_wrong(task, calls, outcomes), None)
        if first is None:
            passed = f"It agrees with the engine on {len(calls)} inputs."
            return Verdict(True, [passed, *_stray_print(outcomes)], arrays)
        tries.append((first, not outcomes[first].error, arrays, outcomes))
        if outcomes[-1].error in _WHATEVER_THE_INPUT:
            break
    # Speak of the try that got further; then of one that gave an answer; then of the likelier.
    first, ran, arrays, outcomes = max(tries, key=lambda one: one[:2])
    if ran:
        return Verdict(False, _wrong_answer(exercise, calls, outcomes, first), arrays)
    return Verdict(False, _accident(folder, exercise, calls[first], outcomes[first]), ran=False)


def _wrong(task: Task, calls: list[Any], outcomes: list[Outcome]) -> Iterator[int]:
    for i, outcome in enumerate(outcomes):
        if outcome.error or task.fault(outcome.value, calls[i]) is not None:
            yield i


def _accident(folder: Path, exercise: Exercise, call: list[Any], outcome: Outcome) -> list[str]:
    lines = [f"{outcome.where or exercise.file}: {_trouble(outcome)}"]
    lines += _quoted(folder, outcome.where)
    if outcome.inside:
        lines += [f"It came up in {outcome.inside}, which that line calls:"]
        lines += _quoted(folder, outcome.inside)
    if outcome.error in _NO_INPUT_TO_SHOW:
        return lines
    return [*lines, "The smallest input that does this:", _typed(exercise, call), *_prints(outcome)]


def _wrong_answer(
    exercise: Exercise, calls: list[Any], outcomes: list[Outcome], first: int
) -> list[str]:
    task, call, got = TASKS[exercise.function], calls[first], outcomes[first].value
    expected, prints = task.expected(*call), _prints(outcomes[first])
    if got is None and expected is not None:
        why = "It returned nothing. " + ("Use return, not print." if prints else "Add a return.")
    else:
        why = _slip(task, calls, outcomes) or task.fault(got, call) or _shape_fault(got, expected)
    return [
        *filter(None, [why]),
        "The smallest input that fails:",
        _typed(exercise, call),
        f"  {'one right answer' if task.judge else 'expected'}: {_shown(expected)}",
        f"  yours: {_shown(got)}",
        *prints,
    ]


def _slip(task: Task, calls: list[Any], outcomes: list[Outcome]) -> str:
    """The slip that accounts for every wrong answer, if there is one."""
    for message, slipped in task.slips.items():
        wrong = (i for i in _wrong(task, calls, outcomes) if not outcomes[i].error)
        if all(task.slip_fits(outcomes[i].value, slipped(*calls[i])) for i in wrong):
            return message
    return ""


def _shape_fault(got: Any, expected: Any) -> str:
    """On the smallest input, [0] for 0 is easy to overlook."""

    def shape(value: Any) -> str:
        if isinstance(value, list):
            return f"a list of {len(value)}"
        return "one number" if is_number(value) else "something else"

    if shape(got) == shape(expected):
        return ""
    return f"The answer should be {shape(expected)}, and yours is {shape(got)}."


def _trouble(outcome: Outcome) -> str:
    if outcome.error == "Timeout":
        return f"It was still running after {running.SECONDS:g} seconds. Does every loop end?"
    if outcome.error == "SlowImport":
        return f"This import was still loading after {running.IMPORT_SECONDS:g} seconds."
    if outcome.error == "TooMuch":
        return outcome.message
    said = _ADVICE.get(outcome.error, f"{outcome.error}: {outcome.message}")
    if outcome.error == "TypeError" and "'list'" in outcome.message:
        said += ". To do arithmetic on a list, make it an array first: np.asarray(x)."
    return said


def _quoted(folder: Path, where: str) -> list[str]:
    """The learner's own line."""
    name, _, number = where.partition(":")
    try:
        line = (folder / name).read_text("utf-8", errors="replace").splitlines()[int(number) - 1]
    except (OSError, ValueError, IndexError):
        return []
    return [f"  {line.strip()[:120]}"]


def _stray_print(outcomes: list[Outcome]) -> list[str]:
    places = [outcome.printed_at for outcome in outcomes if outcome.printed]
    return [f"{places[0]}: There is a print here, which you can now remove."] if places else []


def _prints(outcome: Outcome) -> list[str]:
    lines = [f"  {line}" for line in outcome.printed.strip().splitlines()[:4]]
    return [f"It printed ({outcome.printed_at}):", *lines] if lines else []


def _typed(exercise: Exercise, call: list[Any]) -> str:
    return f"  {exercise.function}({_shown(call)[1:-1]})"


def _shown(value: Any) -> str:
    """A value as the learner would type it."""

    def text(value: Any, depth: int) -> str:
        if depth > 12:
            return "..."
        if isinstance(value, dict):
            if "min_split" in value:
                return "fit"
            return "{" + ", ".join(f'"{k}": {text(v, depth + 1)}' for k, v in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(text(item, depth + 1) for item in value) + "]"
        return short(value, 9).replace(",", "") if isinstance(value, float) else repr(value)

    whole = text(value, 0)
    return whole if len(whole) <= _LONGEST_SHOWN else whole[:_LONGEST_SHOWN] + " ...]"
