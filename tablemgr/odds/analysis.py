"""Sums the ten upcards into a house edge, a chart and the spread of results."""

import numpy as np

from tablemgr.games.blackjack.rules import Rules
from tablemgr.odds import hands
from tablemgr.odds.chart import HARD_TOTALS, SOFT_TOTALS, UPCARDS, Chart, Play
from tablemgr.odds.dealer import NATURAL
from tablemgr.odds.figures import MainBet
from tablemgr.odds.hands import ACE, PAIRS, SOFT, TOTAL, Flags, Floats, Ints
from tablemgr.odds.upcard import ACTIONS, CHANCE, DOUBLE, HIT, MEAN, SQUARE, STAND, SURRENDER, Upcard


def analyse(rules: Rules) -> tuple[MainBet, Chart]:
    shoe = hands.full_shoe(rules.decks)
    upcards = [Upcard(rules, shoe, card) for card in range(10)]
    return _main_bet(shoe, upcards), _chart([upcards[value - 1] for value in UPCARDS])


def _main_bet(shoe: Ints, upcards: list[Upcard]) -> MainBet:
    shown = hands.next_card(shoe)[:, None, None]
    moments = shown * np.array([upcard.moments for upcard in upcards])
    blackjack = (shown * np.array([upcard.blackjack for upcard in upcards])).sum(axis=(0, 2))
    mean = moments[:, MEAN].sum()
    # Two boxes are taken as independent, given the dealer's upcard and outcome.
    shared = (moments[:, MEAN] ** 2 / np.maximum(moments[:, CHANCE], 1e-12)).sum()
    ace = upcards[ACE].moments
    return MainBet(
        edge=float(-mean),
        variance=float(moments[:, SQUARE].sum() - mean**2),
        with_other_box=float(shared - mean**2),
        with_own_blackjack=float(blackjack[MEAN] - blackjack[CHANCE] * mean),
        with_insured_blackjack=float(ace[MEAN, NATURAL] - ace[CHANCE, NATURAL] * ace[MEAN].sum()),
    )


def _chart(columns: list[Upcard]) -> Chart:
    reached = [column.reached() for column in columns]

    def row(held: Flags) -> tuple[Play, ...]:
        held[PAIRS] = False
        return tuple(_by_total(column, held, reach) for column, reach in zip(columns, reached, strict=True))

    return Chart(
        hard={total: row(~SOFT & np.equal(TOTAL, total)) for total in HARD_TOTALS},
        soft={total: row(SOFT & np.equal(TOTAL, total)) for total in SOFT_TOTALS},
        pairs={
            value: tuple(_ranked(column.returns[:, PAIRS[value - 1]]) for column in columns)
            for value in UPCARDS
        },
    )


def _by_total(upcard: Upcard, held: Flags, reached: Floats) -> Play:
    """The best play for all the hands of one total, each weighed by how often it is held."""

    def average(action: int, chances: Floats) -> float:
        counted = held & (chances > 0)
        return float((upcard.returns[action, counted] * chances[counted]).sum())

    drawing = sorted((STAND, HIT), key=lambda action: -average(action, reached))
    on_two_cards = {action: average(action, upcard.dealt) for action in (drawing[0], DOUBLE, SURRENDER)}
    better = [action for action, worth in on_two_cards.items() if worth > on_two_cards[drawing[0]]]
    better.sort(key=lambda action: -on_two_cards[action])
    return tuple(ACTIONS[action] for action in better + drawing)


def _ranked(returns: Floats) -> Play:
    return tuple(ACTIONS[action] for action in np.argsort(-returns) if np.isfinite(returns[action]))
