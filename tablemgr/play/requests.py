"""What the keypad can ask of the screen that hosts it, and the menu items that ask."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from tablemgr.errors import Refusal
from tablemgr.games import dialogue as d
from tablemgr.games.commands import Script, Spot
from tablemgr.games.dialogue import Asking, Context, Dialogue, Mend, MenuItem, NameBettor, Play, Request
from tablemgr.i18n import _
from tablemgr.money import Cents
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


class BuyIn(Record, frozen=True):
    amount: Cents
    bettor: str | None


class CallSupervisor(Record, frozen=True):
    pass


def ask_bettor(table: Table, context: Context, text: str, nobody: str = "") -> Asking[NameBettor | None]:
    """Asks which bettor: by box, then by position if the box has several."""
    seated = [NameBettor(bettor, box, position) for box, position, bettor in table.seated()]
    boxes: dict[int, list[tuple[str, str, NameBettor]]] = {}
    for seat in seated:
        label = table.game.bettor_name(context.names, seat.bettor, seat.box, seat.position)
        boxes.setdefault(seat.box, []).append((str(seat.position), label, seat))
    options = [
        (str(box % 10), f"{table.game.spot_name(Spot(box))} · {', '.join(o[1] for o in on_box)}", box)
        for box, on_box in boxes.items()
    ]
    box = yield from d.choose(
        text, [*options, *([("+" if 10 in boxes else "0", nobody, 0)] if nobody else [])]
    )
    if not box:
        return None
    if len(boxes[box]) == 1:
        return boxes[box][0][2]
    return (yield from d.choose(_("Box {box}: which bettor?").format(box=box), boxes[box]))


def buy_in(table: Table, context: Context) -> MenuItem:
    def ask() -> Dialogue:
        amount = yield from d.ask_amount(_("Buy-in"), _("The cash changed, then Enter"))
        if not amount:
            raise Refusal(_("A buy-in is above 0"), "amount")
        seat = yield from ask_bettor(table, context, _("Whose buy-in?"), _("Someone not yet betting"))
        return Request(BuyIn(amount, seat.bettor if seat else None))

    return MenuItem("6", _("Buy-in"), ask, table.game.house_banked)


def call_supervisor(_table: Table, _context: Context) -> MenuItem:
    return MenuItem("7", _("Call the supervisor"), partial(d.at_once, Request(CallSupervisor())))


def name_bettor(table: Table, context: Context) -> MenuItem:
    def ask() -> Dialogue:
        return Request((yield from ask_bettor(table, context, _("Name which bettor?"))))

    return MenuItem("/", _("Name a bettor"), ask, bool(table.seated()))


def not_keyed(table: Table, _context: Context) -> MenuItem:
    def ask() -> Dialogue:
        rounds, fraction = divmod((yield from d.ask_amount(_("How many rounds were not keyed?"))), 100)
        if fraction or not 1 <= rounds <= MOST_NOT_KEYED:
            raise Refusal(_("Key a whole number from 1 to {most}").format(most=MOST_NOT_KEYED), "key")
        return Request(SkipRounds(rounds))

    return MenuItem("0", _("Rounds not keyed"), ask, table.between_rounds)


LIVE_EXTRAS: tuple[Extra, ...] = (buy_in, call_supervisor, name_bettor, not_keyed)
