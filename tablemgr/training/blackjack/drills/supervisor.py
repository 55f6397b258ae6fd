"""What a dealer puts right alone, and what needs the supervisor."""

from typing import NamedTuple

from tablemgr.i18n import N_, _
from tablemgr.training.blackjack.masked_view import BARE_CLOTH
from tablemgr.training.blackjack.situations import Situation
from tablemgr.training.session.forms import NO, YES, yes_or_no
from tablemgr.training.session.question import Question

_SLIP = N_("Only the keys were wrong, and the round is not over. Undo or mend it yourself.")
_REQUEST = N_("The rules answer this. Refuse politely, and carry on.")
_CARDS = N_("The deal itself went wrong. Leave the cards as they lie: the supervisor decides.")
_MONEY = N_("The wrong chips have moved. Never put that right alone.")


class Incident(NamedTuple):
    text: str
    needs_supervisor: bool
    why: str


INCIDENTS = {
    "last-key": Incident(N_("You dealt a 6, but you have just keyed a 9."), False, _SLIP),
    "earlier-key": Incident(N_("In mid-round, you see that you keyed a bet wrongly."), False, _SLIP),
    "low-bet": Incident(N_("Before the deal, a player puts down less than the minimum."), False, _REQUEST),
    "late-bet": Incident(N_("After the first card, a player asks to raise a bet."), False, _REQUEST),
    "face-up": Incident(N_("You find a card face up in the shoe."), True, _CARDS),
    "missed-box": Incident(N_("You have dealt no cards to a box that has a bet."), True, _CARDS),
    "extra-card": Incident(N_("You had 18, and you have drawn another card by mistake."), True, _CARDS),
    "overpaid": Incident(N_("You see that you paid a player too much in the last round."), True, _MONEY),
    "dispute": Incident(
        N_("A player says that you took a bet that had won."),
        True,
        N_("Never argue with a player. The supervisor can replay the round."),
    ),
    "fill": Incident(
        N_("Your tray is running out of chips."),
        True,
        N_("More chips come only with a slip that the supervisor signs."),
    ),
}


def who_puts_it_right(situation: Situation, kind: str) -> list[Question]:
    incident = INCIDENTS[kind]
    return [
        Question(
            _("What do you do?"),
            yes_or_no(_("I deal with it"), _("Call the supervisor")),
            NO if incident.needs_supervisor else YES,
            (_(incident.text), _(incident.why)),
            BARE_CLOTH,
            situation.state,
            story=(_(incident.text),),
        )
    ]
