"""An evening's keypad: the table's own keys, with nobody to call and nobody to approve."""

from msgspec.structs import replace

from tablemgr.evening.party import Evening
from tablemgr.games.commands import Join
from tablemgr.games.dialogue import NameBettor
from tablemgr.i18n import N_
from tablemgr.play.key_help import AT_ANY_TIME
from tablemgr.play.keypad import Keypad
from tablemgr.play.requests import Approve
from tablemgr.play.screen import Response, Screen

_OWN_KEYS = (
    AT_ANY_TIME,
    (
        (N_("−  or  ⌫"), N_("Undoes")),
        ("*", N_("Redoes what was undone")),
        (".", N_("Opens the menu")),
        ("F2", N_("Rules")),
        ("F3", N_("The score")),
        ("F5", N_("Game and stakes")),
        ("F11", N_("Full screen")),
    ),
)


class EveningKeys:
    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._keypad = Keypad(evening.table, evening.name_of, confirms_touch=True)

    def press(self, key: str) -> Response:
        arrivals = self._evening.arrivals
        response = self._keypad.press(key)
        if isinstance(response.request, Approve):
            return self._keypad.perform(response.request.action)
        if self._evening.arrivals > arrivals:
            joined = self._evening.table.keyed.script[-1]
            assert isinstance(joined, Join)
            return replace(response, request=NameBettor(joined.bettor, joined.seat, 1))
        return response

    def screen(self) -> Screen:
        screen = self._keypad.screen()
        return replace(screen, key_help=(*screen.key_help, _OWN_KEYS))
