"""Finding every fault in a course, by doing what a learner's tutor would do."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise

from engine.errors import InputError
from tui.course import expressions, live
from tui.course.attempt import Attempt, right_option
from tui.course.blocks import FLAG, LIST, TEXT, Advice, Block, Fault, located
from tui.course.course import MANIFEST, Course
from tui.course.files import OURS, read_text
from tui.course.findings import Findings, time_limit
from tui.course.giveaways import giveaways
from tui.course.lesson import ID, Lesson, Page, Passage, parse_lesson
from tui.course.pacing import check_pacing
from tui.course.problems.checking import check_skills
from tui.course.proofreading import proofread
from tui.course.question import Question, parse_question
from tui.course.quoting import quotations
from tui.course.staging import opening_scene
from tui.course.story import FIGURE_ROOM, Story
from tui.figures.core.scene import Scene, render

_PART_KEYS = {"title": TEXT, "lessons": LIST}
_LESSON_KEYS = {"question": TEXT, "section": TEXT, "optional": FLAG}


class Drift(Fault):
    """A live number whose written value is not the figure's. `--fix` can mend it."""

    def __init__(self, page: Page, line: int, written: str, fresh: str, message: str) -> None:
        super().__init__(page.path, line, message)
        self.written, self.fresh = written, fresh


def check_course(course: Course, lessons: Collection[Lesson]) -> list[Fault]:
    """The faults, and among them any `Advice`."""
    faults, manifest = Findings(course.faults), course.manifest
    for number, part in enumerate(manifest.values["part"]):
        faults += manifest.table("[[part]]", number).misfits(part, _PART_KEYS)
    for name, _ in course.highlights:
        with faults.noting(partial(manifest.fault, near=name)):
            course.find(name)
    faults += unlisted(course)
    for lesson in lessons:
        if course.folder == OURS or lesson.path.parent != OURS:
            faults += sorted(_check_lesson(course, lesson), key=lambda fault: fault.line)
    faults += check_skills(course, lessons)
    # A problem's fault is met by its skill, and again by each question that sets it.
    once = {(fault.path, str(fault), getattr(fault, "written", "")): fault for fault in faults}
    return list(once.values())


def unlisted(course: Course) -> Iterator[Advice]:
    """Lessons that no learner will see. They may be drafts, so this is only advice."""
    entries = (entry for part in course.manifest.values["part"] for entry in part["lessons"])
    listed = {str(entry).lower().removesuffix(".md") for entry in entries}
    for path in sorted(course.folder.glob("*.md")):
        with suppress(InputError):  # What cannot be read is no lesson, nor is a file with no page.
            lesson = parse_lesson(path, read_text(course.folder, path.name))
            if lesson.pages and lesson.id not in listed:
                yield Advice(path, 1, f'No learner sees this. List "{path.stem}" in {MANIFEST}.')


def _check_lesson(course: Course, lesson: Lesson) -> Findings:
    faults = Findings(lesson.faults)
    if about := lesson.about:
        with faults.noting(about.fault):
            faults += about.misfits(about.values, _LESSON_KEYS)
    if lesson.pages and not lesson.main_pages:
        advice = "Every page is optional. Put optional = true in a 'toml lesson' block instead."
        faults.append(Fault(lesson.path, lesson.pages[0].line, advice))
    pages: set[str] = set()
    questions: set[str] = set()
    for page in lesson.pages:
        faults += _check_heading(page, pages)
        faults += proofread(course, lesson, page)
        # Settings carry on, so nothing on a page after a wrong one can be checked.
        with time_limit("page"), faults.noting(partial(Fault, page.path, page.line)):
            _check_page(page, questions, faults)
    return faults


def _check_heading(page: Page, seen: set[str]) -> Iterator[Fault]:
    here = partial(Fault, page.path, page.line)
    if not ID.fullmatch(page.id):
        yield here("Give the page an id in small letters: <!-- page first-cut -->")
    elif page.id in seen:
        yield here(f"Another page is called '{page.id}'. Rename one.")
    seen.add(page.id)
    if not page.title:
        yield here("Give the page a title: ## Title")


def _check_page(page: Page, seen: set[str], faults: Findings) -> None:
    for extra in page.blocks["figure"][1:]:
        faults.append(extra.fault("A page has one figure. Start a new page for this one."))
    for block in (*page.blocks["terms"], *page.blocks["formulas"]):
        with faults.noting(block.fault):
            _check_entries(block)
    usable = []
    for block in page.blocks["question"]:
        with faults.noting(block.fault):
            question = parse_question(block)
            if question.id in seen:
                message = f"Another question is called '{question.id}'. Rename one."
                faults.append(block.fault(message, "id"))
            seen.add(question.id)
            if question.needs_figure and not page.figure:
                raise InputError("This question needs a figure. Add one to the page.")
            usable.append(block)
    faults += _check_markers(page)
    if page.figure:
        _draw_each_end(page.figure)
    story = Story(replace(page, blocks={**page.blocks, "question": usable}))
    before = len(faults)
    for index in range(len(story.stops)):
        _check_stop(story, index, faults)
    # Pacing is judged only on a sound story, since one fault would set off others.
    if usable == page.blocks["question"] and all(isinstance(f, Drift) for f in faults[before:]):
        faults += check_pacing(story)
        faults += giveaways(story)


def _check_markers(page: Page) -> Iterator[Fault]:
    for part, following in pairwise([*page.parts, None]):
        if isinstance(part, Passage) and part.line in page.markers:
            if not part.text.strip() and not isinstance(following, Block):
                yield Fault(page.path, part.line, "This beat has no words. Add some, or delete it.")
            elif part.settings and not page.figure:
                yield Fault(page.path, part.line, "Settings need a figure. Add one to the page.")


def _check_stop(story: Story, index: int, faults: Findings) -> None:
    page, stop, opening = story.page, story.stops[index], story.scene(0)
    opening = opening and opening.unveiled()
    scene = story.quoted(index, opening)
    if scene and stop.marker:
        with faults.noting(partial(Fault, page.path, stop.marker.line)):
            _require_step(scene, expressions.changes(stop.marker.settings))
    for line, reference, quoted in quotations(story, index, opening):
        with faults.noting(partial(Fault, page.path, line)):
            _check_live_number(page, line, reference, quoted)
    if stop.question:
        with faults.noting(page.question_at(stop.line).fault_named):
            _check_question(stop.question, scene)


def _draw_each_end(figure: Block) -> None:
    scene = opening_scene(figure)
    with located(partial(figure.fault, near="step")):
        _require_step(scene, figure.values)
    with located(figure.fault):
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


def _check_live_number(page: Page, line: int, number: re.Match[str], scene: Scene | None) -> None:
    if scene is None:
        raise InputError("A live number needs a figure. Add one to the page.")
    written, fact, settings = number.groups()
    value, changes = live.value_of(number, scene), expressions.changes(settings or "")
    _require_step(scene.changed(changes), changes)
    if value != written and (fresh := live.rewritten(number, value)):
        message = f"{fact} is {value}, not {written}. Run check --fix."
        raise Drift(page, line, number[0], fresh, message)
    if not value and page.is_in_beats:
        raise InputError(f"{fact} is empty in this beat. Give a step.")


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
