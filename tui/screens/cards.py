"""The cards that open and close a lesson."""

from engine.errors import InputError
from engine.wording import counted
from tui.course.course import Course, Place
from tui.course.files import OURS
from tui.course.lesson import Lesson
from tui.course.prose import inline
from tui.course.skills import Skill
from tui.course.timing import minutes
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph, wrap
from tui.learner.coach import Coach


def cover(course: Course, lesson: Lesson, pane: Pane) -> list[Line]:
    """The lesson's question, how long it takes, and where the book has it."""
    part = next((title for title, lessons in course.parts if lesson in lessons), "")
    facts = [f"About {counted(minutes(lesson), 'minute')}", counted(len(lesson.main_pages), "page")]
    facts += [f"In the book: {lesson.section}"] * bool(lesson.section)
    question = wrap(inline(lesson.question, Role.STRONG), pane, *[[Span("▌ ", Role.KEY)]] * 2)
    return _spaced(
        pane,
        paragraph(part, pane, Role.DIM) * bool(part) + paragraph(lesson.title, pane, Role.HEADING),
        question * bool(lesson.question),
        wrap(inline(lesson.summary), pane) * bool(lesson.summary),
        paragraph("  ·  ".join(facts), pane, Role.LIVE),
        _offer("enter", "Begin. Enter always does the next thing", pane)
        + _offer("backspace", "Go back to the thing before", pane)
        + _offer("l", "List the pages", pane),
    )


def ending(coach: Coach, lesson: Lesson, following: Place | None, pane: Pane) -> list[Line]:
    """What has been earned, and what is on offer. Enter goes on, so nothing is forced."""
    tally, skills = coach.progress.tally(lesson), skills_in(coach, lesson)
    score = f"You have answered {tally.answered} of {counted(tally.questions, 'question')} rightly."
    offers = []
    if skills:
        offers += _offer(
            "c", f"Take the checkpoint: {counted(len(skills), 'skill')}, no hints", pane
        )
    if (part := examined_part(coach, lesson)) is not None:
        title = coach.course.parts[part][0] or coach.course.title
        offers += _offer("m", f"Sit the mock exam on {title}", pane)
    if leads_to_project(coach.course, lesson):
        offers += _offer("o", "Open the project: your own analysis, from question to report", pane)
    onward = f"Go on to {following.lesson.title}" if following else "That is the course. Go home"
    deeper = [
        line
        for page in lesson.pages
        if page.optional
        for line in wrap(
            [Span(page.title, Role.LINK, None, f"link:#{page.id}")], pane, [Span("  ")]
        )
    ]
    return _spaced(
        pane,
        paragraph(f"The end of {lesson.title}", pane, Role.HEADING),
        wrap(inline(lesson.summary), pane) * bool(lesson.summary),
        paragraph(score, pane, Role.LIVE) * bool(tally.questions),
        offers + _offer("enter", onward, pane),
        (paragraph("To go deeper, if you like (Tab):", pane, Role.DIM) + deeper) * bool(deeper),
    )


def skills_in(coach: Coach, *lessons: Lesson) -> list[Skill]:
    """Home reports a fault in the skills, and the lessons can be read without them."""
    try:
        return coach.skills_in(*lessons)
    except InputError:
        return []


def examined_part(coach: Coach, lesson: Lesson) -> int | None:
    """The part that this lesson ends, if it has skills to examine."""
    for index, (_, lessons) in enumerate(coach.course.parts):
        main = [one for one in lessons if not one.optional]
        if main[-1:] == [lesson] and skills_in(coach, *main):
            return index
    return None


def leads_to_project(course: Course, lesson: Lesson) -> bool:
    return course.folder == OURS and lesson is course.lessons[-1]


def _offer(key: str, words: str, pane: Pane) -> list[Line]:
    name = key if len(key) == 1 else key.title()
    label = Span(f"{name:>9}  ", Role.KEY, None, f"key:{key}")
    return wrap([Span(words, action=f"key:{key}")], pane, [label])


def _spaced(pane: Pane, *blocks: list[Line]) -> list[Line]:
    """With a gap between blocks, and a little way down the pane."""
    lines = [line for block in blocks if block for line in [[], *block]][1:]
    return [[]] * max(0, (pane.height - len(lines)) // 3) + lines
