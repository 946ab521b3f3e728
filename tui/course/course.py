"""A course: a folder of lessons, put in order by its `course.toml`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from engine.errors import InputError, suggest
from tui.course.blocks import ANYTHING, Block, Fault, Shape
from tui.course.files import OURS, read_text
from tui.course.lesson import ID, Lesson, Page, parse_lesson

MANIFEST = "course.toml"
OUR_PREFIX = "stattutor:"
PROJECT_LINK = "tutor:project"
"""A link with this address opens the guided project."""
MOST_LESSONS = 200
_KEYS = dict.fromkeys(("id", "title", "part"), ANYTHING) | {
    "highlights": Shape('a table of "lesson:page" = "Words"', dict),
    "synonyms": Shape('a table of "their words" = "ours"', dict),
}


class Place(NamedTuple):
    lesson: Lesson
    page: Page

    def __str__(self) -> str:
        return f"{self.lesson.id}:{self.page.id}"


@dataclass(eq=False)
class Course:
    folder: Path
    manifest: Block
    id: str
    title: str
    parts: list[tuple[str, list[Lesson]]] = field(default_factory=list)
    highlights: list[tuple[str, str]] = field(default_factory=list)
    """Pages that the home screen links to, each with its invitation."""
    synonyms: dict[str, str] = field(default_factory=dict)
    """Words that a learner may search for, each with the course's own."""
    faults: list[Fault] = field(default_factory=list)

    @property
    def lessons(self) -> list[Lesson]:
        return [lesson for _, lessons in self.parts for lesson in lessons]

    def whole(self) -> Course:
        """For a command that has nowhere to mention that a lesson could not be read."""
        if self.faults:
            raise self.faults[0]
        return self

    def places(self) -> Iterator[Place]:
        return (Place(lesson, page) for lesson in self.lessons for page in lesson.pages)

    @property
    def start(self) -> Place | None:
        """The first page of the main path."""
        return next((place for place in self.places() if _is_on_path(place)), None)

    def turn(self, here: Place, by: int) -> Place | None:
        """The next page of the main path (`by` is 1) or the last (−1); None at either end.

        An optional lesson that has been entered is read to its end.
        """
        places = list(self.places())[::by]
        ahead = places[places.index(here) + 1 :]
        return next((place for place in ahead if _is_on_path(place, here.lesson)), None)

    def lesson(self, name: str) -> Lesson:
        for lesson in self.lessons:
            if lesson.id == name.lower():
                return lesson
        hint = suggest(name, (lesson.id for lesson in self.lessons))
        raise InputError(f"There is no lesson '{name}'. {hint}")

    def find(self, name: str) -> Place:
        """The page that `lesson` or `lesson:page` names."""
        lesson_name, _, page = name.partition(":")
        lesson = self.lesson(lesson_name)
        if not lesson.pages:
            raise lesson.faults[-1]
        return Place(lesson, lesson.page(page) if page else lesson.first_page)

    def get(self, name: str) -> Place | None:
        try:
            return self.find(name)
        except InputError:
            return None

    def follow(self, link: str, here: Lesson) -> Place:
        """Where a Markdown link such as `knn.md#boundary` leads."""
        file, _, page = link.removeprefix("./").partition("#")
        name = file.removesuffix(".md").removeprefix(OUR_PREFIX)
        return self.find(f"{name or here.id}:{page}")


def _is_on_path(place: Place, reading: Lesson | None = None) -> bool:
    return not place.page.optional and (place.lesson is reading or not place.lesson.optional)


def load_course(folder: Path | str | None = None) -> Course:
    """The course in `folder`, or ours. What is wrong with its lessons is kept in `faults`."""
    root = OURS if folder is None else Path(folder).resolve()
    if not (root / MANIFEST).is_file():
        raise InputError(f"There is no {MANIFEST} in '{folder}'. 'stattutor new' starts a course.")
    manifest = Block(root / MANIFEST, 0, read_text(root, MANIFEST))
    values = manifest.values
    manifest.require(values, _KEYS)
    name = values.get("id")
    if not isinstance(name, str) or not ID.fullmatch(name):
        raise manifest.fault('Give the course an id in small letters: id = "my-course"', "id")
    if name == "stattutor" and root != OURS:
        raise manifest.fault("That id is taken by the tutor's own course. Choose another.", "id")
    course = Course(root, manifest, name, str(values.get("title", name)))

    parts = values.get("part")
    for part in parts if isinstance(parts, list) and parts else [{}]:
        match part:
            case {"lessons": [_, *_] as names}:
                course.parts.append((str(part.get("title", "")), []))
                for entry in names:
                    _add_lesson(course, str(entry))
            case _:
                raise manifest.fault('List the lessons under [[part]]: lessons = ["first"]', "part")
    course.highlights = [(page, str(words)) for page, words in values.get("highlights", {}).items()]
    course.synonyms = {theirs: str(ours) for theirs, ours in values.get("synonyms", {}).items()}
    return course


def _add_lesson(course: Course, entry: str) -> None:
    if len(course.lessons) + len(course.faults) >= MOST_LESSONS:
        raise course.manifest.fault(f"A course has at most {MOST_LESSONS} lessons.", entry)
    name = entry.removeprefix(OUR_PREFIX).removesuffix(".md")
    folder = OURS if entry.startswith(OUR_PREFIX) else course.folder
    try:
        if not ID.fullmatch(name.lower()):
            raise InputError(f"Name the lesson '{entry}' with letters, digits and hyphens only.")
        if any(lesson.id == name.lower() for lesson in course.lessons):
            raise InputError(f"Two lessons are called '{name}'. Rename or remove one.")
        lesson = parse_lesson(folder / f"{name}.md", read_text(folder, f"{name}.md"))
    except InputError as error:
        course.faults.append(course.manifest.fault(str(error), f'"{entry}"'))
    else:
        course.parts[-1][1].append(lesson)
