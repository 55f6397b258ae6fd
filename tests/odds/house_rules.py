from tablemgr.games.blackjack.rules import rules_of
from tablemgr.games.settings import presets

LIBERAL = {"hole_card": "peek", "double_on": "any", "max_hands": "4"}


def house_rules(**changes):
    """Saint-Vincent's, with some settings changed."""
    return rules_of(presets("blackjack")["saint-vincent"].settings | changes)
