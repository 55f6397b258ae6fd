"""Plays a blackjack round again, and notes what each bettor did in it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from tablemgr.games import commands as c
from tablemgr.games.base import Round
from tablemgr.games.blackjack.layout import Place
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.commands import AnyCommand, Script, Spot
from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.games.state import TIP_BET, Opening, StandingBet, Wager
from tablemgr.odds import Action, Odds, odds_of
from tablemgr.odds.cache import remembered_analysis
from tablemgr.odds.luck import mean_win
from tablemgr.protection import pricing
from tablemgr.protection.observations import (
    BetObservation,
    Counts,
    Decision,
    RoundObservation,
    by_value,
    is_possible,
)

_ACTIONS = {
    c.Deal: Action.HIT,
    c.Stand: Action.STAND,
    c.Double: Action.DOUBLE,
    c.Split: Action.SPLIT,
    c.Surrender: Action.SURRENDER,
}


class Observer:
    """Takes one table's rounds in order, since rounds that were not keyed spoil the rest of their shoe."""

    def __init__(self) -> None:
        self._spoiled: int | None = None

    def observe(
        self, opening: Opening, script: Script, states: Sequence[Round] = (), *, after_gap: bool = False
    ) -> RoundObservation:
        """`after_gap` says that rounds were dealt and not keyed just before this one."""
        if after_gap:
            self._spoiled = opening.shoe.number
        return observe(opening, script, self._spoiled, states)


def observe(
    opening: Opening, script: Script, spoiled_shoe: int | None = None, states: Sequence[Round] = ()
) -> RoundObservation:
    """One round, keyed or written. `spoiled_shoe` is the number of a shoe that has lost cards unrecorded.

    `states` are the round after each command, where the caller has played it already.
    """
    replay = _Replay(opening)
    for place, command in enumerate(script):
        after = states[place] if states else replay.table.apply(command)
        assert isinstance(after, BlackjackRound)
        replay.take(command, after)
    table, shoe = replay.table, replay.shoe_before
    before, played = by_value(shoe.drawn), table.complete and not table.void
    recorded = shoe.number != spoiled_shoe and is_possible(shoe.decks, before)
    bets = (bet for bet in table.bets.values() if played and table.hands[bet.box][0].ended != "dead")
    return RoundObservation(
        terms=opening.terms,
        shoe=shoe.number,
        decks=shoe.decks,
        seen_before=before,
        followable=recorded and table.rules.shuffler == "shoe",
        bets=tuple(map(replay.observed, bets)),
        present=tuple(dict.fromkeys(bet.bettor for bet in table.bets.values())),
        seen_at_insurance=replay.seen_at_insurance,
        dealer_total=table.dealer.total,
        dealer_blackjack=bool(table.dealer_blackjack),
    )


class _Replay:
    def __init__(self, opening: Opening) -> None:
        self.table = BlackjackRound.open(opening)
        self.shoe_before = opening.shoe
        self.seen_at_insurance: Counts = ()
        self._odds: Odds = odds_of(self.table.rules, remembered_analysis)
        self._decisions: defaultdict[Place, list[tuple[Spot, Decision]]] = defaultdict(list)
        self._raising: tuple[BlackjackRound, Spot, Action] | None = None
        """The double or split that bettors may still stay out of, and the table before it."""
        self._offer: BlackjackRound | None = None
        """The table at the last moment for insurance or even money."""

    def take(self, command: AnyCommand, table: BlackjackRound) -> None:
        """`table` is as the command left it."""
        before = self.table
        if self._raising and not isinstance(command, c.Decline | c.DoubleFor | c.Acknowledge):
            self._note_stakes_withheld(*self._raising)
        self.table = table
        if not table.started:
            self.shoe_before = table.shoe
        elif isinstance(command, c.CloseInsurance):
            self._offer, self.seen_at_insurance = table, by_value(table.shoe.drawn)
        elif table.even_money_against_ten:
            self._offer = table
        action, spot = _ACTIONS.get(type(command)), before.turn
        if action and spot and _is_free_choice(before, spot):
            for position, decision in pricing.play(before, spot, action):
                self._decisions[spot.box, position].append((spot, decision))
                self._raising = (before, spot, action) if table.decision else None

    def _note_stakes_withheld(self, before: BlackjackRound, spot: Spot, action: Action) -> None:
        self._raising = None
        boxes_hands = self.table.hands[spot.box][spot.hand - 1 : spot.hand + (action == Action.SPLIT)]
        for position, stake in before.hand(spot).stakes.items():
            if withheld := 2 * stake - sum(hand.stakes.get(position, 0) for hand in boxes_hands):
                decision = pricing.staying_out(before, spot, action, position, withheld)
                self._decisions[spot.box, position].append((spot, decision))

    @cached_property
    def _wagers(self) -> dict[Place, list[Wager]]:
        """Each bettor's own, once the round is over."""
        by_place = defaultdict(list)
        for wager in self.table.result().wagers:
            if wager.kind != TIP_BET:
                by_place[wager.box, wager.position].append(wager)
        return by_place

    def observed(self, bet: StandingBet) -> BetObservation:
        table, place = self.table, (bet.box, bet.position)
        wagers = self._wagers[place]
        first, offered = table.hands[bet.box][0], bool(self.seen_at_insurance)
        return BetObservation(
            bettor=bet.bettor,
            box=bet.box,
            holder=bet.position == min(first.stakes),
            stake=bet.amount,
            net=sum(wager.net or 0 for wager in wagers),
            theoretical_win=mean_win(self._odds, wagers),
            decisions=tuple(self._decisions_of(bet)),
            insurance_offered=offered,
            insured=offered and (place in table.insurance or place in table.even_money),
            total=first.total,
            blackjack=first.blackjack,
            side_stakes={wager.kind: wager.stake for wager in wagers if wager.kind in SIDE_BETS},
        )

    def _decisions_of(self, bet: StandingBet) -> Iterator[Decision]:
        if self._offer and (self.seen_at_insurance or self._offer.hands[bet.box][0].blackjack):
            yield pricing.insurance(self._offer, bet, self._odds)
        for spot, decision in self._decisions[bet.box, bet.position]:
            if self.table.hand(spot).ended != "dead":
                yield decision


def _is_free_choice(table: BlackjackRound, spot: Spot) -> bool:
    """Whether the hand has a decision to make, with no card shown by mistake to guide it."""
    if table.phase != "playing" or table.exposed or len(table.dealer.cards) != 1:
        return False
    return table.hand(spot).may_decide
