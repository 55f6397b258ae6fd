"""Why a wager won or lost: a few words for the pay list, and a sentence for a dispute."""

from tablemgr import cards
from tablemgr.games.blackjack.rules import INSURANCE_PAYS, Rules
from tablemgr.games.commands import DEALER
from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.games.state import THREE_SEVENS, TIP_BET, HandResult, Result, Wager
from tablemgr.games.words import COMMON_REASONS, card_list, kind_name
from tablemgr.i18n import N_, _, labelled
from tablemgr.money import HALF, Cents, Ratio, show

_SHORT = {
    "blackjack": N_("Blackjack, {blackjack_pays}"),
    "even-money": N_("Even money"),
    "both-blackjack": N_("Both blackjack"),
    "dealer-blackjack": N_("Dealer's blackjack"),
    "double-returned": N_("Dealer's blackjack, double returned"),
    "split-returned": N_("Dealer's blackjack, split returned"),
    "dealer-bust": N_("Dealer bust"),
    "dealer-22": N_("Dealer's 22 pushes"),
    "charlie": N_("{count}-card Charlie"),
    THREE_SEVENS: N_("{bet}, {ratio}"),
    "higher": N_("{total} beats {dealer}"),
    "lower": N_("{total} loses to {dealer}"),
    "push": N_("Both {total}"),
    "bust": N_("Bust"),
    "surrender": N_("Surrender"),
    "insurance-won": N_("Insurance, {insurance_pays}"),
    "insurance-lost": N_("Insurance"),
} | {code: short for code, (short, _long) in COMMON_REASONS.items()}

_LONG = {
    "blackjack": N_("{cards} is a blackjack, which pays {blackjack_pays}: {stake} pays {net}."),
    "even-money": N_("Even money was taken on a blackjack against the dealer's ace: {stake} pays {net}."),
    "both-blackjack": N_("A blackjack pushes with the dealer's blackjack: {stake} is returned."),
    "dealer-blackjack": N_("The dealer's blackjack beats {total}: {stake} is lost."),
    "double-returned": N_(
        "The dealer's blackjack beats {total}: the opening stake of {net} is lost,"
        " and the double of {added} is returned."
    ),
    "split-returned": N_("The dealer has a blackjack, but this hand was split off: {stake} is returned."),
    "dealer-22": N_("The dealer's 22 pushes every standing hand at this table: {stake} is returned."),
    "charlie": N_(
        "{cards} is {count} cards without a bust, a Charlie, which wins whatever the dealer turns:"
        " {stake} pays {net}."
    ),
    THREE_SEVENS: N_(
        "Three 7s pay {ratio} on the opening stake, besides the hand's own result: {stake} pays {net}."
    ),
    "dealer-bust": N_("{total} stands and the dealer is bust with {dealer}: {stake} pays {net}."),
    "higher": N_("{total} beats the dealer's {dealer}: {stake} pays {net}."),
    "lower": N_("{total} loses to the dealer's {dealer}: {stake} is lost."),
    "push": N_("{total} equals the dealer's {dealer}, a push: {stake} is returned."),
    "bust": N_("{cards} is {total}, a bust, which loses whatever the dealer draws: {stake} is lost."),
    "surrender": N_("Surrender returns half of the bet: {net} of {stake} is lost."),
    "insurance-won": N_(
        "The dealer has a blackjack, so insurance pays {insurance_pays}: {stake} pays {net}."
    ),
    "insurance-lost": N_("The dealer has no blackjack: insurance of {stake} is lost."),
} | {code: long for code, (_short, long) in COMMON_REASONS.items()}
_EVEN_MONEY_AGAINST_TEN = N_(
    "Even money was taken on a blackjack against the dealer's ten-value card: {stake} pays {net}."
)


for _side in SIDE_BETS.values():
    # Alone, a title such as "Dealer 20" would read as what the dealer holds.
    _SHORT[_side.lost] = _side.title if _side.on_blackjack else N_("{bet} loses")
    _LONG[_side.lost] = _side.loss
    _won = N_("Side bet: {bet}, {ratio}") if _side.cards == "dealer" else N_("{bet}, {ratio}")
    for _win in _side.wins:
        _SHORT[_win.reason] = N_("{bet}: {win}, {ratio}") if _win.title else _won
        _LONG[_win.reason] = _side.won


def price(wager: Wager, rules: Rules) -> Ratio | None:
    """The ratio at which a wager was paid, where that may need rounding to a chip."""
    if win := wager.side_win:
        return rules.side_bet(wager.kind).price(win)
    if wager.reason == THREE_SEVENS:
        return rules.three_sevens
    return rules.blackjack_pays if wager.reason == "blackjack" else None


def _opening_stake(wager: Wager, result: Result) -> Cents:
    """The bettor's main bet on that box."""
    return max(w.opening_stake for w in result.wagers if w.key == (wager.box, 1, wager.bettor, "main"))


def paid_on(wager: Wager, result: Result) -> Cents:
    return _opening_stake(wager, result) if wager.reason == THREE_SEVENS else wager.stake


def _up_card_value(result: Result) -> int:
    return cards.value(result.hand(DEALER).cards[0])


def _values(wager: Wager, result: Result, rules: Rules) -> dict[str, object]:
    hand = result.hand(wager.spot)
    return {
        "total": hand.total,
        "count": len(hand.cards),
        "dealer": result.hand(DEALER).total,
        "blackjack_pays": rules.blackjack_pays,
        "bet": kind_name(wager.kind),
        "win": _(win.title).lower() if (win := wager.side_win) and win.title else "",
        "ratio": price(wager, rules),
        "insurance_pays": INSURANCE_PAYS,
    }


def reason(wager: Wager, result: Result, rules: Rules) -> str:
    text = _(_SHORT[wager.reason])
    if "{" in text:
        text = text.format(**_values(wager, result, rules))
    if wager.kind == "main" and result.was_split(wager.box):
        return _("Hand {hand}: {reason}").format(hand=wager.hand, reason=text)
    return text


def explain(wager: Wager, result: Result, rules: Rules) -> str:
    net, hand = wager.net or 0, result.hand(wager.spot)
    values = _values(wager, result, rules) | {
        "cards": card_list(hand.cards),
        "stake": show(paid_on(wager, result)),
        "added": show(wager.stake - wager.opening_stake),
        "net": show(abs(net)),
        "signed": show(net, signed=True),
    }
    if held := wager.decided_by:
        values["cards"], values["hard_total"] = card_list(held), sum(map(cards.value, held))
        values["total"] = _("blackjack") if cards.is_blackjack(held) else cards.count(held)[0]
    against_ten = wager.reason == "even-money" and _up_card_value(result) == 10
    sentence = _(_EVEN_MONEY_AGAINST_TEN if against_ten else _LONG[wager.reason])
    notes = _notes(wager, hand, result, rules)
    if wager.kind == "main" and result.was_split(wager.box) and cards.is_blackjack(hand.cards):
        values["pair"] = _("{first} and {second}").format(
            first=cards.name(hand.cards[0]), second=cards.name(hand.cards[1])
        )
        if wager.reason in ("higher", "dealer-bust"):
            values["not_paid"] = show(rules.payout(rules.blackjack_pays, wager.stake))
            sentence = _("Split {pair} is 21, not blackjack: {stake} pays {net}, not {not_paid}.")
        else:
            notes.insert(0, _("Split {pair} is 21, not blackjack.").format(**values))
    text = " ".join([sentence.format(**values), *notes])
    return labelled(kind_name(wager.kind), text) if wager.kind == TIP_BET else text


def _notes(wager: Wager, hand: HandResult, result: Result, rules: Rules) -> list[str]:
    """Sentences on the rules that most often surprise a player, where they bear on this wager."""
    notes = []
    ratio = HALF if wager.reason == "surrender" else price(wager, rules)
    stake = paid_on(wager, result)
    if ratio and stake * ratio.pays % (ratio.to * rules.smallest_chip):
        text = (
            _("{exact} is rounded up to a whole {chip} chip.")
            if rules.rounding == "up"
            else _("{exact} is rounded down to a whole {chip} chip.")
        )
        notes.append(text.format(exact=show(ratio.of(stake)), chip=show(rules.smallest_chip)))
    if wager.to_tips:
        notes.append(_("Stake and winnings, {amount}, go to the tips.").format(amount=show(wager.to_tips)))
    if wager.kind == TIP_BET:
        notes.append(_("A bet for the dealer rides on the box's first hand, and is in no player's result."))
    if wager.kind != "main" or wager.reason in ("dead", "void", "by-hand"):
        return notes
    opening = _opening_stake(wager, result)
    if opening < wager.stake < 2 * opening:
        text = _("The stake of {opening} was doubled for less, with {added}.")
        notes.append(text.format(opening=show(opening), added=show(wager.stake - opening)))
    elif wager.stake > opening and wager.reason != "double-returned":
        notes.append(_("The stake of {opening} was doubled.").format(opening=show(opening)))
    if hand.total != cards.count(hand.cards)[0]:
        notes.append(
            _("The ace counted 1 for the double and stays 1, so {cards} is {total}.").format(
                cards=card_list(hand.cards), total=hand.total
            )
        )
    if wager.reason in ("double-returned", "split-returned"):
        notes.append(
            _("A blackjack that was missed at the peek takes opening stakes only.")
            if rules.peeks_under(_up_card_value(result))
            else _("At this table the dealer's blackjack takes opening stakes only.")
        )
    elif wager.reason == "dealer-blackjack" and wager.stake > wager.opening_stake:
        notes.append(_why_all_is_taken(rules, _up_card_value(result)))
    return notes


def _why_all_is_taken(rules: Rules, up_card_value: int) -> str:
    if rules.hole_card == "none":
        return _("With no hole card, the dealer's blackjack takes doubles and splits too.")
    if rules.peeks_under(up_card_value):  # only in a round that release 0.1.0 settled
        return _("The blackjack was missed at the peek, which at that time took doubles and splits too.")
    return _("With no peek under a ten-value card, the dealer's blackjack takes doubles and splits too.")
