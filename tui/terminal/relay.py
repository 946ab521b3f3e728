"""The terminal's input, less whatever would crash or stall Textual's reader."""

import os
import select
import time
from codecs import getincrementaldecoder
from contextlib import suppress
from threading import Event

HUNG_UP = 129
_TICK = 0.04
_LONGEST_PAUSE_IN_A_PASTE = 1.0
_LONGEST_LAST_KEYS = 5.0
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_QUIT = "\x11\x11"  # Twice, in case the first completes a sequence that was cut short.


class Relay:
    def __init__(self) -> None:
        self.leaving = False
        """Set it to quit the tutor, after every key that has been typed."""
        self.is_there = True
        """False once the terminal has hung up."""

    def run(self, terminal: int, cleaned: int, stop: Event) -> None:
        """Copy from `terminal` to `cleaned` until `stop` is set, and then close `cleaned`."""
        decode = getincrementaldecoder("utf-8")(errors="ignore").decode
        last, pasting, heard_at = "", False, 0.0
        with suppress(BrokenPipeError), open(cleaned, "wb", buffering=0) as pipe:
            while self.is_there and not stop.is_set():
                text = ""
                if select.select([terminal], [], [], 0 if self.leaving else _TICK)[0]:
                    data, heard_at = _read(terminal), time.monotonic()
                    self.is_there = bool(data)
                    text = decode(data) if data else _PASTE_END * pasting + _QUIT
                elif self.leaving:
                    text, self.leaving = _PASTE_END * pasting + _QUIT, False
                elif pasting and time.monotonic() - heard_at > _LONGEST_PAUSE_IN_A_PASTE:
                    text = _PASTE_END
                elif last.endswith("\x1b") and not pasting:
                    text = "[27u"  # It was the Esc key. Textual would wait up to 0.2 s to be sure.
                if text:
                    last = last[-len(_PASTE_END) :] + text
                    start, end = last.rfind(_PASTE_START), last.rfind(_PASTE_END)
                    pasting = start > end if start != end else pasting
                    pipe.write(text.encode())
            if not self.is_there:
                # The last keys are acted on first. There is no terminal left to restore.
                stop.wait(_LONGEST_LAST_KEYS)
                os._exit(HUNG_UP)


def _read(terminal: int) -> bytes:
    try:
        return os.read(terminal, 4096)
    except OSError:
        return b""
