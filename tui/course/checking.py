"""Finding every fault in a course, by doing what a learner's tutor would do."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from engine import work
from engine.errors import InputError
from tui.course import expressions, live
from tui.course.attempt import right_option
from tui.course.course import Course
from tui.course.files import OURS
from tui.course.lesson import ID, Block, Fault, Lesson, Page
from tui.course.problems.catalogue import make_problem
from tui.course.proofreading import proofread
from tui.course.question import Question, parse_question
from tui.course.staging import opening_scene
from tui.draw.canvas import Pane
from tui.figures.core.scene import Scene, render

SECONDS_A_PAGE = 20


class Drift(Fault):
    """A live number whose written value is not the figure's. `--fix` can mend it."""

    def __init__(self, page: Page, line: int, written: str, fresh: str, message: str) -> None:
        super().__init__(page.path, line, message)
        self.written, self.fresh = written, fresh


def check_course(course: Course, lessons: Iterable[Lesson]) -> list[Fault]:
    faults = list(course.faults)
    for name, _ in course.highlights:
        faults += _caught(partial(course.find, name), partial(course.manifest.fault, near=name))
    for lesson in lessons:
        if course.folder == OURS or lesson.path.parent != OURS:
            faults += sorted(_check_lesson(course, lesson), key=lambda fault: fault.line)
    return faults


def _caught(action: Callable[[], object], at: Callable[[str], Fault]) -> list[Fault]:
    try:
        action()
    except Fault as fault:
        return [fault]
    except InputError as error:
        return [at(str(error))]
    return []


def _check_lesson(course: Course, lesson: Lesson) -> Iterator[Fault]:
    yield from lesson.faults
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
    scene = None
    if figure := page.figure:
        if faults := _caught(partial(_draw_each_end, figure), figure.fault):
            yield from faults
        else:
            scene = opening_scene(figure)
    if scene or not page.figure:
        yield from _check_live_numbers(page, scene)
    for block in page.blocks["terms"]:
        yield from _caught(partial(_check_terms, block), block.fault)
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
        elif scene or not page.figure:
            yield from _caught(partial(_check_question, question, scene), block.fault)


def _draw_each_end(figure: Block) -> None:
    scene = opening_scene(figure)
    try:
        _require_step(scene, figure.values)
    except InputError as error:
        raise figure.fault(str(error), "step") from None
    for step in {scene.view.step, 0, scene.figure.steps - 1}:
        render(scene.at(step), Pane(78, 15))


def _require_step(scene: Scene, settings: Mapping[str, object]) -> None:
    """The tutor stops at the last step, since a resample may have fewer. An author should know."""
    if isinstance(step := settings.get("step"), int) and step >= scene.figure.steps:
        raise InputError(f"There is no step {step}. The last is {scene.figure.steps - 1}.")


def _check_terms(block: Block) -> None:
    for name, meaning in block.values.items():
        if not isinstance(meaning, str) or not meaning.strip():
            raise block.fault(f'Write "{name}" = "What it means."', name)


def _check_live_numbers(page: Page, scene: Scene | None) -> Iterator[Fault]:
    sources = [(page.line, page.text), *((b.line, b.source) for b in page.blocks["question"])]
    for start, text in sources:
        for reference in live.LIVE.finditer(text):
            line = start + 1 + text.count("\n", 0, reference.start())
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


def _check_question(question: Question, scene: Scene | None) -> None:
    if question.problem:
        make_problem(question.problem, 0)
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
