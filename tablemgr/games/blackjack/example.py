"""Shows a house that is choosing its chips what rounding will do."""

from tablemgr.games.blackjack.rules import rules_of
from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr.money import show


def rounding_example(terms: Terms) -> str:
    """A sentence on how a blackjack is paid, on the lowest stake whose win needs rounding."""
    rules = rules_of(terms.settings)
    ratio, chip = rules.blackjack_pays, rules.smallest_chip
    lowest = -(-terms.minimum // chip)
    stake = chip * (lowest + (lowest % ratio.to == 0))
    exact, paid = ratio.of(stake), rules.payout(ratio, stake)
    if exact == paid:
        text = _("A blackjack on {stake} is paid {paid}.")
    else:
        text = _(
            "A blackjack on {stake} comes to {exact}. With {chip} as the smallest chip, it is paid {paid}."
        )
    return text.format(stake=show(stake), exact=show(exact), chip=show(chip), paid=show(paid))
