"""The one error that users see."""

from collections.abc import Iterable

OUT_OF_MEMORY = "There is not enough memory for that. Try fewer rows, columns or trees."


class InputError(Exception):
    """A mistake in what the user gave us. The message names the cause and is shown as it is."""

    @property
    def reason(self) -> str:
        """The first sentence. What follows is advice on flags."""
        return str(self).split(". ")[0].removesuffix(".") + "."


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest real name, or the first few when none is near."""
    from difflib import get_close_matches

    by_lower = {candidate.lower(): candidate for candidate in known}
    if near := get_close_matches(name.lower(), by_lower, n=1, cutoff=0.5):
        return f"Did you mean '{by_lower[near[0]]}'?"
    names = list(by_lower.values())
    if not names:
        return "There are none to choose from."
    return f"Choose from: {', '.join(names[:12])}{', ...' if len(names) > 12 else '.'}"
