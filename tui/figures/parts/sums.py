"""Arithmetic on screen that a reader can check with a calculator."""

from collections.abc import Callable, Sequence

from tui.draw import numbers

_MOST_EXTRA = 2


def mean_line(mean: float, count: int) -> str:
    """The division that gives a mean, as a line of working."""
    return f"  {numbers.number(mean * count, 4)} / {count:,} = {numbers.number(mean)}"


def wrong_line(error: float, count: int) -> str:
    """The same for an error rate."""
    return f"  {error * count:.0f} wrong / {count:,} = {numbers.percent(error)}"


def decimals_of(value: float, digits: int) -> int | None:
    """The decimals that `value` has at so many figures; None if it is written with an exponent."""
    text = numbers.number(value, digits)
    return None if "e" in text else len(text.partition(".")[2])


def worked(
    formula: Callable[..., float], terms: Sequence[float], decimals: Sequence[int | None]
) -> list[str]:
    """The terms and then the result, as text. `decimals` has the fewest for each of them.

    A decimal or two more are shown if the rounded terms would not give the rounded result. If
    even that fails, the result is worked from the terms as shown.
    """
    values = [*map(float, terms), float(formula(*terms))]
    for extra in range(_MOST_EXTRA + 1):
        texts = [_text(value, least, extra) for value, least in zip(values, decimals, strict=True)]
        shown = formula(*(float(text.replace(",", "")) for text in texts[:-1]))
        if (result := _text(shown, decimals[-1], extra)) == texts[-1]:
            break
    return [*texts[:-1], result]


def _text(value: float, decimals: int | None, extra: int) -> str:
    if decimals is None:
        return numbers.number(value, 4 + extra)
    # A count stays whole.
    return numbers.fixed(value, 0 if not decimals and not value % 1 else decimals + extra)
