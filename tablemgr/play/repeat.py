"""Keeps the keypad at a prompt that repeats, as quick stakes do."""

from tablemgr.errors import Refusal
from tablemgr.games.prompt import ENTER
from tablemgr.i18n import _


class Repeat:
    """The keys that lead to a repeating prompt, and how many entries have been made from it."""

    def __init__(self, line: tuple[str, ...] = ()) -> None:
        self.line = line
        """Empty while no prompt repeats."""
        self._entries = 0
        self._refused = self._warned = False

    def follow(self, line: tuple[str, ...], refused: bool) -> None:
        """Takes note of what the last key left: the line, which may have left the prompt, and any refusal."""
        if line[: len(self.line)] != self.line:
            self.line = ()
        self._refused, self._warned = refused and not self._warned, False

    def check(self, line: tuple[str, ...], key: str) -> None:
        """Refuses one Enter straight after a refusal: it was probably meant to end an amount, not to deal."""
        if key == ENTER and self._refused and self.line and line == self.line:
            self._warned = True
            raise Refusal(_("Quick stakes are on, so check the bets. − undoes one, and Enter deals."), "key")

    def if_refused(self, line: tuple[str, ...], key: str) -> tuple[str, ...]:
        """The line that a refusal of the key leaves. After an Enter, the next keys begin another entry."""
        return self.line if key == ENTER and self.line else line

    def can_undo(self, line: tuple[str, ...]) -> bool:
        return bool(self._entries and self.line and line == self.line)

    def entered(self) -> tuple[str, ...]:
        self._entries += 1
        return self.line

    def undone(self) -> tuple[str, ...]:
        self._entries -= 1
        return self.line
