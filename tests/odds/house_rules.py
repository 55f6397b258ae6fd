from tablemgr.games import game
from tablemgr.games.blackjack.rules import rules_of
from tablemgr.games.side_bets import SIDE_BETS
from tests.games.blackjack.other_dealer import CHOICES

LIBERAL = {"hole_card": "peek", "double_on": "any", "max_hands": "4"}
EVERY_SIDE_BET = {side.pays.name: side.usual_prices for side in SIDE_BETS.values()}


def house_rules(**changes):
    """Saint-Vincent's, with some settings changed."""
    return rules_of(game("blackjack").preset("saint-vincent").settings | changes)


def mixture(random):
    """Settings drawn at random, with about a third of the side bets."""
    sides = {name: prices if random.random() < 0.3 else "none" for name, prices in EVERY_SIDE_BET.items()}
    return {name: random.choice(values.split()) for name, values in CHOICES.items()} | sides
