from tablemgr.games import game
from tablemgr.games.blackjack.rules import rules_of

LIBERAL = {"hole_card": "peek", "double_on": "any", "max_hands": "4"}


def house_rules(**changes):
    """Saint-Vincent's, with some settings changed."""
    return rules_of(game("blackjack").preset("saint-vincent").settings | changes)
