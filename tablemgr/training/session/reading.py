"""A reader at the school: a keying task takes its cards as the live table does, and no question takes one."""

from tablemgr.i18n import _
from tablemgr.play.screen import Response, Screen
from tablemgr.readers.held import HeldCard, HeldCards
from tablemgr.readers.messages import CardMessage
from tablemgr.readers.way_in import WayIn
from tablemgr.training.blackjack.keying import Keying
from tablemgr.training.session.sitting import Sitting


def takes_no_card() -> Response:
    return Response("refused", warning=_("No card is wanted here. The reader is for keying a round."))


class SchoolWayIn:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._way_in: WayIn | None = None

    def _current(self) -> WayIn | None:
        """The way in to the task in hand. Held cards end with their task, whose round was only a drill."""
        task = self._sitting.step.task if self._sitting.step else None
        if not isinstance(task, Keying) or task.verdict or self._sitting.asks_to_stop:
            return None
        if self._way_in is None or self._way_in.keypad is not task.keypad:
            self._way_in = WayIn(task.keypad, HeldCards(), self._sitting)
        return self._way_in

    @property
    def waiting(self) -> tuple[HeldCard, ...]:
        return way_in.waiting if (way_in := self._current()) else ()

    def offer(self, message: CardMessage) -> Response:
        return way_in.offer(message) if (way_in := self._current()) else takes_no_card()

    def press(self, key: str) -> Response:
        return (self._current() or self._sitting).press(key)

    def screen(self) -> Screen:
        return (self._current() or self._sitting).screen()
