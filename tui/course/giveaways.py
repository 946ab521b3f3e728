"""Answers that can be had without thought. These are guesses, so each is only advice."""

import re
from collections.abc import Callable, Iterator

from tui.course import expressions, live
from tui.course.attempt import right_option
from tui.course.blocks import Advice
from tui.course.prose import plain_words
from tui.course.question import Question
from tui.course.quoting import quotations
from tui.course.story import FIGURE_ROOM, Story
from tui.draw.palette import plain
from tui.figures.core.scene import Scene, render

_NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?(?!\w)")
_WORD = re.compile(r"\w+")
_LETTERS = re.compile(r"[^\W\d]{3,}")
_LONGER_BY, _LONGER_TIMES = 15, 1.5
_FORMS: dict[str, Callable[[str], object]] = {
    "its first word": lambda text: _WORD.findall(re.sub(r"^(the|an?) ", "", text.lower()))[:1],
    "whether it has a number": lambda text: bool(_NUMBER.search(text)),
    "whether it gives a reason": lambda text: bool(re.search(r":|\b(because|since)\b", text)),
}


def giveaways(story: Story) -> Iterator[Advice]:
    page = story.page
    for index, stop in enumerate(story.stops):
        if not stop.question:
            yield from _spoilers(story, index)
        elif not stop.question.fair:
            scene = story.scene(index)
            tells = _tells(stop.question, scene, _in_sight(story, index, scene))
            for problem in (*tells, *_signposts(stop.question, scene)):
                yield Advice(page.path, stop.line, f"{problem} If it is fair, add fair = true.")
        if stop.predicts and not page.is_in_beats and any(page.lines[stop.line - page.line :]):
            message = "The text below is shown before this prediction. Put <!-- beat --> above it."
            yield Advice(page.path, stop.line, message)


def _in_sight(story: Story, index: int, scene: Scene | None) -> dict[str, str]:
    """What can be read while a question is open, by where it is."""
    sight = {}
    if scene:
        frame = render(scene, FIGURE_ROOM)
        # Ticks and lone digits are left out: every answer is somewhere among them.
        rows = (re.sub(r"\S*┤|└.*|(?<!\S)\d(?!\S)", " ", row) for row in plain(frame.canvas))
        sight = {"the caption": frame.caption, "the picture": "\n".join(rows)}
    told = " ".join(live.fill(stop.text, None) for stop in story.stops[:index])
    return sight | {"the text before it": plain_words(told)}


def _tells(question: Question, scene: Scene | None, sight: dict[str, str]) -> Iterator[str]:
    if question.answer and scene:
        answer = float(expressions.evaluate(question.answer, scene))
        for place, text in sight.items():
            if copy := next((n for n in _NUMBER.findall(text) if _rounds_to(answer, n)), None):
                yield f"The answer, {copy}, can be copied from {place}."
                return
    if option := right_option(question, scene):
        ask, right, *wrong = (
            plain_words(live.fill(text, scene))
            for text in (
                question.ask,
                option.text,
                *(o.text for o in question.options if o != option),
            )
        )
        yield from _odd_form(right, wrong)
        for place, text in sight.items():
            # If a wrong option is there too, the learner still has to choose.
            if _shows(text, right, ask) and not any(_shows(text, other, ask) for other in wrong):
                yield f"The right option, '{right}', can be read in {place}."
                return


def _signposts(question: Question, scene: Scene | None) -> Iterator[str]:
    """Ways to find a goal without knowing what it is."""
    if not question.goal or not scene:
        return
    if expressions.evaluate(question.goal, scene):
        yield "The figure already shows what is to be found."
        return
    goal = scene.changed(expressions.changes(question.then))
    step = goal.view.step
    near = (goal.at(step + by) for by in (-2, -1, 1, 2))
    others = [other for other in near if not expressions.evaluate(question.goal, other)]
    if others and goal.figure == scene.figure:
        said, *usual = (_LETTERS.findall(s.figure.caption(s.view)) for s in (goal, *others))
        if len(extra := [word for word in said if not any(word in u for u in usual)]) > 1:
            yield f"The caption gives the goal away, with words for it alone: {' '.join(extra)}."


def _rounds_to(value: float, written: str) -> bool:
    """Small whole numbers are everywhere, so they do not count."""
    digits, decimals = written.replace(",", ""), len(written.partition(".")[2])
    return len(digits.replace(".", "").lstrip("0")) > 1 and digits in (
        f"{abs(shown):.{decimals}f}" for shown in (value, 100 * value)
    )


def _shows(text: str, option: str, ask: str) -> bool:
    """Whether the text has all of an option's own numbers, or else its words in their order."""
    if numbers := set(_NUMBER.findall(option)) - set(_NUMBER.findall(ask)):
        return numbers <= set(_NUMBER.findall(text))
    words, phrase = (f" {' '.join(_WORD.findall(part.lower()))} " for part in (text, option))
    return len(phrase) > len(" at zero") and phrase in words


def _odd_form(right: str, wrong: list[str]) -> Iterator[str]:
    longest = max(map(len, wrong))
    if len(right) >= max(longest + _LONGER_BY, longest * _LONGER_TIMES):
        yield "The right option is much the longest."
    for name, form in _FORMS.items() if len(wrong) > 1 else ():
        if all(form(other) == form(wrong[0]) != form(right) for other in wrong):
            yield f"The right option is the odd one out, by {name}."
            return


def _spoilers(story: Story, index: int) -> Iterator[Advice]:
    """Numbers in a beat that belong to a picture which the story has yet to reach."""
    opening, stop = story.scene(0), story.stops[index]
    if opening is None:
        return
    ids = frozenset(s.question.id for s in story.stops if s.question)
    scenes = [scene for at in range(len(story.stops)) if (scene := story.scene(at, ids))]
    pictures = [(scene.figure, scene.view.step) for scene in scenes]
    to_come = set(pictures[index + 1 :]) - set(pictures[: index + 1])
    for line, reference, scene in quotations(story, index, opening):
        if scene and reference[3]:
            quoted = scene.changed(expressions.changes(reference[3]))
            if (quoted.figure, quoted.view.step) in to_come:
                message = f"This tells {reference[1]} before the picture shows it. Say it later."
                yield Advice(story.page.path, line, message)
    known = " ".join(scene.figure.caption(scene.view) for scene in scenes[: index + 1])
    known += " " + " ".join(s.text for s in story.stops[:index])
    later = {ref[1] for s in story.stops[index + 1 :] for ref in live.LIVE.finditer(s.text)}
    typed = set(_NUMBER.findall(live.LIVE.sub("", stop.text)))
    for number in sorted(typed & later - set(_NUMBER.findall(known))):
        if len(number) > 2:
            line = stop.line + 1 + stop.text[: stop.text.index(number)].count("\n")
            yield Advice(story.page.path, line, f"This tells {number}, which a later beat shows.")
