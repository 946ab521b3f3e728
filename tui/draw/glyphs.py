"""Which characters a terminal has, and how to spell the others."""

import os
import re
import sys
import unicodedata
from enum import Enum
from functools import lru_cache

# The one table of ASCII spellings. Longer entries are tried first.
# fmt: off
SPELLINGS = {
    "f̂": "f_hat", "p̂": "p_hat", "ŷ": "y_hat", "Ŷ": "Y_hat", "ȳ": "y_bar", "x̄": "x_bar",
    "f̄": "f_bar", "y\u0302": "y_hat", "Y\u0302": "Y_hat", "y\u0304": "y_bar",
    "α": "alpha", "β": "beta", "ε": "eps", "λ": "lambda", "μ": "mu", "π": "pi", "ρ": "rho",
    "σ": "sigma", "Σ": "sum", "Δ": "delta", "√(": "sqrt(", "√": "sqrt ", "∞": "inf", "∈": "in",
    "²": "^2", "³": "^3", "ⁿ": "^n", "ᵇ": "^b", "ᵖ": "^p",
    "₀": "0", "₁": "1", "₂": "2", "₃": "3", "₄": "4", "₅": "5", "₆": "6", "₇": "7", "₈": "8",
    "₉": "9", "ᵢ": "_i", "ⱼ": "_j", "ₖ": "_k", "ₘ": "_m", "ₙ": "_n", "ₚ": "_p",
    "−": "-", "×": "*", "÷": "/", "±": "+/-", "≤": "<=", "≥": ">=", "≠": "!=", "≈": "~",
    "½": "1/2", "°": " deg", "·": ".", "…": "...", "–": "-", "—": "--", "\u00a0": " ",
    "‘": "'", "’": "'", "“": '"', "”": '"', "›": ">", "•": "o", "£": "GBP ",
    "←→": "<- ->", "↑↓": "Up/Dn", "→": "->", "←": "<-", "↑": "Up", "↓": "Down",
    # Marks and lines take one cell in every spelling, so that pictures keep their shape.
    "●": "o", "▲": "^", "■": "#", "◆": "@", "▼": "v", "★": "*", "○": "o", "△": "^", "□": "=",
    "◇": "%", "▽": "v", "✚": "+", "▸": ">", "◂": "<", "✓": "+", "✗": "x", "✂": "X",
    "─": "-", "│": "|", "┌": "+", "┐": "+", "└": "+", "┘": "+", "├": "+", "┤": "|", "┬": "+",
    "┴": "+", "┼": "+", "━": "=", "┃": "#", "╌": "-", "┊": ":", "═": "=", "║": "#",
    "█": "#", "▓": "%", "▒": "=", "░": ".", "▀": '"', "▄": "_", "▌": "|", "▏": "|", "▎": "|",
    "▍": "|", "▋": "#", "▊": "#", "▉": "#", "▁": "_", "▂": "_", "▃": "-", "▅": "=", "▆": "#",
    "▇": "#", "▪": "O",
}
# fmt: on
# What both the kernel's own font and the usual replacement fonts of the Linux console have.
_ON_CONSOLE = frozenset("─│┌┐└┘├┤┬┴┼█▒░■←→↑↓·±²÷°")
# Control codes, and the invisible marks that reorder or break a line of text.
_CONTROL = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
# Terminals and Rich must agree on every width, or the rest of the row slides. Rich gives a spacing
# vowel sign no cell where terminals give it one, so scripts that have them go into Latin letters.
_DISPUTED = re.compile(
    "[\u0900-\u0dff\u1000-\u109f\u1780-\u17ff"  # India's scripts, Burmese and Khmer.
    "\u2630-\u2637\u268a-\u268f\u3248-\u324f\u4dc0-\u4dff\U0001d300-\U0001d376"  # Since resized.
    "\U0001f1e6-\U0001f1ff]"  # A flag's two letters.
)
# Fillers, and what joins, restyles or tints an emoji, whose width is then each terminal's guess.
_DROPPED = re.compile(
    "[\u00ad\u200d\u20e3\u3164\ufe0e\ufe0f\uffa0\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
)
_SYMBOL = re.compile("|".join(map(re.escape, sorted(SPELLINGS, key=len, reverse=True))) + "|[^ -~]")


class Glyphs(Enum):
    UNICODE = "unicode"
    CONSOLE = "console"
    ASCII = "ascii"

    def spell(self, text: str) -> str:
        """`printed`, less whatever terminals measure differently: text for a screen."""
        return text if text.isascii() and text.isprintable() else _steady(self.printed(text))

    def printed(self, text: str) -> str:
        """One line of `text` in this set's characters, with control codes turned into spaces."""
        return text if text.isascii() and text.isprintable() else _spell(self, text)


@lru_cache(maxsize=4096)
def _steady(text: str) -> str:
    return "".join(
        _in_ascii(char) if _DISPUTED.match(char) or unicodedata.category(char) == "Mc" else char
        for char in _DROPPED.sub("", text)
    )


@lru_cache(maxsize=4096)
def _spell(glyphs: Glyphs, text: str) -> str:
    text = _CONTROL.sub(" ", text)
    if glyphs is Glyphs.UNICODE:
        return text
    kept = _ON_CONSOLE if glyphs is Glyphs.CONSOLE else frozenset()
    return _SYMBOL.sub(lambda m: m[0] if kept.issuperset(m[0]) else _in_ascii(m[0]), text)


def _in_ascii(symbol: str) -> str:
    if symbol in SPELLINGS:
        return SPELLINGS[symbol]
    from anyascii import anyascii

    return anyascii(symbol)


def unspelt(text: str) -> list[str]:
    """The symbols in `text` that the table lacks, and that could lose their meaning in ASCII."""
    text = unicodedata.normalize("NFC", text.replace("\n", " ").replace("\t", " "))
    return sorted({s for s in _SYMBOL.findall(text) if s not in SPELLINGS and not _is_prose(s)})


def _is_prose(char: str) -> bool:
    """Any language's letters, vowel signs, punctuation, money and spaces are transliterated."""
    is_accent = unicodedata.name(char, "").startswith("COMBINING")
    return unicodedata.category(char).startswith(("L", "M", "P", "Sc", "Zs")) and not is_accent


def glyphs_for(choice: str) -> Glyphs:
    """The set named by `choice`; for "auto", the richest that the terminal and locale allow."""
    if choice != "auto":
        return Glyphs(choice)
    # Python turns the C locale into C.UTF-8 for itself, and leaves this trace in LC_CTYPE.
    coerced = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") == "C.UTF-8"
    names = ("LC_ALL", "LANG") if coerced else ("LC_ALL", "LC_CTYPE", "LANG")
    locale = next(filter(None, map(os.environ.get, names)), "C")
    if os.name != "nt" and "utf8" not in locale.lower().replace("-", ""):
        return Glyphs.ASCII
    return Glyphs.CONSOLE if os.environ.get("TERM") == "linux" else Glyphs.UNICODE
