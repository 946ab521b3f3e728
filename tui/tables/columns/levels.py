"""A column of labels: which texts are levels, which are the same level, and their order."""

import re
from collections.abc import Collection

import numpy as np

from engine.data.dataset import UNSEEN, Variable
from engine.wording import listed, quoted
from tui.tables.columns.entries import Entries
from tui.tables.columns.spellings import respellings, spellings_of
from tui.tables.columns.values import MISSING_LABELS, number
from tui.tables.limits import MAX_LEVELS
from tui.tables.progress import pulsing
from tui.tables.table import Column

_MOST_COMPARED = 10 * MAX_LEVELS
_CODE = re.compile("[A-Z]{2}")


def read_levels(entries: Entries) -> Column:
    labels, places = entries.cells.coded()
    uses = dict(zip(labels, np.bincount(places).tolist(), strict=True))
    missing, notes = _missing_words(entries, uses)
    notes += entries.missing_note(sorted(missing), sum(uses[word] for word in missing if word))
    for word in missing:
        del uses[word]
    if spelt := _respelt(entries, uses):
        pairs = [f"{quoted(label)} as {quoted(level)}" for label, level in sorted(spelt.items())]
        notes.append(
            f"In '{entries.name}', read {listed(pairs, 3)} (--keep-case keeps them apart)."
        )
    if entries.like:
        levels = entries.like.variable.levels
    else:
        levels = _in_order([label for label in uses if label not in spelt])

    code_of: dict[str, float] = {level: code for code, level in enumerate(levels)}
    code_of |= {label: code_of[level] for label, level in spelt.items()}
    code_of |= dict.fromkeys(missing, np.nan)
    codes = np.array([code_of.get(label, UNSEEN) for label in pulsing(labels)], float)
    return Column(Variable(entries.name, levels), codes[places], notes=tuple(notes))


def _missing_words(entries: Entries, labels: Collection[str]) -> tuple[set[str], list[str]]:
    given = entries.options.missing
    words = MISSING_LABELS if given is None else given
    missing = {word for word in ("", *words) if word in labels}
    if given is not None:
        return missing, []
    if entries.like:
        return missing.difference(entries.like.variable.levels), []
    others = (label for label in labels if label not in missing)
    if "NA" in missing and len(labels) > len(missing) and all(map(_CODE.fullmatch, others)):
        note = (
            f"In '{entries.name}', 'NA' is a level, since the others are two-letter codes too "
            "(--missing NA makes it missing)."
        )
        return missing - {"NA"}, [note]
    if "None" in labels:
        note = f"In '{entries.name}', 'None' is a level (--missing None makes it missing)."
        return missing, [note]
    return missing, []


def _respelt(entries: Entries, uses: dict[str, int]) -> dict[str, str]:
    """The labels that are another spelling of a level, each with that level."""
    known = entries.like.variable.levels if entries.like else None
    if entries.options.keep_case or len(uses if known is None else known) > _MOST_COMPARED:
        return {}
    return respellings(uses) if known is None else spellings_of(known, uses.keys() - known)


def _in_order(labels: list[str]) -> tuple[str, ...]:
    """Labels are sorted as text, but by value if they are all numbers."""
    if len(labels) <= MAX_LEVELS and all(map(number, labels)):
        return tuple(sorted(labels, key=lambda label: number(label) or ()))
    return tuple(labels)
