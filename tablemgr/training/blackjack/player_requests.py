"""A player's request in words, and why the engine allowed or refused it."""

from tablemgr import cards
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.blackjack.betting import most_insurance
from tablemgr.games.blackjack.decisions import hard_total
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.words import hand_name
from tablemgr.games.commands import DEALER, AnyCommand, Spot
from tablemgr.games.state import TIP_BET
from tablemgr.games.view import Names
from tablemgr.games.words import bettor_name, kind_name
from tablemgr.i18n import _
from tablemgr.money import show
from tablemgr.training.blackjack.chip_felt import StakeView


def request(state: BlackjackRound, command: AnyCommand, names: Names) -> tuple[Spot, int, str]:
    """The hand and the position that it comes from, and what is asked. Any amount is in `put_down`."""
    if isinstance(command, c.Bet | c.SideBet | c.Insure | c.EvenMoney):
        bet = state.bets.get((command.box, command.position))
        bettor = command.bettor if isinstance(command, c.Bet) else bet.bettor if bet else ""
        title = kind_name(command.kind) if isinstance(command, c.SideBet) else ""
        match command:
            case c.Bet() if bet:
                text = _("{who} changes the bet on box {box}.")
            case c.Bet():
                text = _("{who} puts a bet on box {box}.")
            case c.SideBet() if command.kind == TIP_BET:
                text = _("{who} bets for the dealer on box {box}.")
            case c.SideBet():
                text = _("{who} puts chips on box {box}'s {bet}.")
            case c.Insure():
                text = _("{who} puts down insurance on box {box}.")
            case _:
                text = _("{who} asks for even money on box {box}.")
        values = {"who": bettor_name(names, bettor, command.position), "box": command.box, "bet": title}
        return Spot(command.box), command.position, text.format(**values)
    spot = command.at or state.turn or DEALER
    if isinstance(command, c.DoubleFor):
        text = _("{hand} asks to double for these chips.")
        return spot, command.position, text.format(hand=hand_name(state, spot))
    texts: dict[type, str] = {
        c.Double: _("{hand} asks to double."),
        c.Split: _("{hand} asks to split."),
        c.Surrender: _("{hand} asks to surrender."),
        c.Deal: _("{hand} asks for another card."),
    }
    return spot, 0, texts[type(command)].format(hand=hand_name(state, spot))


def put_down(state: BlackjackRound, command: AnyCommand, names: Names) -> StakeView | None:
    """The chips that come with a request, if the answer turns on them."""
    if not isinstance(command, c.Bet | c.SideBet | c.Insure | c.DoubleFor) or not command.amount:
        return None
    if isinstance(command, c.DoubleFor):
        return StakeView(_("Added"), (command.amount,))
    bet = state.bets.get((command.box, command.position))
    if isinstance(command, c.Bet):
        bettor, title = command.bettor, _("New bet")
    else:
        bettor, title = bet.bettor if bet else "", kind_name(getattr(command, "kind", "insurance"))
    return StakeView(f"{bettor_name(names, bettor, command.position)} · {title}", (command.amount,))


def why_refused(state: BlackjackRound, command: AnyCommand, refusal: Refusal, spot: Spot) -> tuple[str, ...]:
    """The engine's reason, except for a split ace, of which it says only that it is out of turn."""
    if refusal.rule != "order" or command.at is None or not state.hand(spot).split_ace:
        return (f"{refusal}.",)
    again = (_("This table does not let them be split again."),) if isinstance(command, c.Split) else ()
    return _("Split aces get one card each, and then the hand is finished."), *again


def why_allowed(state: BlackjackRound, command: AnyCommand, spot: Spot) -> tuple[str, ...]:
    terms, rules = state.opening.terms, state.rules
    match command:
        case c.Bet():
            return _why_bet(state, command)
        case c.SideBet() if command.kind == TIP_BET:
            return (_("A bet for the dealer has no minimum, and is outside the maximum."),)
        case c.SideBet():
            text, cap = _("The {bet} may be any amount up to {cap}."), rules.side_bet(command.kind).cap(terms)
            return (text.format(bet=kind_name(command.kind), cap=show(cap)),)
        case c.Insure():
            stake = state.bets[command.box, command.position].amount
            text = _("The dealer shows an ace, so a bet of {stake} may be insured for up to {most}.")
            return (text.format(stake=show(stake), most=show(most_insurance(stake, rules))),)
        case c.EvenMoney() if state.up_card_value == 10:
            return (_("At this table a blackjack may take even money against a ten-value card too."),)
        case c.DoubleFor():
            return (_("At this table a double may add from one chip up to the stake."),)
        case c.EvenMoney():
            return (_("A blackjack may take even money against the dealer's ace."),)
        case c.Double():
            return _why_double(state, spot)
        case c.Split():
            first, second = map(cards.label, state.hand(spot).cards)
            if rules.split_by == "rank":
                text = _("Pairs go by rank here, so {first} and {second} may split.")
            else:
                text = _("Pairs go by value here, so {first} and {second} may split.")
            most = _("A box may play up to {count} hands.").format(count=rules.max_hands)
            return text.format(first=first, second=second), *([most] if state.hand(spot).split else [])
        case c.Surrender():
            return (_("This table allows surrender as a box's first decision."),)
    if rules.hit_split_aces:
        return (_("At this table every split hand may draw, even split aces."),)
    return (_("Only split aces are held to one card. This hand may draw."),)


def _why_bet(state: BlackjackRound, bet: c.Bet) -> tuple[str, ...]:
    terms, others = state.opening.terms, [b for b in state.bets_on(bet.box) if b.position != bet.position]
    text = _("No card has been dealt, and the limits are {minimum} to {maximum}.")
    lines = [text.format(minimum=show(terms.minimum), maximum=show(terms.maximum))]
    if others:
        lines.append(_("A box may have up to {count} bettors.").format(count=state.rules.bettors_per_box))
        if state.rules.maximum_applies_to == "box":
            total = bet.amount + sum(other.amount for other in others)
            lines.append(_("This box's bets would come to {total}.").format(total=show(total)))
        else:
            lines.append(_("The maximum is for each bettor, not for the box."))
    return tuple(lines)


def _why_double(state: BlackjackRound, spot: Spot) -> tuple[str, ...]:
    hand = state.hand(spot)
    if state.rules.double_on == "any":
        text = _("Any two cards but 21 may double here.")
    elif hand.soft:
        text = _("With the ace as 1 this hand is {total}, so it may double. That ace then stays 1.")
    else:
        text = _("Two cards that make {total} may double here.")
    after_split = (_("This table allows a double after a split."),) if hand.split else ()
    return text.format(total=hard_total(hand)), *after_split
