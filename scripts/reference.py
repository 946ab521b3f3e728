"""Write docs/reference.md from the code. Run it with `make reference`."""

import inspect
import json
from collections.abc import Iterable
from pathlib import Path

from engine.data.worlds import CURVES, MIXTURES
from tui.course.course import load_course
from tui.course.problems import catalogue as problems
from tui.course.problems import functions
from tui.course.skills import skills_of
from tui.draw.glyphs import SPELLINGS
from tui.figures.core import catalogue
from tui.figures.core.figure import Figure
from tui.figures.core.keys import KEYS
from tui.figures.core.settings import Setting, settings_of
from tui.figures.parts.sampled import Sampled
from tui.tables import bundled

TARGET = Path(__file__).parent.parent / "docs" / "reference.md"
SETTING_HEADS = ("Setting", "Default", "Takes", "Key", "Meaning")


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def table(heads: tuple[str, ...], rows: list[tuple[str, ...]]) -> list[str]:
    lines = [heads, ("---",) * len(heads), *rows]
    text = ["| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines]
    return [*text, ""] if rows else []


def setting_row(name: str, setting: Setting) -> tuple[str, ...]:
    default = json.dumps(setting.default, ensure_ascii=False)
    key = f"`{setting.key}`" if setting.key else ""
    return f"`{name}`", f"`{default}`", setting.takes, key, setting.doc


def kind_section(name: str, kind: type[Figure]) -> list[str]:
    common = settings_of(Sampled) if issubclass(kind, Sampled) else {}
    own = [setting_row(n, s) for n, s in settings_of(kind).items() if common.get(n) != s]
    facts = [(f"`{fact}`", meaning) for fact, meaning in kind.FACTS.items()]
    return [
        f"### {name}",
        "",
        inspect.getdoc(kind) or "",
        "",
        *(["It takes the [settings for data](#settings-for-data).", ""] if common else []),
        *table(SETTING_HEADS, own),
        *table(("Fact", "Meaning"), facts),
        *([f"Its own names for `point` include {listed(kind.PARTS)}.", ""] if kind.PARTS else []),
    ]


def problem_sections() -> list[str]:
    skills = [
        (
            f"`{skill.id}`",
            skill.title,
            f"`{skill.page}`",
            listed(skill.needs),
            listed(skill.problems),
        )
        for skill in skills_of(load_course()).values()
    ]
    asks = [
        (f"`{name}`", problems.describe(name), "yes" * problems.make_problem(name, 0).is_plain)
        for name in problems.names()
    ]
    every = functions.FUNCTIONS
    ours = {name: one for name, one in every.items() if inspect.isfunction(one) and one.__doc__}
    calls = []
    for name, function in ours.items():
        takes = [one for one in inspect.signature(function).parameters if one != "rng"]
        calls.append((f"`{name}({', '.join(takes)})`", function.__doc__))
    return [
        "## Skills",
        "",
        *table(("Id", "Skill", "Page", "Needs", "Problems"), skills),
        "## Problems",
        "",
        *table(("Name", "Asks for", "Suits a `hand` question"), asks),
        "## Functions in problems",
        "",
        *table(("Function", "Gives"), calls),
        f"These have their usual meanings: `abs`, {listed(sorted(every.keys() - ours))}. "
        f"Only `[draw]` may use {listed(functions.DRAWS)}. "
        f"Given a list, these work on each item: `abs`, {listed(functions.OF_EACH)}.",
        "",
    ]


def reference() -> str:
    sets = [
        (f"`{name}`", one.title, one.target, ", ".join(one.features).replace("*", "All"))
        for name, one in bundled.SETS.items()
    ]
    symbols = [symbol for symbol in SPELLINGS if symbol.strip()]
    lines = [
        "# Reference for lesson writers",
        "",
        "`make reference` writes this page from the code. "
        "[Writing lessons](writing-lessons.md) and [writing problems](writing-problems.md) "
        "show how to use it.",
        "",
        "It has the [settings for data](#settings-for-data), the [keys](#figures-keys), "
        "the [figures](#figures), the [skills](#skills), the [problems](#problems), "
        "their [functions](#functions-in-problems), and the [symbols](#symbols).",
        "",
        "## Settings for data",
        "",
        *table(SETTING_HEADS, [setting_row(n, s) for n, s in settings_of(Sampled).items()]),
        f"The [simulated worlds](data.md#simulated-worlds) are the curves {listed(CURVES)}, "
        f"and the classes {listed(MIXTURES)}.",
        "",
        *table(("Data set", "About", "Usual response", "Usual predictors"), sets),
        "## Figures' keys",
        "",
        "A key means the same in every figure. With Shift, a setting's key goes the other way.",
        "",
        *table(("Key", "Meaning"), [(f"`{key}`", meaning) for key, meaning in KEYS.items()]),
        "## Figures",
        "",
        "Every figure also has the facts `step` and `steps`. Its settings are facts too.",
        "",
        *(line for name in catalogue.names() for line in kind_section(name, catalogue.kind(name))),
        *problem_sections(),
        "## Symbols",
        "",
        "These have ASCII spellings, and so do the letters and punctuation of any language.",
        "",
        ", ".join(f"{symbol} `{SPELLINGS[symbol]}`" for symbol in symbols),
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    TARGET.write_text(reference(), encoding="utf-8")
