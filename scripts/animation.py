"""Write the README's animation from the running app. Run it with `make animation`."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from tests.driving import make_session, tutor
from tui.screens.lesson import LessonScreen

TARGET = Path(__file__).parent.parent / "docs" / "animation.svg"
SIZE, SECONDS = (80, 24), 3
TOUR = {
    "splitting:grow": ["enter", "enter"],
    "knn:boundary": [""],
    "bagging:boundary": ["", "enter"],
    "pruning:weakest-link": ["enter enter", "enter"],
}
"""Each page, and the keys that come before each of its frames."""


async def frames() -> list[str]:
    session, found = make_session(), []
    for name, value in {"colours": "truecolor", "glyphs": "unicode", "theme": "dark"}.items():
        session.progress.set(name, value)
    async with tutor(size=SIZE, session=session) as learner:
        for page, script in TOUR.items():
            await learner.app.push_screen(LessonScreen(session.course.find(page)))
            for keys in script:
                await learner.settle()
                await learner.press(*keys.split())
                found.append(learner.app.export_screenshot(title="stattutor", simplify=True))
    return found


def animated(svgs: list[str]) -> str:
    """One picture that shows each in turn. A viewer that cannot animate shows the first."""
    view, count = re.search(r'viewBox="[^"]+"', svgs[0])[0], len(svgs)
    groups = []
    for i, svg in enumerate(svgs):
        # Rich links to a web font, and the picture should fetch nothing.
        svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)
        svg = re.sub(r"terminal-\d+", f"f{i}", svg).replace("Fira Code", "DejaVu Sans Mono, Menlo")
        shown = ";".join("inline" if j == i else "none" for j in range(count))
        turn = f'values="{shown}" dur="{SECONDS * count}s" repeatCount="indefinite"'
        groups.append(
            f'<g display="{"none" if i else "inline"}"><animate attributeName="display" {turn}/>'
            f"{' '.join(svg.split())}</g>"
        )
    opening = f'<svg {view} xml:space="preserve" xmlns="http://www.w3.org/2000/svg">'
    return "\n".join([opening, *groups, "</svg>\n"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["STATTUTOR_HOME"] = home
        TARGET.write_text(animated(asyncio.run(frames())), encoding="utf-8")
