"""Players of fixed habits, dealt through the real engine from a seeded shoe."""

from random import Random

from tablemgr import notation
from tablemgr.cards import PACK, count, value
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games import game
from tablemgr.odds import Action, odds_for
from tablemgr.play.keyed_round import KeyedRound
from tests.odds.seeded_play import DECISIONS

STAND, HIT, DOUBLE, SPLIT, SURRENDER = Action
ERRING = 0.1

HABITS = {
    "basic": lambda hand, advice, random: advice,
    "never busts": lambda hand, advice, random: (STAND,) if hand.total >= 12 and not hand.soft else advice,
    "mimics the dealer": lambda hand, advice, random: (HIT,) if hand.total < 17 else (STAND,),
    "never doubles or splits": lambda hand, advice, random: [a for a in advice if a not in (DOUBLE, SPLIT)],
    "splits every pair": lambda hand, advice, random: (SPLIT, *advice),
    "random errors": lambda hand, advice, random: (
        random.sample(list(Action), 5) if random.random() < ERRING else advice
    ),
    "always insures": lambda hand, advice, random: advice,
}
"""Each gives the actions that the player would like, in order."""
COUNTER = "counts"
_INDICES = {
    (16, 10): (0, STAND), (15, 10): (4, STAND), (16, 9): (5, STAND), (12, 2): (3, STAND), (12, 3): (2, STAND),
    (12, 4): (0, STAND), (12, 5): (-2, STAND), (13, 2): (-1, STAND), (13, 3): (-2, STAND),
    (9, 2): (1, DOUBLE), (9, 7): (3, DOUBLE), (20, 5): (5, SPLIT), (20, 6): (4, SPLIT),
}  # fmt: skip
"""By total and upcard: the Hi-Lo true count from which the counter takes an action."""


def dealt(terms, habits, rounds, seed, *, behind=0):
    """Each round's opening and script. Every habit has a box, with some back bettors, and is its name."""
    blackjack, chart, random = game(terms.game), odds_for(terms).chart, Random(seed)
    opening, shoe = blackjack.first_opening(terms), []
    cards = PACK * opening.shoe.decks
    script = [
        c.Bet(box, 1 + back, f"{habit} {back}" if back else habit, terms.minimum)
        for box, habit in enumerate(habits, 1)
        for back in range(1 + behind)
    ]
    for _ in range(rounds):
        if len(shoe) <= max(len(cards) // 4, 9 * len(habits)):
            script, shoe = [c.Shuffle(), *script], random.sample(cards, len(cards))
        table, hole, script = blackjack.open(opening), None, [*script, c.Start()]
        for command in script:
            table = table.apply(command)
        if table.rules.hole_card != "none":
            hole = shoe.pop()
        while not table.complete:
            for command in _wishes(table, habits, chart, random, shoe[-1], hole):
                try:
                    command, table = table.routed(command), table.apply(command)
                except Refusal:
                    continue
                script.append(command)
                break
            else:
                raise AssertionError("nothing was allowed")
            if isinstance(command, c.Deal) and not (hole and command.at == c.DEALER and _turned(table)):
                shoe.pop()
        yield opening, tuple(script)
        opening, script = table.next_opening(terms), []


def _turned(table):
    return len(table.dealer.cards) == 2


def _wishes(table, habits, chart, random, card, hole):
    if table.phase == "insurance":
        insuring = ["always insures", *[COUNTER] * (_true_count(table) >= 3)]
        insuring = [place for place in table.bets if habits[place[0] - 1] in insuring]
        return [*(c.Insure(*place) for place in insuring if place not in table.insurance), c.CloseInsurance()]
    if table.phase == "peek":
        return [c.Peek(hole if count([*table.dealer.cards, hole])[0] == 21 else None)]
    hand = table.hand(table.turn)
    if table.phase != "playing" or hand.doubled or len(hand.cards) < 2:
        return [c.Deal(hole if table.phase == "dealer" and hole and len(hand.cards) == 1 else card)]
    habit, wanted = habits[table.turn.box - 1], chart.play(hand.cards, table.dealer.cards[0])
    wanted = _by_count(table, hand, wanted) if habit == COUNTER else HABITS[habit](hand, wanted, random)
    return [c.Deal(card) if action == HIT else DECISIONS[action] for action in (*wanted, STAND)]


def _true_count(table):
    tags = {1: -1, 7: 0, 8: 0, 9: 0, 10: -1}
    running = sum(tags.get(value(card), 1) * number for card, number in table.shoe.drawn.items())
    return 52 * running / table.shoe.left


def _by_count(table, hand, advice):
    key = hand.total, table.up_card_value
    if hand.soft or advice[0] == SPLIT or key not in _INDICES:
        return advice
    index, action = _INDICES[key]
    if _true_count(table) >= index:
        return action, *advice
    return (HIT,) if action == STAND else [each for each in advice if each != action]


def as_notation(rounds):
    return notation.export([KeyedRound.of(number, *each) for number, each in enumerate(rounds, 1)], str)
