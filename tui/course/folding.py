"""Words as a search compares them: blind to case, accents and endings, with symbols by name."""

import re
import unicodedata

from tui.draw.glyphs import Glyphs

_GREEK = re.compile("[Α-ω]")
_NAMES = {"²": " squared ", "√": " square root ", "≈": " about ", "λ": " lambda "}
_WORD = re.compile(r"\d+(?:\.\d+)?|[a-z]+")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|e|s)$")


def folded(text: str) -> list[str]:
    """'Pruning with Σ' gives prun, with, sigma and sum."""
    text = re.sub("|".join(_NAMES), lambda symbol: _NAMES[symbol[0]], text)
    text = _GREEK.sub(_named, unicodedata.normalize("NFC", text))
    words = _WORD.findall(Glyphs.ASCII.spell(text).lower())
    # American spellings find the British ones.
    return [_ENDING.sub("", word.replace("iz", "is").replace("our", "or")) for word in words]


def has_all(words: list[str], wanted: list[str]) -> bool:
    return all(count_of(word, words) for word in wanted)


def count_of(wanted: str, words: list[str]) -> int:
    """A word matches by its start, so that results come as it is typed."""
    half_typed = (wanted.removesuffix("i"), wanted.removesuffix("in"))  # On the way to "-ing".
    return sum(word.startswith(wanted) or (len(word) > 2 and word in half_typed) for word in words)


def _named(letter: re.Match[str]) -> str:
    name = unicodedata.name(letter[0], "").rpartition(" ")[2]
    return f" {name} sum " if letter[0] == "Σ" else f" {name} "
