"""Write the README's picture from the running app. Run it with `make screenshot`."""

import asyncio
import re
from functools import partial
from pathlib import Path

from tui.app import Tutor
from tui.course.course import load_course
from tui.learner.progress import Progress
from tui.learner.session import Session
from tui.learner.store import Store
from tui.screens.lesson import LessonScreen

TARGET = Path(__file__).parent.parent / "docs" / "screenshot.svg"
PAGE, KEYS, SIZE = "splitting:grow", ["right"] * 4, (120, 36)


async def main() -> None:
    course = load_course()
    progress = Progress(Store(None), course.id)
    for name, value in {"learnt": "n right", "colours": "truecolor", "glyphs": "unicode"}.items():
        progress.set(name, value)
    app = Tutor(Session(course, progress), partial(LessonScreen, course.find(PAGE)))
    async with app.run_test(size=SIZE) as pilot:
        await pilot.press(*KEYS)
        screen = app.screen
        while app.has_input_waiting or not screen.figure.frame or screen.figure.jobs.busy:
            await pilot.pause(0.05)
        await pilot.pause(0.3)
        svg = app.export_screenshot(title="stattutor", simplify=True)
    # Rich links to a web font, and the picture should fetch nothing.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    TARGET.write_text(svg.replace("Fira Code", "DejaVu Sans Mono, Menlo"), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
