"""Chooses the round and the payouts that a table's felt and pay list show, and caches both."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from tablemgr.games.commands import Bet, Join, Leave, SideBet
from tablemgr.games.prompt import MENU, PLUS, STAR
from tablemgr.games.view import BoxCache, FeltView, Names, PayList
from tablemgr.i18n import display
from tablemgr.money import Cents
from tablemgr.play.events import Mended
from tablemgr.play.keyed_round import Step, Visit
from tablemgr.play.menus import MEND
from tablemgr.play.pay_lines import pay_lines
from tablemgr.play.pay_marks import BoxMarks, marked_felt, marks_by_box
from tablemgr.play.payouts import Payout, Payouts, aged, payouts_at
from tablemgr.play.table import Table

_ABOUT_THE_LAST_ROUND = {(MENU, key) for key in (MEND, PLUS, STAR)}
"""How the lines of a mend, an irregularity and a mispay begin."""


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
        A round table has no bets between rounds, so there the settled round stays until the next is begun.
        """
        shown, keyed, view = table.shown, table.keyed, table.game.view
        keying = line[0] != MENU if line else refused
        betting = table.game.house_banked and (keying or keyed.step.before)
        if shown is keyed:
            felt = view(keyed.state, names, None, self.boxes)
        elif tuple(line[:2]) in _ABOUT_THE_LAST_ROUND and table.mendable:
            felt = view(shown.state, names)
        elif betting or keyed.opening.terms != shown.opening.terms:
            felt = view(keyed.state, names, None, self.boxes)
            if not felt.round_table:
                return felt
        else:
            felt = view(keyed.state, names, shown.state, self.boxes)
        if felt.round_table:
            return table.score.on(felt, names)
        key = _payouts_shown(table), display()
        if key != self._marks[0]:
            self._marks = key, marks_by_box(key[0])
        return marked_felt(felt, self._marks[1])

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
