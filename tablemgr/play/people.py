"""The menu's questions about people: who is meant, and their buy-ins, seats, tips and chips."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.away import away_name, choose_away
from tablemgr.games.commands import Spot
from tablemgr.games.dialogue import Asking, Context, Dialogue, MenuItem, NameBettor, Request
from tablemgr.games.prompt import ENTER, PLUS
from tablemgr.games.state import AwayBettor, StandingBet
from tablemgr.i18n import _
from tablemgr.money import Cents, show
from tablemgr.play.table import Table
from tablemgr.records import Record


class BuyIn(Record, frozen=True):
    amount: Cents
    bettor: str | None
    box: int = 0
    """With no bettor, the empty box at which the newcomer will bet."""


class Tip(Record, frozen=True):
    amount: Cents


class ColourUp(Record, frozen=True):
    amount: Cents
    bettor: str


class SitOut(Record, frozen=True):
    bettor: str
    name: str


class LeaveTable(Record, frozen=True):
    bettor: str
    name: str
    chips: Cents


class TakeBack(Record, frozen=True):
    """Voids the latest buy-in, tip, colour-up or leaving."""


def ask_bettor(
    table: Table,
    context: Context,
    text: str,
    others: Iterable[tuple[str, str, NameBettor]] = (),
    *,
    betting_only: bool = False,
) -> Asking[NameBettor]:
    """Asks who: by box, then by position if the box has several. `others` are more answers, on free keys."""
    game, away = table.game, () if betting_only else context.away()
    boxes: dict[int, list[tuple[str, str, NameBettor]]] = {}
    for box, position, bettor in table.seated():
        label = game.bettor_name(context.names, bettor, box, position)
        boxes.setdefault(box, []).append((str(position), label, NameBettor(bettor, box, position)))
    for who in reversed(away):
        for bet in who.places:
            seat = NameBettor(who.bettor, bet.box, bet.position)
            boxes.setdefault(bet.box, [("", away_name(who, context.names), seat)])
    options: dict[str, tuple[str, list[tuple[str, str, NameBettor]]]] = {
        key: (label, [(key, label, seat)]) for key, label, seat in others
    }
    for box, on_box in boxes.items():
        options[str(box % 10)] = _box_label(table, box, (each[1] for each in on_box)), on_box
    listed = [(key, *options[key]) for key in sorted(options, key=lambda key: (key == "0", key))]
    on_box, touched = yield from d.choose_box(
        text, [*listed, *([(PLUS, _("Sitting out or waiting…"), [])] if away else [])]
    )
    if not on_box:
        who = yield from choose_away(text, away, context.names)
        return NameBettor(who.bettor, *next(((bet.box, bet.position) for bet in who.places), (0, 0)))
    for _key, _label, seat in on_box:
        if len(on_box) == 1 or seat.position == touched:
            return seat
    return (yield from d.choose(_("Box {box}: which bettor?").format(box=on_box[0][2].box), on_box))


def _box_label(table: Table, box: int, names: Iterable[str]) -> str:
    who = ", ".join(names) or _("empty")
    return f"{table.game.spot_name(Spot(box))} · {who}"


def _box_numbers(table: Table, context: Context) -> list[int]:
    return sorted(box.number for box in table.game.view(table.state, context.names).boxes)


def _standing(table: Table) -> tuple[StandingBet, ...]:
    return table.state.next_opening(table.terms).bets


def _name(table: Table, context: Context, seat: NameBettor) -> str:
    for who in context.away():
        if who.bettor == seat.bettor:
            return away_name(who, context.names)
    return _box_label(
        table, seat.box, [table.game.bettor_name(context.names, seat.bettor, seat.box, seat.position)]
    )


def _ask_above_zero(text: str, hint: str) -> Asking[Cents]:
    if not (amount := (yield from d.ask_amount(text, hint))):
        raise Refusal(_("Key an amount above 0"), "amount")
    return amount


def buy_in(table: Table, context: Context) -> MenuItem:
    def ask() -> Dialogue:
        amount = yield from _ask_above_zero(_("Buy-in"), _("The cash changed, then Enter"))
        newcomers = [
            (
                str(box),
                _box_label(table, box, ()) if box else _("Someone not yet betting"),
                NameBettor("", box, 1),
            )
            for box in (*_box_numbers(table, context), 0)
        ]
        question = _("Whose buy-in of {amount}?").format(amount=show(amount))
        seat = yield from ask_bettor(table, context, question, newcomers)
        return Request(BuyIn(amount, seat.bettor) if seat.bettor else BuyIn(amount, None, seat.box))

    return MenuItem("6", _("Buy-in"), ask, table.game.house_banked)


def name_bettor(table: Table, context: Context) -> MenuItem:
    def ask() -> Dialogue:
        return Request((yield from ask_bettor(table, context, _("Name which bettor?"))))

    return MenuItem("/", _("Name a bettor"), ask, bool(table.seated() or context.away()))


def people(table: Table, context: Context) -> MenuItem:
    return MenuItem(ENTER, _("People and tips"), _PeopleMenu(table, context).ask, table.game.house_banked)


class _PeopleMenu:
    def __init__(self, table: Table, context: Context) -> None:
        self.table, self.context = table, context

    def ask(self) -> Dialogue:
        table, context = self.table, self.context
        seated, away, between = bool(table.seated()), bool(context.away()), table.between_rounds
        last = context.last_movement()
        items = (
            MenuItem("1", _("Sit out"), self._sit_out, between and seated),
            MenuItem("2", _("Come back or sit down"), self._come_back, between and away),
            MenuItem("3", _("Move box"), self._move, between and seated),
            MenuItem("4", _("Play another box"), self._another_box, between and seated),
            MenuItem("5", _("Tip"), self._tip),
            buy_in(table, context),
            MenuItem("7", _("Colour up"), self._colour_up, seated or away),
            MenuItem("8", _("Leave the table"), self._leave, (between and seated) or away),
            MenuItem("9", _("Take back a buy-in, tip…"), partial(self._take_back, last), bool(last)),
        )
        return d.menu(_("People and tips"), items)

    # Seats

    def _ask_bet(self, text: str) -> Asking[tuple[StandingBet, str]]:
        seat = yield from ask_bettor(self.table, self.context, text, betting_only=True)
        bet = next(
            bet for bet in _standing(self.table) if (bet.box, bet.position) == (seat.box, seat.position)
        )
        return bet, _name(self.table, self.context, seat)

    def _boxes_for(self, bettor: str) -> Iterator[tuple[str, str, int]]:
        """The boxes with room on which that person has no bet yet, each with who is there."""
        table, names, taken = self.table, self.context.names, self._taken(bettor)
        away = {who.bettor: away_name(who, names) for who in self.context.away()}
        for box in sorted(box.number for box in table.game.view(table.state, names).boxes if box.invitation):
            there = [bet for bet in taken if bet.box == box]
            if all(bet.bettor != bettor for bet in there):
                who = (
                    away.get(bet.bettor) or table.game.bettor_name(names, bet.bettor, box, bet.position)
                    for bet in there
                )
                yield str(box), _box_label(table, box, who), box

    def _taken(self, bettor: str) -> list[StandingBet]:
        """The places that have a bet, or are kept for anyone but that person."""
        kept = (bet for who in self.context.away() if who.bettor != bettor for bet in who.places)
        return [*_standing(self.table), *kept]

    def _bets_at(self, box: int, bet: StandingBet, wanted: int = 0) -> Iterator[c.Bet | c.SideBet]:
        """Those stakes on a box: at the wanted position if it is free, or else behind the holder."""
        holder = min((each.position for each in _standing(self.table) if each.box == box), default=1)
        taken = {each.position for each in self._taken(bet.bettor) if each.box == box}
        position = wanted if wanted and wanted not in taken else holder
        while position in taken:
            position += 1
        yield c.Bet(box, position, bet.bettor, bet.amount)
        yield from (c.SideBet(box, position, stake, kind) for kind, stake in bet.beside.items())

    def _ask_stake(self, box: int, bettor: str) -> Dialogue:
        text = _("{place}: bet").format(place=self.table.game.spot_name(Spot(box)))
        amount = yield from _ask_above_zero(text, _("Amount, then Enter"))
        return d.play(*self._bets_at(box, StandingBet(box, 0, bettor, amount)))

    def _sit_out(self) -> Dialogue:
        bet, name = yield from self._ask_bet(_("Who sits out?"))
        return Request(SitOut(bet.bettor, name))

    def _come_back(self) -> Dialogue:
        who: AwayBettor = yield from choose_away(_("Who sits down?"), self.context.away(), self.context.names)
        places = "; ".join(_box_label(self.table, bet.box, [show(bet.amount)]) for bet in who.places)
        same = [(PLUS, _("As before: {bets}").format(bets=places), 0)] if who.sitting_out else []
        text = _("{name}: at which box?").format(name=away_name(who, self.context.names))
        box, _touched = yield from d.choose_box(text, [*same, *self._boxes_for(who.bettor)])
        if box:
            return (yield from self._ask_stake(box, who.bettor))
        kept = (replace(bet, tip=0) for bet in who.places)  # a bet for the dealer is for one round only
        return d.play(*(each for bet in kept for each in self._bets_at(bet.box, bet, bet.position)))

    def _move(self) -> Dialogue:
        bet, name = yield from self._ask_bet(_("Who moves?"))
        text = _("{name}: to which box?").format(name=name)
        box, _touched = yield from d.choose_box(text, [*self._boxes_for(bet.bettor)])
        commands = (c.Bet(bet.box, bet.position, bet.bettor, 0), *self._bets_at(box, bet))
        return d.Play(commands, _("{name} moves to box {box}. − undoes it.").format(name=name, box=box))

    def _another_box(self) -> Dialogue:
        bet, name = yield from self._ask_bet(_("Who plays another box?"))
        text = _("{name}: which other box?").format(name=name)
        box, _touched = yield from d.choose_box(text, [*self._boxes_for(bet.bettor)])
        return (yield from self._ask_stake(box, bet.bettor))

    # Chips

    def _tip(self) -> Dialogue:
        return Request(Tip((yield from _ask_above_zero(_("Tip"), _("Amount, then Enter")))))

    def _colour_up(self) -> Dialogue:
        seat = yield from ask_bettor(self.table, self.context, _("Who colours up?"))
        text = _("{name}: colour up").format(name=_name(self.table, self.context, seat))
        amount = yield from _ask_above_zero(text, _("The value of the chips changed, then Enter"))
        return Request(ColourUp(amount, seat.bettor))

    def _leave(self) -> Dialogue:
        seat = yield from ask_bettor(self.table, self.context, _("Who leaves?"))
        name = _name(self.table, self.context, seat)
        text = _("{name}: chips taken away").format(name=name)
        chips = yield from d.ask_amount(text, _("Their value, or 0, then Enter"))
        return Request(LeaveTable(seat.bettor, name, chips))

    def _take_back(self, last: str) -> Dialogue:
        return d.confirm(_("Take back “{entry}”?").format(entry=last), _("Yes, void it"), Request(TakeBack()))
