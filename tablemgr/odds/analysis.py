"""Sums the ten upcards into a chart, and the figures from which edges and the spread of results follow."""

import numpy as np

from tablemgr.games.blackjack.rules import Rules
from tablemgr.odds import hands
from tablemgr.odds.chart import HARD_TOTALS, SOFT_TOTALS, UPCARDS, Chart, Play, Rows, Totals
from tablemgr.odds.dealer import Dealer
from tablemgr.odds.figures import Analysis, HandBet
from tablemgr.odds.hands import NEXT, PAIRS, SINGLES, SIZE, SOFT, TOTAL, Flags, Floats
from tablemgr.odds.upcard import ACTIONS, CHANCE, DOUBLE, HIT, MEAN, SQUARE, STAND, SURRENDER, Upcard

_ROW = TOTAL + 22 * SOFT
"""Each hand's hard or soft total, as one number."""


def analyse(rules: Rules) -> Analysis:
    shoe, dealer = hands.full_shoe(rules.decks), Dealer(rules)
    upcards = [Upcard(rules, shoe, card, dealer) for card in range(10)]
    shown = hands.next_card(shoe)[:, None, None]
    moments = shown * np.array([upcard.moments for upcard in upcards])
    return Analysis(
        main=_hand_bet(moments),
        tip=_hand_bet(shown * np.array([each.tip_moments for each in upcards])) if rules.tip_bets else None,
        dealer=moments[:, CHANCE].tolist(),
        by_deal=[upcard.means()[NEXT[SINGLES]].tolist() for upcard in upcards],
        chart=_chart(rules, [upcards[value - 1] for value in UPCARDS]),
    )


def _hand_bet(moments: Floats) -> HandBet:
    return HandBet(float(moments[:, SQUARE].sum()), moments[:, MEAN].tolist())


def _chart(rules: Rules, columns: list[Upcard]) -> Chart:
    reached = [column.reached() for column in columns]
    if rules.charlie:
        # A player may come to a hand that best play never holds.
        for chances, column in zip(reached, columns, strict=True):
            chances += 1e-9 * column.reached(always_hitting=True)

    def totals(held: Flags) -> Totals:
        held[PAIRS] = False
        plays = [_by_total(column, held, reach) for column, reach in zip(columns, reached, strict=True)]

        def rows(wanted: range, offset: int) -> Rows:
            found = (total for total in wanted if all(total + offset in column for column in plays))
            return {total: tuple(column[total + offset] for column in plays) for total in found}

        return Totals(rows(HARD_TOTALS, 0), rows(SOFT_TOTALS, 22))

    apart = range(rules.charlie - 2, rules.charlie) if rules.charlie else range(0)
    usual = totals(np.less(SIZE, apart.start or np.inf))
    # Two cards make a hard 20 only as a pair.
    usual.hard.setdefault(20, ((ACTIONS[STAND], ACTIONS[HIT]),) * len(columns))
    pairs = {value: tuple(_ranked(up.returns[:, PAIRS[value - 1]]) for up in columns) for value in UPCARDS}
    return Chart(usual.hard, usual.soft, pairs, {cards: totals(np.equal(SIZE, cards)) for cards in apart})


def _by_total(upcard: Upcard, held: Flags, reached: Floats) -> dict[int, Play]:
    """The best play for all the hands of each `_ROW`, each weighed by how often it is held."""

    def summed(action: int, chances: Floats) -> list[float]:
        counted = np.flatnonzero(held & (chances > 0))
        sums: list[float] = np.bincount(
            _ROW[counted], upcard.returns[action, counted] * chances[counted], 44
        ).tolist()
        return sums

    on_any = {action: summed(action, reached) for action in (STAND, HIT)}
    on_two = {action: summed(action, upcard.dealt) for action in (STAND, HIT, DOUBLE, SURRENDER)}

    def play(row: int) -> Play:
        drawing = sorted(on_any, key=lambda action: -on_any[action][row])
        better = [action for action in (DOUBLE, SURRENDER) if on_two[action][row] > on_two[drawing[0]][row]]
        better.sort(key=lambda action: -on_two[action][row])
        return tuple(ACTIONS[action] for action in better + drawing)

    return {row: play(row) for row in set(_ROW[held & (reached > 0)].tolist())}


def _ranked(returns: Floats) -> Play:
    return tuple(ACTIONS[action] for action in np.argsort(-returns) if np.isfinite(returns[action]))
