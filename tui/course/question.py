"""A question as a lesson declares it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from engine.errors import suggest
from tui.course.blocks import FLAG, LIST, TEXT, Block
from tui.course.files import OURS
from tui.course.lesson import ID, Page

# What each kind needs besides `id` and `kind`.
NEEDS = {
    "choice": ("ask", "options"),
    "predict": ("ask", "options"),
    "hand": ("problem",),
    "number": ("ask", "answer"),
    "find": ("ask", "goal"),
}
MOST_OPTIONS = 8
QUESTION_KEYS = dict.fromkeys(
    ("id", "kind", "ask", "hint", "explain", "problem", "answer", "goal", "reply", "then"), TEXT
) | {"options": LIST, "fair": FLAG}
OPTION_KEYS = {"text": TEXT, "reply": TEXT, "right": FLAG, "when": TEXT}


@dataclass(frozen=True)
class Option:
    text: str
    reply: str = ""
    right: bool = False
    when: str = ""
    """A condition on the figure's facts under which this option is the right one."""


@dataclass(frozen=True)
class Question:
    id: str
    kind: str
    ask: str = ""
    hint: str = ""
    explain: str = ""
    """Shown once the question is settled, however that came about."""
    options: tuple[Option, ...] = ()
    problem: str = ""
    answer: str = ""
    """An expression whose value is the answer."""
    goal: str = ""
    """A condition that holds once the learner has brought the figure to the right place."""
    reply: str = ""
    """What a wrong `number` or `find` answer is told."""
    then: str = ""
    """Changes to the figure that show the answer, such as `step=last`."""
    fair: bool = False
    """The author has looked, and what `check` takes for a giveaway is none."""
    folder: Path = OURS
    """The course that it is from, which may have problems of its own."""

    @property
    def needs_figure(self) -> bool:
        on_figure = self.kind in ("predict", "number", "find")
        return on_figure or bool(self.then) or any(option.when for option in self.options)

    def texts(self) -> list[str]:
        """Every piece of Markdown in the question."""
        options = [text for option in self.options for text in (option.text, option.reply)]
        return [text for text in (self.ask, self.hint, self.explain, self.reply, *options) if text]


def questions_of(page: Page) -> list[Question]:
    return [parse_question(block) for block in page.blocks["question"]]


@lru_cache(maxsize=256)
def parse_question(block: Block) -> Question:
    block.require(block.values, QUESTION_KEYS)
    values = _stripped(block.values)
    if not ID.fullmatch(values.get("id", "")):
        raise block.fault('Give the question an id in small letters: id = "first-cut"', "id")
    kind = values.setdefault("kind", "choice")
    if kind not in NEEDS:
        raise block.fault(f"There is no kind of question '{kind}'. {suggest(kind, NEEDS)}", "kind")
    for key in ("ask", "options", "problem", "answer", "goal"):
        if key in NEEDS[kind] and not values.get(key):
            raise block.fault(f"A '{kind}' question needs '{key}'. Add it.")
        if key in values and key not in NEEDS[kind]:
            raise block.fault(f"A '{kind}' question has no '{key}'. Remove it.", key)
    if "options" in values:
        values["options"] = _options(block, values["options"])
    return Question(**values, folder=block.path.parent)


def _options(block: Block, given: list[Any]) -> tuple[Option, ...]:
    if not 2 <= len(given) <= MOST_OPTIONS or not all(isinstance(one, dict) for one in given):
        raise block.fault(f"Give 2 to {MOST_OPTIONS} options, each under [[options]].", "options")
    if not all(one.get("text") for one in given):
        raise block.fault("Every option needs its 'text'.", "[[options]]")
    for one in given:
        if late := [key for key in one if key in QUESTION_KEYS and key not in OPTION_KEYS]:
            raise block.fault(f"Move '{late[0]}' above the first [[options]].", late[0])
        block.require(one, OPTION_KEYS)
    options = tuple(Option(**_stripped(one)) for one in given)
    if len({option.text for option in options}) < len(options):
        raise block.fault("Two options have the same text. Reword one.", "[[options]]")
    if sum(option.right for option in options) != (not any(option.when for option in options)):
        advice = "Mark exactly one option with right = true, or else use 'when'."
        raise block.fault(advice, "[[options]]")
    for option in options:
        if not option.right and not option.reply:
            raise block.fault("Give this option a reply that says why it is wrong.", option.text)
    return options


def _stripped(values: dict[str, Any]) -> dict[str, Any]:
    return {key: v.strip() if isinstance(v, str) else v for key, v in values.items()}
