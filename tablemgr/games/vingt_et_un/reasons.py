"""Why a stake won or lost: a few words for the pay list, and a sentence for a dispute."""

from tablemgr import cards
from tablemgr.games.commands import DEALER
from tablemgr.games.state import Result, Terms, Wager
from tablemgr.games.vingt_et_un import outcomes
from tablemgr.games.vingt_et_un.rules import CALLS, natural_pays
from tablemgr.games.vingt_et_un.words import counters
from tablemgr.games.words import COMMON_REASONS, card_list
from tablemgr.i18n import N_, _
from tablemgr.money import figure

_REASONS = {
    "natural": (N_("Natural, {pays} stakes"), N_("{cards} is a natural, which receives {pays} stakes.")),
    "both-naturals": (N_("Both naturals"), N_("A natural pays nothing to the dealer's natural.")),
    "dealer-natural": (
        N_("Dealer's natural, {pays} stakes"),
        N_("The dealer's natural takes {pays} stakes."),
    ),
    "overdrawn": (
        N_("Overdrawn at {total}"),
        N_("{cards} is overdrawn at {total}, so it loses in any case."),
    ),
    "overdrawn-unshown": (N_("Overdrawn"), N_("The hand is overdrawn, so it loses in any case.")),
    "thrown-in": (
        N_("Thrown in"),
        N_("The hand was thrown in unshown, so it loses to the dealer's {dealer}."),
    ),
    "dealer-overdrawn-unshown": (N_("Dealer overdrawn"), N_("The hand stands and the dealer is overdrawn.")),
    "dealer-21": (
        N_("Dealer's 21, double"),
        N_("The dealer's 21 takes two stakes from every standing hand, even a 21."),
    ),
    "twenty-one": (N_("21, double"), N_("{cards} is 21, which receives two stakes.")),
    "dealer-overdrawn": (
        N_("Dealer overdrawn"),
        N_("{total} stands and the dealer is overdrawn at {dealer}."),
    ),
    "higher": (N_("{total} beats {dealer}"), N_("{total} beats the dealer's {dealer}.")),
    "lower": (N_("{total} loses to {dealer}"), N_("{total} is below the dealer's {dealer}.")),
    "tie": (N_("Tie at {total}"), N_("Both have {total}, and ties pay the dealer.")),
    "call-won": (N_("{colours}, as called"), N_("{cards} makes {colours}, as called.")),
    "call-lost": (N_("{colours}, not as called"), N_("{cards} makes {colours}, which was not the call.")),
    "pair": (N_("A pair at once"), N_("{turned} is a pair, which is the dealer's.")),
    "self": (N_("Dealer's card paired"), N_("The {last} pairs the dealer's card first.")),
    "company": (N_("Company's card paired"), N_("The {last} pairs the company's card first.")),
    "more-pips": (
        N_("{total} against {dealer}"),
        N_("{total} is {lead} above the dealer's {dealer}, at a stake for each pip."),
    ),
    "fewer-pips": (
        N_("{total} against {dealer}"),
        N_("{total} is {lead} below the dealer's {dealer}, at a stake for each pip."),
    ),
    "equal-pips": (N_("Both {total}"), N_("Both have {total}, so there is no difference to pay.")),
    "clock-struck": (
        N_("The clock strikes {count}"),
        N_("Card {count} is the {last}, as called, so the dealer takes the pool."),
    ),
    "clock-missed": (
        N_("No card as called"),
        N_("None of the {count} cards was the one called, so the dealer pays."),
    ),
} | COMMON_REASONS


def _values(wager: Wager, result: Result, terms: Terms) -> dict[str, object]:
    hand, dealer = result.hand(wager.spot), result.hand(DEALER)
    held = card_list(hand.cards)
    if hand.total > cards.count(hand.cards)[0]:
        held = _("{cards} with the imaginary ten").format(cards=held)
    return {
        "cards": held,
        "total": hand.total,
        "dealer": dealer.total,
        "lead": abs(hand.total - dealer.total),
        "pays": natural_pays(terms),
        "colours": _(CALLS[outcomes.colours(hand.cards)]),
        "turned": card_list(dealer.cards),
        "last": card_list(dealer.cards[-1:]),
        "count": len(dealer.cards),
    }


def reason(wager: Wager, result: Result, terms: Terms) -> str:
    text = _(_REASONS[wager.reason][0]).format(**_values(wager, result, terms))
    return (
        _("Hand {hand}: {reason}").format(hand=wager.hand, reason=text)
        if result.was_split(wager.box)
        else text
    )


def explain(wager: Wager, result: Result, terms: Terms) -> str:
    net = wager.net or 0
    amounts = {"stake": counters(wager.stake), "signed": figure(net, signed=True)}
    sentences = [_(_REASONS[wager.reason][1]).format(**_values(wager, result, terms), **amounts)]
    if wager.reason not in COMMON_REASONS:
        text = _("A stake of {stake} wins {net}.") if net > 0 else _("A stake of {stake} loses {net}.")
        sentences += [text.format(stake=figure(wager.stake), net=counters(abs(net)))] if net else []
    hand = result.hand(wager.spot)
    if result.was_split(wager.box) and hand.total == 21 and len(hand.cards) == 2:
        sentences.append(_("After a split, an ace and a ten-card are 21 and not a natural."))
    if "double" in result.features:
        sentences.append(_("The dealer had doubled the stakes."))
    return " ".join(sentences)
