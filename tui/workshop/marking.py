"""Checking a learner's function against the engine on fresh inputs, and saying what is wrong."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tui.draw.numbers import short
from tui.workshop import running, scoring_tasks, tree_tasks
from tui.workshop.exercises import Exercise, imported_by, source_of
from tui.workshop.running import Outcome, run_calls
from tui.workshop.task import Rng, Task

TASKS = scoring_tasks.TASKS | tree_tasks.TASKS
_LONGEST_SHOWN = 420
_WHATEVER_THE_INPUT = ("Timeout", "SlowImport", "TooMuch", "NotImplementedError", "SyntaxError")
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


def mark(folder: Path, exercise: Exercise, rng: Rng) -> Verdict:
    """If an exercise that this one imports is wrong, the verdict starts with that."""
    verdict = _alone(folder, exercise, rng)
    if verdict.passed or verdict.lines[0].endswith(_ADVICE["NotImplementedError"]):
        return verdict
    for earlier in imported_by(folder, exercise):
        if not _alone(folder, earlier, rng).passed:
            first = (
                f"{earlier.file} does not pass yet, and this file uses it. Put that right first."
            )
            return replace(verdict, lines=[first, *verdict.lines])
    return verdict


def _alone(folder: Path, exercise: Exercise, rng: Rng) -> Verdict:
    """Try lists and arrays, the likelier first. Passing with either is passing."""
    task = TASKS[exercise.function]
    calls = task.calls(rng)
    likelier = b"numpy" in source_of(folder, exercise)
    tries = []
    for arrays in (likelier, not likelier):
        outcomes = run_calls(folder, exercise, calls, arrays=arrays)
        wrong = [
            i
            for i, outcome in enumerate(outcomes)
            if outcome.error or task.fault(outcome.value, calls[i]) is not None
        ]
        if not wrong:
            passed = f"It agrees with the engine on {len(calls)} inputs."
            return Verdict(True, [passed, *_stray_print(outcomes)], arrays)
        tries.append((wrong[0], not outcomes[wrong[0]].error, arrays == likelier, arrays, outcomes))
        if outcomes[-1].error in _WHATEVER_THE_INPUT:
            break
    first, ran, _, arrays, outcomes = max(tries, key=lambda one: one[:3])
    lines = _explain(folder, exercise, task, calls, outcomes, first)
    return Verdict(False, lines, arrays, ran)


def _explain(
    folder: Path, exercise: Exercise, task: Task, calls: list[Any], outcomes: list[Outcome], i: int
) -> list[str]:
    outcome, call = outcomes[i], f"  {exercise.function}({shown(calls[i])[1:-1]})"
    printed = [f"It printed ({outcome.printed_at}):"] if outcome.printed.strip() else []
    printed += [f"  {line}" for line in outcome.printed.strip().splitlines()[:4]]
    if outcome.error:
        lines = [
            f"{outcome.where or exercise.file}: {_trouble(outcome)}",
            *_quoted(folder, outcome.where),
        ]
        if outcome.inside:
            lines += [f"It came up in {outcome.inside}, which that line calls:"]
            lines += _quoted(folder, outcome.inside)
        before_any_call = outcome.error.endswith(("SyntaxError", "IndentationError", "TabError"))
        if before_any_call or outcome.error in ("NotImplementedError", "SlowImport"):
            return lines
        return [*lines, "The smallest input that does this:", call, *printed]
    expected = task.expected(*calls[i])
    if outcome.value is None and expected is not None:
        why = "It returned nothing. " + ("Use return, not print." if printed else "Add a return.")
    else:
        why = _slip(task, calls, outcomes) or task.fault(outcome.value, calls[i]) or ""
    return [
        *filter(None, [why]),
        "The smallest input that fails:",
        call,
        f"  {'one right answer' if task.judge else 'expected'}: {shown(expected)}",
        f"  yours: {shown(outcome.value)}",
        *printed,
    ]


def _slip(task: Task, calls: list[Any], outcomes: list[Outcome]) -> str:
    """The slip that accounts for every wrong answer, if there is one."""
    answers = [(o.value, call) for o, call in zip(outcomes, calls, strict=False) if not o.error]
    wrong = [(got, call) for got, call in answers if task.fault(got, call) is not None]
    for message, slipped in task.slips.items():
        if all(task.slip_fits(got, slipped(*call)) for got, call in wrong):
            return message
    return ""


def _trouble(outcome: Outcome) -> str:
    if outcome.error == "Timeout":
        return f"It was still running after {running.SECONDS:g} seconds. Does every loop end?"
    if outcome.error == "SlowImport":
        return f"This import was still loading after {running.IMPORT_SECONDS:g} seconds."
    if outcome.error == "TooMuch":
        return outcome.message[0].upper() + outcome.message[1:]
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


def shown(value: Any) -> str:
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
