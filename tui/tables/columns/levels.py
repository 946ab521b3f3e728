"""A column of labels: which texts are levels, which are the same level, and their order."""

import re
from bisect import bisect_left

import numpy as np

from engine.arrays import Indices
from engine.data.dataset import UNSEEN, Variable
from engine.wording import listed, quoted
from tui.tables.columns.entries import Entries
from tui.tables.columns.spellings import respellings, spellings_of
from tui.tables.columns.values import MISSING_LABELS, number
from tui.tables.limits import MAX_LEVELS
from tui.tables.table import Column

_MOST_COMPARED = 10 * MAX_LEVELS
_CODE = re.compile("[A-Z]{2}")


def read_levels(entries: Entries) -> Column:
    all_words = len(entries.wordy) == len(entries.lines)
    labels, places = entries.words if all_words else entries.cells.coded()
    counts = np.bincount(places, minlength=len(labels))
    missing, notes = _missing_words(entries, labels)
    # For each label, the label that it is read as, or −1.
    meant = np.arange(len(labels))
    meant[[bisect_left(labels, word) for word in missing]] = -1
    marked = sum(int(counts[bisect_left(labels, word)]) for word in missing if word)
    notes += entries.missing_note(sorted(missing), marked)

    if entries.like:
        levels = entries.like.variable.levels
        code_of = _training_codes(entries, levels, [labels[k] for k in meant[meant >= 0]], notes)
        codes = np.array([code_of.get(label, np.nan) for label in labels], dtype=float)
    else:
        _merge_spellings(entries, labels, counts, meant, notes)
        kept = _in_order(labels, np.flatnonzero(meant == np.arange(len(labels))))
        levels = tuple(np.array(labels, dtype=object)[kept].tolist())
        codes = np.full(len(labels) + 1, np.nan)
        codes[kept] = np.arange(len(kept))
        codes = codes[meant]
    return Column(Variable(entries.name, levels), codes.take(places), notes=tuple(notes))


def _has(labels: list[str], word: str) -> bool:
    place = bisect_left(labels, word)
    return labels[place : place + 1] == [word]


def _missing_words(entries: Entries, labels: list[str]) -> tuple[set[str], list[str]]:
    given = entries.options.missing
    words = MISSING_LABELS if given is None else given
    missing = {word for word in ("", *words) if _has(labels, word)}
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
    if _has(labels, "None"):
        note = f"In '{entries.name}', 'None' is a level (--missing None makes it missing)."
        return missing, [note]
    return missing, []


def _merge_spellings(
    entries: Entries, labels: list[str], counts: Indices, meant: Indices, notes: list[str]
) -> None:
    """Make each rarer spelling of a label mean the commonest."""
    if entries.options.keep_case or len(labels) > _MOST_COMPARED:
        return
    uses = {labels[k]: int(counts[k]) for k in meant[meant >= 0]}
    if spelt := respellings(uses):
        for label, level in spelt.items():
            meant[bisect_left(labels, label)] = bisect_left(labels, level)
        notes.append(_respelling_note(entries, spelt))


def _respelling_note(entries: Entries, spelt: dict[str, str]) -> str:
    pairs = [f"{quoted(label)} as {quoted(level)}" for label, level in sorted(spelt.items())]
    return f"In '{entries.name}', read {listed(pairs, 3)} (--keep-case keeps them apart)."


def _training_codes(
    entries: Entries, levels: tuple[str, ...], labels: list[str], notes: list[str]
) -> dict[str, int]:
    code_of = dict(zip(levels, range(len(levels)), strict=True))
    new = [label for label in labels if label not in code_of]
    may_merge = new and not entries.options.keep_case and len(levels) <= _MOST_COMPARED
    if may_merge and (spelt := spellings_of(levels, new)):
        notes.append(_respelling_note(entries, spelt))
        code_of |= {label: code_of[level] for label, level in spelt.items()}
    return dict.fromkeys(new, UNSEEN) | code_of


def _in_order(labels: list[str], kept: Indices) -> Indices:
    """Labels are sorted as text, but by value if they are all numbers."""
    if len(kept) <= MAX_LEVELS and all(number(labels[k]) for k in kept):
        return np.array(sorted(kept, key=lambda k: number(labels[k]) or ()), np.intp)
    return kept
