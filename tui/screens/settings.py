"""How the tutor looks and reads numbers, and starting again."""

from collections.abc import Sequence
from functools import partial

from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.screens.menus import ChoiceScreen, MenuScreen, enter
from tui.widgets.host import host
from tui.widgets.menu import Item

# Saved name: its label, what it is for, and a label for each saved value.
_SETTINGS = {
    "theme": (
        "Theme",
        "With 16 colours or none, the tutor keeps your terminal's own background.",
        {"auto": "automatic", "dark": "dark", "light": "light"},
    ),
    "colours": (
        "Colours",
        "With 16 colours or none, regions are hatched instead of tinted.",
        {"auto": "automatic", "truecolor": "true colour", "256": "256", "standard": "16"}
        | {"none": "none"},
    ),
    "glyphs": (
        "Characters",
        "Choose ASCII if curves or formulas show as boxes or gaps.",
        {"auto": "automatic", "unicode": "Unicode", "console": "Linux console", "ascii": "ASCII"},
    ),
    "decimal": (
        "Decimal mark",
        "It settles a number that you type, such as 1,250, which could be read in two ways.",
        {"auto": "ask me", ".": "point", ",": "comma"},
    ),
}


class SettingsScreen(MenuScreen):
    BINDINGS = [enter("change")]

    def __init__(self) -> None:
        super().__init__("Settings")

    def items(self) -> Sequence[Item]:
        items = []
        for name, (label, detail, values) in _SETTINGS.items():
            value = values.get(self.session.progress.setting(name, "auto"), values["auto"])
            if name == "glyphs" and self.session.force_ascii:
                value += " (but --ascii holds for now)"
            line = [Span(f"{label:<14}"), Span(value, Role.LIVE)]
            items.append(Item(line, partial(self._change, name), detail))
        reset = Item([Span("Reset my progress…")], self._confirm_reset, "You will be asked first.")
        # A class's answers are the teacher's record too.
        return items if self.session.served else [*items, Item([]), reset]

    def _change(self, name: str) -> None:
        progress, values = self.session.progress, list(_SETTINGS[name][2])
        now = progress.setting(name, "auto")
        progress.set(name, values[(values.index(now) + 1) % len(values) if now in values else 0])
        host(self).restyle()

    def _confirm_reset(self) -> None:
        question = (
            f"Forget every page that you have seen and every answer that you have given in "
            f"“{self.session.course.title}”? This cannot be undone."
        )
        choices = [("No, keep my progress", None), ("Yes, forget it all", self._reset)]
        self.go(ChoiceScreen("Settings › Reset my progress", question, choices))

    def _reset(self) -> None:
        self.session.progress.reset()
        self.say("Your progress has been reset.")
