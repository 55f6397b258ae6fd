"""What is read back after an entry at a blackjack table."""

from collections.abc import Iterator

from tablemgr.games import commands as c
from tablemgr.games.blackjack.layout import Hand, Place
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.commands import DEALER, Script, Spot
from tablemgr.games.read_back import Phrase, spoken_place, spoken_position, stake_phrase, word_phrase
from tablemgr.games.view import Names
from tablemgr.games.words import kind_name, spot_name
from tablemgr.i18n import _, pgettext
from tablemgr.money import Cents, figure


def read_back(
    commands: Script, before: BlackjackRound, after: BlackjackRound, names: Names
) -> Iterator[Phrase]:
    if before.bets is not after.bets:
        yield from _bets(commands, before, after)
    for command in commands:
        if phrase := _decision(command, before, after):
            yield phrase
    if not after.void:
        yield from _totals(before, after)


def _about(box: int, position: int) -> str:
    name = spot_name(Spot(box))
    return name if position == 1 else f"{name} · {_('Bettor {position}').format(position=position)}"


def _stakes(table: BlackjackRound, place: Place) -> dict[str, Cents]:
    bet = table.bets.get(place)
    return {"main": bet.amount, **bet.beside} if bet else {}


def _bets(commands: Script, before: BlackjackRound, after: BlackjackRound) -> Iterator[Phrase]:
    """Each stake that changed, however that came about, and any that was keyed again as it stood."""
    keyed = {
        ((command.box, command.position), command.kind if isinstance(command, c.SideBet) else "main")
        for command in commands
        if isinstance(command, c.Bet | c.SideBet)
    }
    for place in sorted(before.bets.keys() | after.bets.keys(), key=lambda one: (one in after.bets, one)):
        old, new = _stakes(before, place), _stakes(after, place)
        for kind in old | new if new else ("main",):
            if old.get(kind) != new.get(kind) or (place, kind) in keyed:
                label = "" if kind == "main" else kind_name(kind)
                yield stake_phrase(spoken_place(*place), _about(*place), new.get(kind, 0), label)


def _decision(command: c.AnyCommand, before: BlackjackRound, after: BlackjackRound) -> Phrase | None:
    match command:
        case c.Insure() | c.EvenMoney():
            return _insurance(command, after)
        case c.Peek(card=None):
            return word_phrase(pgettext("read-back", "no blackjack"), spot_name(DEALER))
        case c.Double():
            word = pgettext("read-back", "double")
        case c.Split():
            word = pgettext("read-back", "split")
        case c.DoubleFor() if at := command.at or before.turn:
            place = at.box, command.position
            return stake_phrase(spoken_place(*place), _about(*place), command.amount, _("Double for"))
        case c.Decline():
            word = pgettext("read-back", "{position} out").format(position=spoken_position(command.position))
        case _:
            return None
    spot = command.at or before.turn
    return word_phrase(word, spot_name(spot) if spot else "")


def _insurance(command: c.Insure | c.EvenMoney, after: BlackjackRound) -> Phrase:
    """Full insurance is spoken without its amount, which the rules worked out and no key can have slipped."""
    place = command.box, command.position
    where, about, stake = spoken_place(*place), _about(*place), after.insurance.get(place, 0)
    if isinstance(command, c.EvenMoney):
        word = pgettext("read-back", "even money")
    else:
        word = pgettext("read-back", "insured") if stake else pgettext("read-back", "not insured")
    shown = word_phrase(word).shown
    if not stake:
        return Phrase(f"{where} {word}", shown, about)
    if getattr(command, "amount", None):
        return stake_phrase(where, about, stake, shown)
    return Phrase(f"{where} {word}", f"{shown} {figure(stake)}", about)


def _totals(before: BlackjackRound, after: BlackjackRound) -> Iterator[Phrase]:
    for box, hands in after.hands.items():
        if (old := before.hands.get(box, ())) is hands:
            continue
        for number, hand in enumerate(hands, 1):
            call = _call(after, box, hand)
            if call and (number > len(old) or call != _call(before, box, old[number - 1])):
                yield word_phrase(call, spot_name(Spot(box, number), several=len(hands) > 1))
    if (call := _dealers_call(after)) and call != _dealers_call(before):
        spoken = pgettext("read-back", "dealer {total}").format(total=call)
        yield Phrase(spoken, word_phrase(call).shown, spot_name(DEALER))


def _call(table: BlackjackRound, box: int, hand: Hand) -> str:
    """What a hand ended on; nothing while it is in play. A blackjack waits for its turn."""
    if not table.is_over(box, hand) or (hand.blackjack and not hand.acknowledged):
        return ""
    if hand.ended == "dead":
        return pgettext("read-back", "dead hand")
    if hand.charlie:
        return _("Charlie")
    if hand.three_sevens and table.rules.three_sevens:
        return pgettext("read-back", "three sevens")
    return pgettext("read-back", "surrender") if hand.ended == "surrendered" else _total(hand)


def _dealers_call(table: BlackjackRound) -> str:
    if table.rules.dealer_pushes(table.dealer.total):
        return pgettext("read-back", "22, push")
    return _total(table.dealer) if table.complete and len(table.dealer.cards) > 1 else ""


def _total(hand: Hand) -> str:
    if hand.blackjack:
        return pgettext("read-back", "blackjack")
    return pgettext("read-back", "bust {total}").format(total=hand.total) if hand.bust else str(hand.total)
