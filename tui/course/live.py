"""Live numbers: `[91.3](#rss "step=2")` shows the figure's fact, written the way 91.3 is."""

import math
import re

from tui.course.expressions import evaluate
from tui.draw import numbers
from tui.figures.core.scene import Scene

LIVE = re.compile(r'\[([^\[\]\n]{1,200})\]\(#(\w+)(?:\s+\\?"([^"\\\n]{0,300})\\?")?\)')
"""Groups: the written value, the fact, and any changes to the figure. TOML may escape quotes."""
_NUMBER = re.compile(r"[-−]?[\d,]*\.?(\d*)(%?)")
# Marks from the private-use area carry a live number through Markdown untouched.
OPEN, CLOSE = "\ue000", "\ue001"


def value_of(reference: re.Match[str], scene: Scene) -> str:
    written, fact, changes = reference.groups()
    value = evaluate(f"{fact}({changes})" if changes else fact, scene)
    if isinstance(value, str):
        return value
    form = _NUMBER.fullmatch(written)
    if not form or not math.isfinite(value):
        return numbers.number(value) if value % 1 else numbers.fixed(value, 0)
    decimals = min(len(form[1]), 12)
    return numbers.percent(value, decimals) if form[2] else numbers.fixed(value, decimals)


def fill(markdown: str, scene: Scene | None) -> str:
    """Markdown with its live numbers marked. With no scene they stay as written."""

    def marked(reference: re.Match[str]) -> str:
        value = value_of(reference, scene) if scene else reference[1]
        # A value may be a name from a table, and must not be read as Markdown.
        return OPEN + re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", value) + CLOSE

    return LIVE.sub(marked, markdown)


def rewritten(reference: re.Match[str], value: str) -> str | None:
    """The reference with `value` written in it, if the brackets can hold that value."""
    if not value or len(value) > 200 or any(char in value for char in '[]"\\'):
        return None
    return f"[{value}{reference.string[reference.end(1) : reference.end()]}"
