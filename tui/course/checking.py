"""Finding every fault in a course, by doing what a learner's tutor would do."""

import time
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise

from engine import work
from engine.errors import InputError, suggest
from tui.course import expressions, live
from tui.course.attempt import Attempt, right_option
from tui.course.blocks import Block, Fault
from tui.course.course import Course
from tui.course.files import OURS
from tui.course.giveaways import giveaways
from tui.course.lesson import ID, Lesson, Page, Passage
from tui.course.pacing import check_pacing
from tui.course.problems.checking import check_skills
from tui.course.proofreading import proofread
from tui.course.question import Question, parse_question
from tui.course.quoting import quotations
from tui.course.staging import opening_scene
from tui.course.story import FIGURE_ROOM, Story
from tui.figures.core.scene import Scene, render

SECONDS_A_PAGE = 20
_PART_KEYS = {"title": str, "lessons": list}
_LESSON_KEYS = {"question": str, "section": str, "optional": bool}
_TYPE_NAMES = {str: "text in quotes", list: "a list", bool: "true or false"}


class Drift(Fault):
    """A live number whose written value is not the figure's. `--fix` can mend it."""

    def __init__(self, page: Page, line: int, written: str, fresh: str, message: str) -> None:
        super().__init__(page.path, line, message)
        self.written, self.fresh = written, fresh


def check_course(course: Course, lessons: Collection[Lesson]) -> list[Fault]:
    """The faults, and among them any `Advice`."""
    faults = list(course.faults)
    for part in course.manifest.values["part"]:
        faults += _check_keys(course.manifest, part, _PART_KEYS)
    for name, _ in course.highlights:
        faults += _caught(partial(course.find, name), partial(course.manifest.fault, near=name))
    for lesson in lessons:
        if course.folder == OURS or lesson.path.parent != OURS:
            faults += sorted(_check_lesson(course, lesson), key=lambda fault: fault.line)
    faults += check_skills(course, lessons)
    # A problem's fault is met by its skill, and again by each question that sets it.
    once: dict[tuple[object, ...], Fault] = {}
    for fault in faults:
        once.setdefault((fault.path, str(fault), getattr(fault, "written", "")), fault)
    return list(once.values())


def _caught(action: Callable[[], object], at: Callable[[str], Fault]) -> list[Fault]:
    try:
        action()
    except Fault as fault:
        return [fault]
    except InputError as error:
        return [at(str(error))]
    return []


def _check_keys(
    block: Block, values: Mapping[str, object], known: Mapping[str, type]
) -> Iterator[Fault]:
    for key, value in values.items():
        if key not in known:
            yield block.fault(f"There is no key '{key}' here. {suggest(key, known)}", key)
        elif not isinstance(value, known[key]):
            yield block.fault(f"'{key}' must be {_TYPE_NAMES[known[key]]}.", key)


def _check_lesson(course: Course, lesson: Lesson) -> Iterator[Fault]:
    yield from lesson.faults
    if about := lesson.about:
        unread = _caught(lambda: about.values, about.fault)
        yield from unread or _check_keys(about, about.values, _LESSON_KEYS)
    if lesson.pages and not lesson.main_pages:
        advice = "Every page is optional. Put optional = true in a 'toml lesson' block instead."
        yield Fault(lesson.path, lesson.pages[0].line, advice)
    pages: set[str] = set()
    questions: set[str] = set()
    for page in lesson.pages:
        here = partial(Fault, page.path, page.line)
        if not ID.fullmatch(page.id):
            yield here("Give the page an id in small letters: <!-- page first-cut -->")
        elif page.id in pages:
            yield here(f"Another page is called '{page.id}'. Rename one.")
        pages.add(page.id)
        if not page.title:
            yield here("Give the page a title: ## Title")
        for extra in page.blocks["figure"][1:]:
            yield extra.fault("A page has one figure. Start a new page for this one.")
        yield from proofread(course, lesson, page)
        with work.watched(_deadline()):
            yield from _check_page(page, questions)


def _deadline() -> work.Watcher:
    end = time.process_time() + SECONDS_A_PAGE

    def watch(_: float) -> None:
        if time.process_time() > end:
            raise InputError(f"This page needs over {SECONDS_A_PAGE} s of work. Ask for less.")

    return watch


def _check_page(page: Page, seen: set[str]) -> Iterator[Fault]:
    for block in (*page.blocks["terms"], *page.blocks["formulas"]):
        yield from _caught(partial(_check_entries, block), block.fault)
    usable = []
    for block in page.blocks["question"]:
        if faults := _caught(partial(parse_question, block), block.fault):
            yield from faults
            continue
        question = parse_question(block)
        if question.id in seen:
            yield block.fault(f"Another question is called '{question.id}'. Rename one.", "id")
        seen.add(question.id)
        if question.needs_figure and not page.figure:
            yield block.fault("This question needs a figure. Add one to the page.")
        else:
            usable.append(block)
    yield from _check_markers(page)
    figure = page.figure
    if figure and (faults := _caught(partial(_draw_each_end, figure), figure.fault)):
        yield from faults
        return
    story = Story(replace(page, blocks={**page.blocks, "question": usable}))
    try:
        yield from _check_story(story, sound=usable == page.blocks["question"])
    except Fault as fault:  # Settings carry on, so nothing after a wrong one can be checked.
        yield fault
    except InputError as error:
        yield Fault(page.path, page.line, str(error))


def _check_markers(page: Page) -> Iterator[Fault]:
    for part, following in pairwise([*page.parts, None]):
        if isinstance(part, Passage) and part.line in page.markers:
            if not part.text.strip() and not isinstance(following, Block):
                yield Fault(page.path, part.line, "This beat has no words. Add some, or delete it.")
            elif part.settings and not page.figure:
                yield Fault(page.path, part.line, "Settings need a figure. Add one to the page.")


def _check_story(story: Story, *, sound: bool) -> Iterator[Fault]:
    """Pacing is judged only on a sound story, since one fault would set off others."""
    page, opening = story.page, story.scene(0)
    opening = opening and opening.unveiled()
    blocks = {block.line: block for block in page.blocks["question"]}
    for index, stop in enumerate(story.stops):
        scene, faults = story.quoted(index, opening), []
        if scene and stop.marker:
            written = expressions.changes(stop.marker.settings)
            here = partial(Fault, page.path, stop.marker.line)
            faults += _caught(partial(_require_step, scene, written), here)
        faults += _check_live_numbers(story, index, opening)
        if stop.question:
            check = partial(_check_question, stop.question, scene)
            faults += _caught(check, blocks[stop.line].fault_named)
        yield from faults
        sound &= all(isinstance(fault, Drift) for fault in faults)
    if sound:
        yield from check_pacing(story)
        yield from giveaways(story)


def _draw_each_end(figure: Block) -> None:
    scene = opening_scene(figure)
    try:
        _require_step(scene, figure.values)
    except InputError as error:
        raise figure.fault(str(error), "step") from None
    for step in {scene.view.step, 0, scene.figure.steps - 1}:
        render(scene.at(step), FIGURE_ROOM)


def _require_step(scene: Scene, settings: Mapping[str, object]) -> None:
    """The tutor stops at the last step, since a resample may have fewer. An author should know."""
    if isinstance(step := settings.get("step"), int) and step >= scene.figure.steps:
        raise InputError(f"There is no step {step}. The last is {scene.figure.steps - 1}.")


def _check_entries(block: Block) -> None:
    for name, meaning in block.values.items():
        if not isinstance(meaning, str) or not meaning.strip():
            raise block.fault(f'Write "{name}" = "Its meaning or formula, in quotes."', name)


def _check_live_numbers(story: Story, index: int, opening: Scene | None) -> Iterator[Fault]:
    page = story.page
    for line, reference, scene in quotations(story, index, opening):
        try:
            if scene is None:
                raise InputError("A live number needs a figure. Add one to the page.")
            value = live.value_of(reference, scene)
            changes = expressions.changes(reference[3] or "")
            _require_step(scene.changed(changes), changes)
        except InputError as error:
            yield Fault(page.path, line, str(error))
            continue
        if value != reference[1]:
            message = f"{reference[2]} is {value}, not {reference[1]}. Run check --fix."
            if fresh := live.rewritten(reference, value):
                yield Drift(page, line, reference[0], fresh, message)
            elif not value and page.is_in_beats:
                yield Fault(page.path, line, f"{reference[2]} is empty in this beat. Give a step.")


def _check_question(question: Question, scene: Scene | None) -> None:
    _ = Attempt(question, 0).problem
    if scene is None:
        return
    shown = scene.changed(then := expressions.changes(question.then))
    _require_step(shown, then)
    for option in question.options:
        if option.when:
            expressions.evaluate(option.when, scene)
    if question.options and not right_option(question, scene):
        raise InputError("No option's 'when' holds. Cover every case.")
    if question.answer:
        answer = expressions.evaluate(question.answer, scene)
        if isinstance(answer, str) or answer != answer:
            raise InputError("The answer is not a number. Use a numeric fact.")
        if not any(char.isalpha() for char in question.answer):
            raise InputError("Take the answer from the figure's facts, so that it follows them.")
    if question.goal and not expressions.evaluate(question.goal, shown):
        raise InputError("Give a 'then' that reaches the goal, such as then = \"step=best_step\".")
