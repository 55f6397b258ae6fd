"""What the keypad can ask of the screen that hosts it, and the menu items that ask."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from tablemgr.errors import Refusal
from tablemgr.games import dialogue as d
from tablemgr.games.commands import Script
from tablemgr.games.dialogue import Context, Dialogue, Mend, MenuItem, Play, Request
from tablemgr.i18n import _
from tablemgr.play.people import buy_in, name_bettor, people
from tablemgr.play.table import Table
from tablemgr.records import Record

Extra: TypeAlias = Callable[[Table, Context], MenuItem]
"""An item that a host adds to the menu. Keys 6 and 7, and the operator keys, are free for them."""

MOST_NOT_KEYED = 999


class Intervene(Record, frozen=True):
    """Commands for the round on the felt, even if it has settled."""

    commands: Script


Change: TypeAlias = Play | Mend | Intervene


class Approve(Record, frozen=True):
    """Asks for a supervisor's approval of `what`, then the host passes `action` to `Keypad.perform`."""

    action: Change
    what: str


class SkipRounds(Record, frozen=True):
    rounds: int


class CallSupervisor(Record, frozen=True):
    pass


def call_supervisor(_table: Table, _context: Context) -> MenuItem:
    return MenuItem("7", _("Call the supervisor"), partial(d.at_once, Request(CallSupervisor())))


def not_keyed(table: Table, _context: Context) -> MenuItem:
    def ask() -> Dialogue:
        rounds, fraction = divmod((yield from d.ask_amount(_("How many rounds were not keyed?"))), 100)
        if fraction or not 1 <= rounds <= MOST_NOT_KEYED:
            raise Refusal(_("Key a whole number from 1 to {most}").format(most=MOST_NOT_KEYED), "key")
        return Request(SkipRounds(rounds))

    return MenuItem("0", _("Rounds not keyed"), ask, table.between_rounds)


LIVE_EXTRAS: tuple[Extra, ...] = (buy_in, call_supervisor, name_bettor, not_keyed, people)
