"""Tells a keyboard-wedge scanner's keys from a person's, by the prefix that begins each scan."""

from tablemgr.readers.codes import CodeReader, garbled
from tablemgr.readers.messages import Tell

END = "\r"
"""What the caller gives for Enter or Tab."""
LONGEST_PAUSE = 0.5
"""Seconds between two keys of one scan."""
BURST = 0.06
"""Seconds within which a key after a scan's end may still be the scanner's."""


class WedgeKeys:
    def __init__(self, prefix: str, codes: CodeReader, tell: Tell) -> None:
        self._prefix, self._codes, self._tell = prefix, codes, tell
        self._code: str | None = None
        self._last_at = float("-inf")
        self._read_well = True

    def takes(self, text: str, at: float, *, on_keypad: bool = False) -> bool:
        """Whether the key is the scanner's. `at` is when it was struck, however late it is handled."""
        pause = abs(at - self._last_at)
        if self._code is not None and (pause > LONGEST_PAUSE or text == self._prefix):
            self._code = None
            self._tell(garbled())
        if text == self._prefix:
            self._code = ""
        elif self._code is None:
            # CR and LF are two Enters. After a bad code, a pedal may have cut in, and the rest is to come.
            second_end = text in (END, "\n") and not on_keypad
            if pause > BURST or (self._read_well and not second_end):
                return False
        elif text in (END, "\n"):
            code, self._code = self._code.strip(), None
            message = self._codes.read(code, at) if code else garbled()
            self._read_well = getattr(message, "condition", "") != "rubbish"
            if message:
                self._tell(message)
        else:
            self._code += text
        self._last_at = at
        return True
