"""An app that paints nothing while the terminal is behind, and then only the latest state."""

from contextlib import ExitStack

from textual.app import App
from textual.driver import Driver


class PacedApp(App[None]):
    _hold: ExitStack | None = None

    def get_driver_class(self) -> type[Driver]:
        driver = super().get_driver_class()
        if driver.__name__ != "LinuxDriver":  # Windows, or a browser under `textual serve`.
            return driver
        from tui.terminal.posix import PacedDriver

        return PacedDriver

    def hold_frames(self, held: bool) -> None:
        """During a batch, Textual only notes what has changed."""
        if held and self._hold is None:
            self._hold = ExitStack()
            self._hold.enter_context(self.batch_update())
        elif not held and self._hold is not None:
            self._hold.close()
            self._hold = None
            for screen in self.screen_stack[-1:]:
                screen.check_idle()

    def post_display_hook(self) -> None:
        # A resize or a new screen makes a frame even during a batch, and that frame is lost.
        if self._hold is not None:
            self.screen.refresh()
