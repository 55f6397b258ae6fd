"""Basic strategy played through the real engine, from a shuffled shoe."""

import random
from contextlib import suppress
from statistics import fmean

from tablemgr.cards import PACK, count
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games import game
from tablemgr.odds import Action, Expectation, expectation, odds_for

DECISIONS = {
    Action.STAND: c.Stand(),
    Action.DOUBLE: c.Double(),
    Action.SPLIT: c.Split(),
    Action.SURRENDER: c.Surrender(),
}


def terms_with(**changes):
    return game("blackjack").terms(10_00, 1000_00, changes)


def results(terms, bets, rounds, seed, *, insure=False):
    """Each round's result. `bets` are commands; the shoe is shuffled when a quarter of it is left."""
    blackjack, chart, chance = game(terms.game), odds_for(terms).chart, random.Random(seed)
    ready = blackjack.open(blackjack.first_opening(terms))
    for command in (*bets, c.Start()):
        ready = ready.apply(command)
    cards, shoe = PACK * ready.rules.decks, []
    for _ in range(rounds):
        if len(shoe) <= len(cards) // 4:
            shoe = chance.sample(cards, len(cards))
        yield played(ready, shoe, chart, insure).result()


def played(table, shoe, chart, insure):
    hole = [shoe.pop()] if table.rules.hole_card != "none" else []
    while not table.complete:
        if table.phase == "insurance":
            for place in table.bets if insure else ():
                table = table.apply(c.Insure(*place))
            table = table.apply(c.CloseInsurance())
        elif table.phase == "peek":
            table = table.apply(c.Peek(hole[0] if count([*table.dealer.cards, *hole])[0] == 21 else None))
        elif table.phase == "playing" and not table.hand(table.turn).doubled:
            table = decided(table, shoe, chart)
        else:
            table = table.apply(c.Deal((hole if table.phase == "dealer" and hole else shoe).pop()))
    return table


def decided(table, shoe, chart):
    """The engine alone says what is allowed."""
    for action in chart.play(table.hand(table.turn).cards, table.dealer.cards[0]):
        with suppress(Refusal):
            table = table.apply(c.Deal(shoe[-1]) if action == Action.HIT else DECISIONS[action])
            if action == Action.HIT:
                shoe.pop()
            return table
    raise AssertionError("no advice was allowed")


def table_of(boxes, bettors, *, bonus=0):
    """Unequal stakes, with everyone on the Bonus or nobody."""
    places = [(box, position) for box in range(1, boxes + 1) for position in range(1, bettors + 1)]
    bets = [c.Bet(box, position, f"{box}.{position}", (box + position) * 10_00) for box, position in places]
    return bets + [c.SideBet(*place, bonus) for place in places if bonus]


def against_theory(terms, bets, rounds, seed, *, insure=False, shift=25):
    """The share of shifts inside the luck range, the real variance over the predicted one, and the whole
    run's distance from its theoretical win in standard deviations."""
    odds = odds_for(terms)
    played_rounds = results(terms, bets, rounds, seed, insure=insure)
    wins, expected = zip(*((r.bank_net, expectation(odds, r.wagers)) for r in played_rounds), strict=True)
    shifts = [slice(start, start + shift) for start in range(0, rounds, shift)]
    coverage = fmean(sum(expected[part], Expectation()).explains(sum(wins[part])) for part in shifts)
    whole = sum(expected, Expectation())
    squares = sum((win - theory.mean) ** 2 for win, theory in zip(wins, expected, strict=True))
    return coverage, squares / whole.variance, (sum(wins) - whole.mean) / whole.variance**0.5
