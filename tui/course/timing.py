"""How long a lesson takes, estimated from what is on its main path."""

from contextlib import suppress

from tui.course.blocks import Fault
from tui.course.lesson import Lesson, Page

WORDS_A_MINUTE = 180
SECONDS_A_PICTURE = 5
"""For each beat on a page with a figure."""
SECONDS_A_QUESTION = {"choice": 30, "predict": 30, "number": 45, "find": 45, "hand": 60}


def minutes(lesson: Lesson) -> int:
    return max(1, round(sum(map(_seconds, lesson.main_pages)) / 60))


def _seconds(page: Page) -> float:
    words = len(page.text.split())
    seconds = SECONDS_A_PICTURE * page.beats if page.figure else 0
    for block in page.blocks["question"]:
        with suppress(Fault):
            words += len(str(block.values.get("explain", "")).split())
            seconds += SECONDS_A_QUESTION.get(str(block.values.get("kind", "choice")), 0)
    return seconds + 60 * words / WORDS_A_MINUTE
