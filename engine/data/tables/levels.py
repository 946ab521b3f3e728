"""A column of labels: which texts are levels, which are the same level, and their order."""

import re
import unicodedata
from collections import defaultdict

import numpy as np

from engine.arrays import Indices
from engine.data.dataset import UNSEEN, Variable
from engine.data.tables.entries import Entries
from engine.data.tables.limits import MAX_LEVELS
from engine.data.tables.table import Column
from engine.data.tables.values import MISSING_LABELS, number
from engine.data.tables.wording import counted, listed, quoted

_CODE = re.compile("[A-Z]{2}")
_IDLE_ENDING = re.compile(r"(?<=\d)\.0+$|(?<=\w)\.$")


def read_levels(entries: Entries) -> Column:
    if len(entries.wordy) == len(entries.lines):
        words, codes = entries.words
    else:
        words, codes = entries.fields.cells.coded()
    counts = np.bincount(codes, minlength=len(words))
    labels = dict.fromkeys(words)
    missing, notes = _missing_words(entries, labels)
    for word in missing:
        del labels[word]
    if missing:
        count = counts[[bool(word) and word in missing for word in words]].sum()
        notes += entries.missing_note(list(missing), int(count))

    if entries.like:
        levels = entries.like.variable.levels
        code_of = _training_codes(entries, levels, list(labels), notes)
    else:
        spelt = _respellings(entries, list(labels), words, counts, notes)
        levels = _in_order([label for label in labels if label not in spelt])
        code_of = dict(zip(levels, range(len(levels)), strict=True))
        code_of |= {label: code_of[level] for label, level in spelt.items()}
    values = np.array([code_of.get(word, np.nan) for word in words], dtype=float)[codes]
    return Column(Variable(entries.name, levels), values, notes=tuple(notes))


def _missing_words(entries: Entries, labels: dict[str, None]) -> tuple[set[str], list[str]]:
    given = entries.options.missing
    missing = {
        word for word in ("", *(MISSING_LABELS if given is None else given)) if word in labels
    }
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
        return missing, [
            f"In '{entries.name}', 'None' is a level (--missing None makes it missing)."
        ]
    return missing, []


def _key(label: str) -> str:
    """What is left of a label without its case, its letters' width and a final stop."""
    return _IDLE_ENDING.sub("", unicodedata.normalize("NFKC", label).casefold())


def _respellings(
    entries: Entries, labels: list[str], words: list[str], counts: Indices, notes: list[str]
) -> dict[str, str]:
    """For each label that is a rarer spelling of another, that other."""
    if entries.options.keep_case or len(labels) > 10 * MAX_LEVELS:
        return {}
    spellings = defaultdict(list)
    for label in labels:
        spellings[_key(label)].append(label)
    if len(spellings) == len(labels):
        return {}
    if len(spellings) == 1 and len(labels[0]) <= 2:  # Genotypes such as AA, Aa and aa.
        return {}
    uses: dict[str, int] = defaultdict(int)
    for word, count in zip(words, counts.tolist(), strict=True):
        uses[word] += count
    spelt: dict[str, str] = {}
    for group in spellings.values():
        commonest, *rest = sorted(group, key=lambda label: (-uses[label], label))
        spelt |= dict.fromkeys(rest, commonest)
    notes.append(_respelling_note(entries, spelt))
    return spelt


def _respelling_note(entries: Entries, spelt: dict[str, str]) -> str:
    pairs = [f"{quoted(label)} as {quoted(level)}" for label, level in sorted(spelt.items())]
    return f"In '{entries.name}', read {listed(pairs, 3)} (--keep-case keeps them apart)."


def _training_codes(
    entries: Entries, levels: tuple[str, ...], labels: list[str], notes: list[str]
) -> dict[str, int]:
    code_of = dict(zip(levels, range(len(levels)), strict=True))
    new = sorted(label for label in labels if label not in code_of)
    if new and not entries.options.keep_case and len(levels) <= 10 * MAX_LEVELS:
        by_key = {_key(level): level for level in levels}
        if spelt := {label: by_key[key] for label in new if (key := _key(label)) in by_key}:
            notes.append(_respelling_note(entries, spelt))
            code_of |= {label: code_of[level] for label, level in spelt.items()}
    if unseen := [label for label in new if label not in code_of]:
        notes.append(
            f"'{entries.name}' has {counted(len(unseen), 'level')} that the training table lacks: "
            f"{', '.join(map(quoted, unseen[:4]))}{', ...' if len(unseen) > 4 else '.'}"
        )
    return code_of | dict.fromkeys(unseen, UNSEEN)


def _in_order(labels: list[str]) -> tuple[str, ...]:
    """Sorted as text, or by value if they are all numbers."""
    labels.sort()
    if len(labels) <= MAX_LEVELS and all(map(number, labels)):
        labels.sort(key=lambda label: number(label) or ())
    return tuple(labels)
