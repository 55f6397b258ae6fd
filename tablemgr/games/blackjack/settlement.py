"""What each wager wins or loses, from the hands alone: how they came about does not matter here."""

from typing import TypeAlias

from msgspec.structs import replace

from tablemgr.games.blackjack.layout import Hand, Layout
from tablemgr.games.blackjack.rules import INSURANCE_PAYS, SideBetRules
from tablemgr.games.commands import DEALER, Script, SettleByHand
from tablemgr.games.side_bet_kind import Cards
from tablemgr.games.side_bets import BONUS, SIDE_BETS
from tablemgr.games.state import THREE_SEVENS, TIP_BET, HandResult, Result, StandingBet, Wager
from tablemgr.money import HALF, Cents

Outcome: TypeAlias = tuple[Cents | None, str]
_OutcomeWithCards: TypeAlias = tuple[Cents | None, str, Cards]
_UNDECIDED: Outcome = None, ""
_SIDE_BET_FEATURES = {win.reason: side.feature for side in SIDE_BETS.values() for win in side.wins}


def settle(table: Layout) -> Result:
    wagers = [wager for bet in table.bets.values() for wager in _wagers(table, bet)]
    if table.void or table.by_hand:
        wagers = [_overruled(table, wager) for wager in wagers]
    hands = [
        HandResult(spot.box, spot.hand, hand.cards, hand.total, hand.blackjack)
        for spot, hand in (*table.each_hand(), (DEALER, table.dealer))
    ]
    return Result(tuple(hands), tuple(wagers), _features(table, wagers))


def as_first_released(state: Layout, stored: Result) -> Script:
    """Rulings that give a missed peek the result stored by release 0.1.0, which took doubles and splits."""
    if not state.peeked:
        return ()
    returned = {w.key for w in settle(state).wagers if w.reason in ("double-returned", "split-returned")}
    return tuple(
        SettleByHand(wager.spot, wager.bettor, wager.kind, -wager.stake)
        for wager in stored.wagers
        if wager.key in returned and wager.reason == "dealer-blackjack"
    )


def _wagers(table: Layout, bet: StandingBet) -> list[Wager]:
    box, position, bettor, wagers = bet.box, bet.position, bet.bettor, []
    hands = table.hands.get(box) or (Hand({position: bet.amount}),)
    for number, hand in enumerate(hands, 1):
        if stake := hand.stakes.get(position):
            opening, outcome = bet.amount if number == 1 else 0, _main(table, bet, hand, stake)
            if outcome[1] == "dealer-blackjack" and stake > opening and _takes_original_only(table):
                outcome = -opening, "double-returned" if opening else "split-returned"
            wagers.append(Wager(box, number, position, bettor, "main", stake, opening, *outcome))
    for kind, stake in bet.side_bets.items():
        decision = _side_bet(table, table.rules.side_bet(kind), stake, hands[0])
        wagers.append(Wager(box, 1, position, bettor, kind, stake, stake, *decision))
    if stake := table.insurance.get((box, position)):
        outcome = _insurance(table, box, stake)
        wagers.append(Wager(box, 1, position, bettor, "insurance", stake, stake, *outcome))
    if (prize := table.rules.three_sevens) and hands[0].three_sevens and hands[0].ended != "dead":
        net = table.rules.payout(prize, bet.amount)
        wagers.append(Wager(box, 1, position, bettor, THREE_SEVENS, 0, 0, net, THREE_SEVENS))
    if stake := bet.tip:
        outcome = _main(table, bet, hands[0], stake)
        wagers.append(Wager(box, 1, position, bettor, TIP_BET, stake, stake, *outcome))
    return wagers


def _takes_original_only(table: Layout) -> bool:
    """A dealer who peeked can meet a double or a split with a blackjack only by having missed it."""
    return table.peeked or table.rules.dealer_blackjack_takes == "original"


def _overruled(table: Layout, wager: Wager) -> Wager:
    if table.void:
        return replace(wager, net=0, reason="void")
    if wager.key in table.by_hand:
        return replace(wager, net=table.by_hand[wager.key], reason="by-hand")
    return wager


def _main(table: Layout, bet: StandingBet, hand: Hand, stake: Cents) -> Outcome:
    rules, dealer = table.rules, table.dealer
    if hand.ended == "dead":
        return 0, "dead"
    if (bet.box, bet.position) in table.even_money:
        return stake, "even-money"
    if hand.ended == "surrendered":
        return min(rules.payout(HALF, stake), stake) - stake, "surrender"
    if hand.bust:
        return -stake, "bust"
    if hand.charlie:
        return stake, "charlie"
    if hand.blackjack:
        if table.dealer_blackjack is None:
            return _UNDECIDED
        if table.dealer_blackjack:
            return 0, "both-blackjack"
        return rules.payout(rules.blackjack_pays, stake), "blackjack"
    if table.phase != "complete":
        return _UNDECIDED
    if table.dealer_blackjack:
        return -stake, "dealer-blackjack"
    if rules.dealer_pushes(dealer.total):
        return 0, "dealer-22"
    if dealer.bust:
        return stake, "dealer-bust"
    if hand.total == dealer.total:
        return 0, "push"
    return (stake, "higher") if hand.total > dealer.total else (-stake, "lower")


def _side_bet(table: Layout, side: SideBetRules, stake: Cents, first: Hand) -> _OutcomeWithCards:
    kind, dealer, held = side.kind, table.dealer.cards, first.split_from or first.cards[:2]
    if not first.split and (first.ended == "dead" or (first.ended and len(held) < 2)):
        return 0, "dead", ()
    if kind.cards == "dealer":
        held, known = dealer, table.phase == "complete"
    elif kind.cards == "box-and-upcard":
        held, known = held + dealer[:1], len(held) == 2 and bool(dealer)
    else:
        known = len(held) == 2
    if not known:
        return *_UNDECIDED, ()
    stored = () if kind is BONUS else held
    if win := kind.win_with(held):
        return table.rules.payout(side.price(win), stake), win.reason, stored
    return -stake, kind.lost, stored


def _insurance(table: Layout, box: int, stake: Cents) -> Outcome:
    if table.is_dead(box):
        return 0, "dead"
    if table.dealer_blackjack is None or not table.insurance_closed:
        return _UNDECIDED
    return (
        (INSURANCE_PAYS.of(stake), "insurance-won") if table.dealer_blackjack else (-stake, "insurance-lost")
    )


def _features(table: Layout, wagers: list[Wager]) -> tuple[str, ...]:
    hands = [hand for on_box in table.hands.values() for hand in on_box]
    reasons = {wager.reason for wager in wagers}
    present = {
        "blackjack": any(hand.blackjack for hand in hands),
        **{feature: True for reason, feature in _SIDE_BET_FEATURES.items() if reason in reasons},
        "charlie": any(hand.charlie for hand in hands),
        "dealer-blackjack": table.dealer_blackjack,
        "double": any(hand.doubled for hand in hands),
        "even-money": table.even_money,
        "insurance": table.insurance,
        "split": any(hand.split for hand in hands),
        "surrender": any(hand.ended == "surrendered" for hand in hands),
        THREE_SEVENS: any(wager.kind == THREE_SEVENS for wager in wagers),
        TIP_BET: any(bet.tip for bet in table.bets.values()),
        "void": table.void,
    }
    return tuple(feature for feature, found in present.items() if found)
