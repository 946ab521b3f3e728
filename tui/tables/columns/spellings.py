"""Whether two labels are one label spelt two ways, as Yes and yes are, but mW and MW are not."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

_IDLE_ENDING = re.compile(r"(?<=\d)\.0+$|(?<=\w)\.$")
_GENOTYPE = re.compile(r"(?:([a-z])[/|]?\1)+")
_ANSWERS = frozenset({"y", "n", "yes", "no", "m", "f", "t", "ja", "nein", "sí", "si", "ok"})
_RARE = 5


def respellings(uses: Mapping[str, int]) -> dict[str, str]:
    """The commonest spelling of each label that has a commoner one. `uses` counts their rows."""
    commonest: dict[str, str] = {}
    spelt = {}
    for label in sorted(uses, key=lambda label: -uses[label]):
        level = commonest.setdefault(_key(label), label)
        if level != label and _could_be(label, level):
            spelt[label] = level
    # In a letter or two, case can be the whole meaning, so there must be a sign of carelessness.
    if any(len(_key(label)) > 2 and _bare(label) != _bare(spelt[label]) for label in spelt):
        return spelt
    return {
        label: level
        for label, level in spelt.items()
        if _bare(label) == _bare(level)
        or _RARE * uses[label] <= uses[level]
        or _ANSWERS.issuperset(commonest)
    }


def spellings_of(levels: Sequence[str], labels: Iterable[str]) -> dict[str, str]:
    """For each new label that can only be one of the levels, that level."""
    rivals = Counter(map(_key, levels))
    by_key = {_key(level): level for level in levels}
    pairs = ((label, by_key[key]) for label in labels if rivals[key := _key(label)] == 1)
    return {label: level for label, level in pairs if _could_be(label, level)}


def _bare(label: str) -> str:
    """A label without its letters' width, a final stop or a final .0."""
    bare = unicodedata.normalize("NFKC", label)
    return _IDLE_ENDING.sub("", bare) if "." in bare else bare


def _key(label: str) -> str:
    return _bare(label).casefold()


def _could_be(label: str, level: str) -> bool:
    """Of two labels with one key: whether any difference of case is one that typists make."""
    pair = _bare(label), _bare(level)
    if pair[0] == pair[1]:
        return True
    if _GENOTYPE.fullmatch(_key(label)):
        return False
    return len(pair[0]) > 4 or all(s in (s.lower(), s.upper(), s.title()) for s in pair)
