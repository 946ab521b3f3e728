"""The least that a Textual app can be: one line of text, which a key changes."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class Bare(App[None]):
    presses = 0

    def compose(self) -> ComposeResult:
        yield Static("bare 0")

    def on_key(self) -> None:
        self.presses += 1
        self.query_one(Static).update(f"bare {self.presses}", layout=False)


if __name__ == "__main__":
    Bare().run()
