"""The exercises as `lessons/workshop/` gives them, and the learner's files."""

import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tui.course.files import OURS


@dataclass(frozen=True)
class Exercise:
    module: str
    title: str
    brief: str
    lesson: str
    hints: tuple[str, ...]
    starter: str
    solution: str

    @property
    def file(self) -> str:
        return f"{self.module}.py"

    @property
    def function(self) -> str:
        return self.starter.partition("def ")[2].partition("(")[0]

    @property
    def starter_file(self) -> str:
        return f'"""{self.title}. Its lesson: stattutor learn {self.lesson}"""\n\n{self.starter}'


@cache
def exercises() -> tuple[Exercise, ...]:
    return tuple(_read(path) for path in sorted((OURS / "workshop").glob("*.md")))


def _read(path: Path) -> Exercise:
    text = path.read_text("utf-8")
    blocks = dict(re.findall(r"^```([^\n]+)\n(.*?)^```$", text, re.DOTALL | re.MULTILINE))
    title, _, brief = text.partition("```")[0].removeprefix("# ").partition("\n")
    about = tomllib.loads(blocks["toml"])
    code = blocks["python starter"], blocks["python solution"]
    return Exercise(path.stem, title, brief.strip(), about["lesson"], tuple(about["hints"]), *code)


def write_starters(folder: Path) -> list[str]:
    """Write the files that are missing, and name them. One that exists is never touched."""
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for exercise in exercises():
        with suppress(FileExistsError), (folder / exercise.file).open("x", encoding="utf-8") as out:
            out.write(exercise.starter_file)
            written.append(exercise.file)
    return written


def source_of(folder: Path, exercise: Exercise) -> bytes:
    """Empty while an editor has the file half saved, or if it has been deleted."""
    with suppress(OSError):
        return (folder / exercise.file).read_bytes()
    return b""


def imported_by(folder: Path, exercise: Exercise) -> list[Exercise]:
    """The earlier exercises that the learner's file imports at its top."""
    names = re.findall(rb"(?m)^(?:from|import) +(\w+)", source_of(folder, exercise))
    return [e for e in exercises() if e.module.encode() in names and e.module < exercise.module]


def is_untouched(folder: Path, exercise: Exercise) -> bool:
    return source_of(folder, exercise).split() == exercise.starter_file.encode().split()
