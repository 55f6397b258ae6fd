"""A round's payouts in words: the lines of the pay list, and the marks beside each bettor on the felt."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from tablemgr import games
from tablemgr.games.commands import Bet, Join, Leave, SideBet, Spot
from tablemgr.games.prompt import MENU, PLUS, STAR
from tablemgr.games.state import Result, Terms
from tablemgr.games.view import (
    BettorView,
    BoxCache,
    BoxView,
    FeltView,
    Names,
    PayLine,
    PayList,
    PayMark,
    Stage,
    Verb,
)
from tablemgr.games.words import kind_name, kind_sign, paid_or_taken, tone_of, wager_kinds
from tablemgr.i18n import Display, _, display, pgettext
from tablemgr.money import Cents, cut_text, figure
from tablemgr.play.events import Mended
from tablemgr.play.keyed_round import Step, Visit
from tablemgr.play.menus import WRONG_CARD
from tablemgr.play.payouts import Move, Payout, Payouts, aged, payouts_at
from tablemgr.play.table import Table
from tablemgr.play.who_pays import Parties

_ABOUT_THE_LAST_ROUND = {(MENU, key) for key in (WRONG_CARD[0], PLUS, STAR)}
"""How the lines of a mend, an irregularity and a mispay begin."""
_KIND_ORDER = {kind: index for index, kind in enumerate(wager_kinds())}

BoxMarks: TypeAlias = tuple[tuple[int, tuple[PayMark, ...]], ...]
"""Each position on a box, and its marks."""


class TableViews:
    """A table's felt and pay list. Most keys change neither a payout nor more than a box or two."""

    def __init__(self, reader: str = "") -> None:
        self._reader = reader
        self.boxes: BoxCache = {}
        self._listed: tuple[object, PayList] = None, PayList()
        self._marks: tuple[object, Mapping[int, BoxMarks]] = None, {}

    def felt(self, table: Table, names: Names, line: Sequence[str], *, refused: bool) -> FeltView:
        """The round in play or just settled; or, from the first key of its bets, the coming round alone.

        `line` is the entry being keyed. One that a limit has `refused` also brings up the coming stakes.
        """
        shown, keyed, view = table.shown, table.keyed, table.game.view
        betting = line[0] != MENU if line else refused
        if shown is keyed:
            felt = view(keyed.state, names, None, self.boxes)
        elif tuple(line[:2]) in _ABOUT_THE_LAST_ROUND and table.mendable:
            felt = view(shown.state, names)
        elif keyed.step.before or betting or keyed.opening.terms != shown.opening.terms:
            felt = view(keyed.state, names, None, self.boxes)
            if not felt.round_table:
                return felt
        else:
            felt = view(keyed.state, names, shown.state, self.boxes)
        if felt.round_table:
            return table.score.on(felt, names)
        key = _payouts_shown(table), display()
        if key != self._marks[0]:
            self._marks = key, _marks_by_box(key[0])
        return _with(felt, self._marks[1])

    def pays(self, table: Table, names: Names, chips: Sequence[Cents]) -> PayList:
        shown = table.shown
        payouts = _payouts_shown(table)
        last_round = _next_round(table).has_bets
        called = [names(payout.wager.bettor) for payout in payouts.values()]
        settled = shown.state.complete
        mend = _last_mend(shown.step), shown.step if shown.step.held else None
        bank = shown.game.bank_name(shown.state, names)
        key = payouts, mend, shown.result, settled, last_round, called, bank, chips, display()
        if key != self._listed[0]:
            cut_from = tuple(chips) if shown.game.house_banked else ()
            lines = pay_lines(
                payouts.values(), shown.step.result, shown.opening.terms, names, cut_from, bank, self._reader
            )
            self._listed = key, PayList(lines, settled, last_round, cut_from, not shown.game.house_banked)
        return self._listed[1]


def _last_mend(step: Step) -> Step | None:
    """A mend may change why a wager won, and nothing else about it."""
    return next((each for each in step.back() if isinstance(each.event, Mended)), None)


class _NextRound(NamedTuple):
    """How far the keys have gone from the settled round on the felt."""

    has_bets: bool = False
    """Its bets or terms have changed. A quick Enter alone is no sign that the last round has been paid."""
    was_keyed: bool = False
    """It has had an entry, even one that has been undone."""


def _next_round(table: Table) -> _NextRound:
    shown, keyed = table.shown, table.keyed
    if shown is keyed:
        return _NextRound()
    return _NextRound(True, True) if table.terms != shown.opening.terms else _keyed_so_far(keyed.visit)


@lru_cache(maxsize=1)
def _keyed_so_far(visit: Visit) -> _NextRound:
    """Entries carried over a mend of the settled round do not count, or they would dim its corrections."""
    visits = list(takewhile(lambda each: each.step.opening is visit.step.opening, visit.back()))
    carried = replaced.step.script if (replaced := visits[-1].before) else ()
    bets = (command for command in visit.step.script if isinstance(command, Bet | SideBet | Join | Leave))
    return _NextRound(
        any(bet not in carried for bet in bets),
        any(command not in carried for each in visits for command in each.step.script),
    )


def _payouts_shown(table: Table) -> Payouts:
    return _with_waiting(table.shown.visit, _next_round(table).was_keyed)


@lru_cache(maxsize=1)
def _with_waiting(visit: Visit, listed_before: bool) -> Payouts:
    """The round's payouts, and each blackjack or natural whose moment has not come."""
    payouts, result = payouts_at(visit), visit.step.result
    if listed_before:
        payouts = aged(payouts)
    naturals = {(hand.box, hand.hand) for hand in result.hands if hand.natural}
    if not naturals:
        return payouts
    waiting = {
        wager.key: Payout(wager, 0, "waiting")
        for wager in result.wagers
        if (wager.box, wager.hand) in naturals and wager.kind == "main"
    }
    return waiting | dict(payouts)


def _action(stage: Stage, move: Move) -> str:
    if stage == "waiting":
        return pgettext("a wager not yet to be paid", "Waits")
    return paid_or_taken(move.amount) if stage == "done" else move.text


def _moves(payout: Payout) -> tuple[Move, ...]:
    return (Move("settle", 0),) if payout.stage == "waiting" else payout.moves


# The pay list


def pay_lines(
    payouts: Iterable[Payout],
    result: Result,
    terms: Terms,
    names: Names,
    chips: tuple[Cents, ...],
    bank: str = "",
    reader: str = "",
) -> tuple[PayLine, ...]:
    """A line for each movement of chips: highest box first, its hands in order, then its side bets.

    `bank` is the name of the player who is the bank, if one is. The bettor `reader` is spoken to as “you”.
    """
    game = games.game(terms.game)
    reasons: dict[tuple[object, ...], str] = {}
    places: dict[int, str] = {}
    hands, style = {(hand.box, hand.hand) for hand in result.hands}, display()
    in_play = {wager.key for wager in result.wagers if wager.net is None}

    def reason(payout: Payout) -> str:
        wager = payout.wager
        if payout.stage == "waiting":
            text = _why_it_waits(payout)
        elif wager.key in in_play:  # its old reason would be told of cards that the hand no longer holds
            text = _("In play again")
        elif wager.net is not None and (wager.box, wager.hand) in hands:
            text = game.reason(wager, result, terms)
        else:
            text = _("No longer in the round")
        if wager.kind == "main" or kind_name(wager.kind) in text:
            return text
        return _("{name}: {total}").format(name=kind_name(wager.kind), total=text)

    lines: list[PayLine] = []
    for payout in sorted(payouts, key=_order):
        wager = payout.wager
        alike = (
            wager.box,
            wager.hand,
            wager.kind,
            wager.reason,
            wager.key in in_play,
            payout.stage,
            not payout.net,
            not payout.listed,
        )
        if alike not in reasons:
            reasons[alike] = reason(payout)
        if wager.box not in places:
            places[wager.box] = game.spot_name(Spot(wager.box))
        who = game.bettor_name(names, wager.bettor, wager.box, wager.position)
        if wager.to_tips:
            who = _("Tips")
        own = _lines(payout, who, reasons[alike], places[wager.box], chips, style)
        if bank:
            parties = Parties(
                who, bank, "player" if reader == wager.bettor else "bank" if reader == result.bank else ""
            )
            own = tuple(_as_sentence(line, payout, parties) for line in own)
        lines += own
    return tuple(lines)


def _as_sentence(line: PayLine, payout: Payout, parties: Parties) -> PayLine:
    action = parties.sentence(line.stage, Move(line.verb, line.amount))
    return replace(
        line, action=action, whole_stake=False, if_moved=parties.if_moved(payout), is_sentence=True
    )


def _order(payout: Payout) -> tuple[int, int, int, int]:
    wager = payout.wager
    return -wager.box, _KIND_ORDER[wager.kind], wager.hand, wager.position


def _why_it_waits(payout: Payout) -> str:
    if payout.listed:
        return _("Undone, so move no chips yet")
    if payout.wager.net is None:
        return _("Waits for the dealer's card")
    if payout.net != payout.wager.net:
        return _("Blackjack, paid in its turn")
    return _("The round is in play again")


@lru_cache(maxsize=1024)
def _lines(
    payout: Payout, who: str, reason: str, place: str, chips: tuple[Cents, ...], _style: Display
) -> tuple[PayLine, ...]:
    wager, stage = payout.wager, payout.stage

    def line(move: Move) -> PayLine:
        detail = [cut_text(move.amount, chips)] if move.amount > 0 and chips else []
        if move.amount and move.verb != "settle" and (payout.earlier or 0) * payout.net > 0:
            detail.append(_("{amount} in all").format(amount=figure(abs(payout.net))))
        return PayLine(
            wager.box,
            who,
            _action(stage, move),
            tone_of(move.amount),
            reason,
            " · ".join(filter(None, detail)),
            stage,
            place,
            wager.hand,
            wager.position,
            wager.kind,
            move.amount,
            stage != "changed" and move.verb == "settle" and move.amount in (0, -wager.stake),
            move.verb,
            payout.if_moved,
        )

    return tuple(map(line, _moves(payout)))


# The felt


def with_marks(felt: FeltView, payouts: Payouts) -> FeltView:
    """The felt with each bettor's payouts beside the stake."""
    return _with(felt, _marks_by_box(payouts))


def _marks_by_box(payouts: Payouts) -> Mapping[int, BoxMarks]:
    own: defaultdict[tuple[int, int], list[Payout]] = defaultdict(list)
    for payout in payouts.values():
        own[payout.wager.box, payout.wager.position].append(payout)
    style = display()
    marks: dict[int, BoxMarks] = {}
    for (box, position), theirs in own.items():
        marks[box] = *marks.get(box, ()), (position, _marks(tuple(theirs), style))
    return marks


def _with(felt: FeltView, marks: Mapping[int, BoxMarks]) -> FeltView:
    if not marks or felt.round_table:
        return felt
    boxes = [_marked(box, marks[box.number]) if box.number in marks else box for box in felt.boxes]
    return replace(felt, boxes=tuple(boxes))


@lru_cache(maxsize=64)
def _marked(box: BoxView, marks: BoxMarks) -> BoxView:
    return replace(box, bettors=_marked_bettors(box.bettors, marks))


@lru_cache(maxsize=256)
def _marked_bettors(bettors: tuple[BettorView, ...], marks: BoxMarks) -> tuple[BettorView, ...]:
    by_position = dict(marks)
    return tuple(replace(bettor, marks=by_position.get(bettor.position, ())) for bettor in bettors)


@lru_cache(maxsize=1024)
def _marks(payouts: tuple[Payout, ...], _style: Display) -> tuple[PayMark, ...]:
    """What is done comes first. Split hands' wins are summed, but a win is never set against a loss."""
    sums: defaultdict[tuple[Stage, str, Verb, int], Cents] = defaultdict(int)
    for payout in sorted(payouts, key=lambda one: (one.stage != "done", one.wager.kind == "main")):
        # What to do about a changed wager depends on what has moved, which takes more room than there is.
        for verb, amount in (Move("settle", 0),) if payout.stage == "changed" else _moves(payout):
            sums[payout.stage, payout.wager.kind, verb, (amount > 0) - (amount < 0)] += amount
    return tuple(
        PayMark(
            _("See list") if stage == "changed" else _action(stage, Move(verb, amount)),
            tone_of(amount),
            stage,
            kind_sign(kind),
            figure(amount, signed=True) if amount or stage == "done" else "",
        )
        for (stage, kind, verb, _direction), amount in sums.items()
    )
