"""From a problem's file and a seed to a problem: draw, test the conditions, work the steps."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from engine.errors import InputError, suggest
from tui.course.blocks import Block, located
from tui.course.problem import MOST_STEPS, Answer, Problem, Slip, Step, written
from tui.course.problems.formulas import Formulas
from tui.course.problems.functions import Redraw, as_text, flat
from tui.course.problems.template import FigureTemplate, StepTemplate, parse_template
from tui.course.question import MOST_OPTIONS
from tui.course.typed import Typed, two_figures

if TYPE_CHECKING:
    from tui.figures.core.scene import Scene

MOST_DRAWS = 1000
Setbacks = Counter[tuple[str, str]]
"""How often a draw was thrown away, by the reason and the text that it arose in."""


def make_from(block: Block, seed: int, setbacks: Setbacks | None = None) -> Problem:
    """The first draw that meets the conditions, with no tie and no slip that would be right."""
    template, rng = parse_template(block), Random(seed)
    formulas = Formulas({})
    setbacks = Counter() if setbacks is None else setbacks
    for _ in range(MOST_DRAWS):
        try:
            formulas.names, formulas.rng = dict(template.scenarios), rng
            for name, formula in template.draw.items():
                with _at(block, f"{name} ="):
                    formulas.names[name] = formulas.evaluate(formula)
            formulas.rng = None
            for condition in template.require:
                with _at(block, condition):
                    if not formulas.holds(formulas.evaluate(condition)):
                        raise Redraw(f"'{condition}' does not hold")
            return _problem(block, formulas, rng.random())
        except Redraw as setback:
            setbacks[str(setback), setback.near] += 1
    (why, near), _ = setbacks.most_common(1)[0]
    raise block.fault(f"None of {MOST_DRAWS:,} draws makes a problem. Most often, {why}.", near)


@contextmanager
def _at(block: Block, near: str) -> Iterator[None]:
    """Give whatever goes wrong its place in the file."""
    try:
        with located(partial(block.fault, near=near)):
            yield
    except Redraw as setback:
        setback.near = setback.near or near
        raise


def _problem(block: Block, formulas: Formulas, order: float) -> Problem:
    template, drawn = parse_template(block), dict(formulas.names)
    steps = []
    for index, step in enumerate(_steps(block, formulas, order)):
        for slip in step.slips:
            if _passes(slip.value, step):
                raise Redraw(f"the slip '{slip.name}' gives the right answer", slip.name)
        steps.append(replace(step, follow=partial(_follow, block, drawn, order, index)))
    with _at(block, "ask ="):
        ask = formulas.fill(template.ask).strip()
    with _at(block, "[figure]"):
        figure = _figure(template.figure, formulas) if template.figure else None
    return Problem(ask, tuple(steps), figure, version=template.version)


def _passes(slip: Answer, step: Step) -> bool:
    if isinstance(slip, str):
        return step.accepts(slip)
    rounded = Typed(float(f"{slip:.2g}"), two_figures(slip))
    return step.accepts(Typed(slip, 0.0)) or step.accepts(rounded)


def _follow(
    block: Block, drawn: Mapping[str, Any], order: float, at: int, earlier: Sequence[Answer | None]
) -> Step | None:
    try:
        steps = _steps(block, Formulas(drawn), order, earlier[:at])
        return next((step for index, step in enumerate(steps) if index == at), None)
    except (Redraw, InputError):
        return None  # Nothing follows from those answers, as from dividing by their 0.


def _steps(
    block: Block, formulas: Formulas, order: float, given: Sequence[Answer | None] = ()
) -> Iterator[Step]:
    """Work each step. Later steps see an answer in `given` in place of the right one."""
    index = 0
    for template in parse_template(block).step:
        answers = []
        quoted = f'"{template.ask}"'  # The problem's own `ask` may start with the same words.
        with _at(block, quoted if quoted in block.source else template.ask.split("\n")[0]):
            for names in _repeats(template, formulas):
                if index == MOST_STEPS:
                    raise InputError(f"With 'each', that makes more than {MOST_STEPS} steps.")
                with formulas.naming(names):
                    answer, texts = _answer(template, formulas, order)
                    step = _step(template, formulas, answer, texts)
                yield step
                if index < len(given) and (theirs := given[index]) is not None:
                    answer = {text: key for key, text in texts.items()}.get(str(theirs), theirs)
                answers.append(answer)
                index += 1
        if template.name:
            formulas.names[template.name] = tuple(answers) if template.each else answers[0]


def _repeats(template: StepTemplate, formulas: Formulas) -> list[dict[str, Any]]:
    lists = [formulas.evaluate(formula) for formula in template.each.values()]
    if not all(one and isinstance(one, tuple) and len(one) == len(lists[0]) for one in lists):
        raise InputError("'each' takes lists that are equally long, and not empty.")
    rows = zip(*lists, strict=True)
    return [dict(zip(template.each, row, strict=True)) for row in rows] or [{}]


def _answer(
    template: StepTemplate, formulas: Formulas, order: float
) -> tuple[Answer, dict[Answer, str]]:
    """The answer, and for a choice the text of each value that it might have had."""
    answer = formulas.evaluate(template.answer)
    # One order for the whole problem, so that a repeated step keeps its letters.
    keys = sorted(template.options, key=lambda key: Random(f"{order} {key}").random())
    texts: dict[Answer, str] = {key: formulas.fill(template.options[key][0]) for key in keys}
    if template.among:
        texts = {one: as_text(one) for one in _listed(formulas.evaluate(template.among))}
    if not (template.options or template.among):
        if not isinstance(answer, float):
            raise InputError(f"'{template.answer}' is not one number. A choice needs options.")
        if not math.isfinite(answer):
            raise Redraw(f"'{template.answer}' has no value")
    elif not 2 <= len(texts) <= MOST_OPTIONS:
        raise InputError(f"A choice has 2 to {MOST_OPTIONS} options.")
    elif not isinstance(answer, Answer) or answer not in texts:
        hint = suggest(str(answer), map(as_text, texts))
        raise InputError(f"'{template.answer}' gives {answer!r}, which is no option. {hint}")
    elif len({text.casefold() for text in texts.values()}) < len(texts):
        raise Redraw("two options are the same")
    return answer, texts


def _step(
    template: StepTemplate, formulas: Formulas, answer: Answer, texts: Mapping[Answer, str]
) -> Step:
    def reply(words: str, value: Answer) -> str:
        with formulas.naming({"given": value}):
            return formulas.fill(words)

    slips = [
        Slip(name, texts.get(value, value), reply(words, value))
        for name, (formula, words) in template.slips.items()
        for value in _listed(formulas.evaluate(formula))
        if isinstance(value, str) or math.isfinite(value)
    ]
    for key, text in texts.items():
        words = template.options[str(key)][1] if template.options else template.reply
        if key != answer and words:
            slips.append(
                Slip(text if template.options else "another option", text, reply(words, key))
            )
    how, why = formulas.fill(template.how), formulas.fill(template.why)
    between = None
    if texts:
        worked = f"{texts[answer].removesuffix('.')}. {why or how}"
    elif template.between:
        match formulas.evaluate(template.between):
            case (float(low), float(high)) if low < float(answer) <= high:
                between, worked = (low, high), why or how
            case _:
                raise InputError("'between' is [low, high], with the answer between them.")
    elif how.endswith("."):
        worked = f"{how} The answer is {written(float(answer))}. {why}".rstrip()
    else:
        shown = written(float(answer))
        exact = math.isclose(float(answer), float(f"{answer:.6g}"), rel_tol=1e-9)
        worked = f"  {how} {'=' if exact else '≈'} {shown}\n{why}".rstrip()
    ask, look = formulas.fill(template.ask).strip(), formulas.fill(template.look)
    right, options = texts.get(answer, answer), tuple(texts.values())
    return Step(ask, right, look, how, worked, options, between, tuple(slips), template.essential)


def _listed(value: Any) -> list[Answer]:
    items = list(flat((value,)))
    if not all(isinstance(item, Answer) for item in items):
        raise InputError("A whole scenario cannot be an answer. Name a part of it: s.text")
    return items


def _figure(template: FigureTemplate, formulas: Formulas) -> Scene:
    from tui.course.problems.line_sketch import LineSketch
    from tui.figures.core.scene import Scene

    x, lines, names = map(formulas.evaluate, (template.x, template.lines, template.names))
    errors = formulas.evaluate(template.errors) if template.errors else ()
    words = map(formulas.fill, (template.across, template.up, template.caption))
    return Scene(LineSketch.of(x, lines, tuple(map(as_text, _listed(names))), errors, *words))
