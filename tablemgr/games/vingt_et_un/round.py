"""The flow of a round: what each command does, and when it is refused."""

from typing import Any, Self

from msgspec.structs import replace

from tablemgr import cards
from tablemgr.cards import FACE_DOWN, Card
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.commands import DEALER, AnyCommand, Spot
from tablemgr.games.flow import TurnTaking, raise_unless_waived, without_first
from tablemgr.games.state import Opening, Result, StandingBet, Terms
from tablemgr.games.vingt_et_un import checks, settlement, shows
from tablemgr.games.vingt_et_un.layout import DrawOrSplit, SeatHand, SeatLayout
from tablemgr.games.vingt_et_un.pack import RoundPack
from tablemgr.games.vingt_et_un.rules import FRENCH, ORDINARY
from tablemgr.games.vingt_et_un.seating import Seating
from tablemgr.games.vingt_et_un.words import hand_name, waiting_for
from tablemgr.i18n import _


class VingtEtUnRound(SeatLayout, TurnTaking, frozen=True):
    for_hand_in_turn = (c.Deal, c.Stand, c.Split)

    @classmethod
    def open(cls, opening: Opening, *, french: bool) -> Self:
        seating = Seating(dict(sorted(opening.seats.items())), opening.dealer, opening.dealt)
        return cls(opening, french, seating, RoundPack(opening.shoe))

    @property
    def unacknowledged(self) -> Spot | None:
        if self.phase not in ("playing", "showing", "complete") or self.void:
            return None
        if not self.variation.drawing or self.ended_by_natural:
            return None
        for spot, hand in self.each_hand():
            if spot == self.turn:
                break
            if not hand.acknowledged and self.is_over(hand):
                return spot
        return None

    def may_come_to(self, spot: Spot) -> bool:
        if self.complete or not self.has_hand(spot):
            return False
        if self.variation.drawing:
            return self.phase != "showing" and not self.is_over(self.hand(spot))
        return spot == DEALER if self.variation.turned else spot.box in self.after_stakes

    def result(self) -> Result:
        return settlement.settle(self)

    def waiting_for(self) -> str:
        return waiting_for(self)

    def next_opening(self, terms: Terms) -> Opening:
        seating = settlement.next_seating(self)
        shoe = self.shoe
        to_clock = self.complete and self.french and FRENCH[seating.dealt].play == "clock"
        if to_clock or seating.dealer != self.seating.dealer:
            shoe = shoe.shuffled()
        # Each player's last stake is offered again, however long ago it was.
        last = {bet.bettor: bet.amount for bet in (*self.opening.bets, *self.stakes.values())}
        bets = tuple(
            StandingBet(seat, 1, one, last[one]) for seat, one in seating.seats.items() if one in last
        )
        return Opening(terms, shoe, bets, seating.seats, seating.dealer, seating.dealt)

    def _apply(self, command: AnyCommand) -> Self:
        match command:
            case c.Deal():
                return self._deal(command)
            case c.Stand():
                spot = self._deciding()
                return self._with(spot, replace(self.hand(spot), ended="stood", acknowledged=True))
            case c.Acknowledge():
                if (ended := self.unacknowledged) is None:
                    raise self._out_of_turn()
                return self._with(ended, replace(self.hand(ended), acknowledged=True))
            case c.Stake():
                return self._stake(command)
            case c.Show():
                return shows.show(self, command)
            case c.ThrowIn():
                return self._throw_in(command)
            case c.Double():
                return self._double()
            case c.Split():
                return self._split(command)
            case c.Start() | c.Join() | c.Leave() | c.PassDeal():
                if self.phase != "seating":
                    raise Refusal(_("People join, leave and take the deal only between rounds"), "order")
                return self._start() if isinstance(command, c.Start) else self._reseat(command)
            case c.Shuffle():
                return replace(self, pack=self.pack.shuffled(gather=self.complete or not self.started))
            case c.Burn():
                if self.exposed is not None and self._is_exposed(command.card, self.exposed):
                    return replace(self, exposed=None)
                return replace(self, pack=self.pack.draw(command.card, command.waive))
            case c.Void():
                if not self.started or self.void:
                    raise Refusal(_("There is no round to void"), "order")
                return replace(self, void=True)
            case c.Remedy():
                return self._remedy(command)
        raise Refusal(_("That is not part of vingt-et-un"), "game")

    # Before the hands are played

    def _reseat(self, command: c.Join | c.Leave | c.PassDeal) -> Self:
        seating = self.seating.after(command)
        new_dealer = isinstance(command, c.PassDeal) or self.seating.dealer not in ("", seating.dealer)
        return replace(
            self, seating=seating, pack=RoundPack(self.shoe.shuffled()) if new_dealer else self.pack
        )

    def _start(self) -> Self:
        variation, players = self.variation, self.seating.players
        if not players:
            raise Refusal(_("A round needs at least two people"), "players")
        everyone = (*players, DEALER.box)
        if variation.drawing:
            deal = everyone * variation.cards
        else:
            takers = players if variation.play == "colours" else everyone
            deal = tuple(box for box in takers for _card in range(variation.cards))
        first = len(everyone) if variation is ORDINARY else 0
        hands = dict.fromkeys(everyone, (SeatHand(variation.start),))
        return replace(self, hands=hands, before_stakes=deal[:first], after_stakes=deal[first:])

    def _stake(self, command: c.Stake) -> Self:
        seat = self.box_of(command.bettor)
        if self.phase != "staking" and seat not in (*self.stakes, DEALER.box):
            raise self._out_of_turn()
        raise_unless_waived(checks.against_stake(self, command), command.waive)
        bet = StandingBet(seat, 1, command.bettor, command.amount, call=command.call, waived=command.waive)
        last = self.unstaked == [seat]
        return replace(self, stakes={**self.stakes, seat: bet}, may_double=last and self.variation.drawing)

    def _double(self) -> Self:
        if not self.variation.drawing:
            message = _("The dealer may not double the stakes in {round}")
            raise Refusal(message.format(round=_(self.variation.title)), "double")
        if self.doubled:
            raise Refusal(_("The stakes are already doubled"), "double")
        if not self.may_double or self.complete:
            raise Refusal(_("The dealer doubles the stakes only straight after the last of them"), "double")
        return replace(self, doubled=True, may_double=False)

    # Cards and decisions

    def _deal(self, command: c.Deal) -> Self:
        if (spot := self.turn) is None:
            raise self._out_of_turn()
        table = self._give(spot, command.card, command.waive)
        if self.phase != "playing" or self.hand(spot).size < 2:
            return table
        return replace(
            table, decisions=(*self.decisions, DrawOrSplit("draw", spot.box, self.hand(spot).places))
        )

    def _give(self, spot: Spot, card: Card, waive: tuple[str, ...]) -> Self:
        """Gives a hand the next card, which must be the exposed one if there is one."""
        if self.exposed is None:
            raise_unless_waived(checks.against_card(self, spot, card), waive)
            pack, place = self.pack.draw(card, waive), len(self.pack.dealt)
        elif self._is_exposed(card, self.exposed):
            pack, place = self.pack, self.exposed
            raise_unless_waived(checks.against_card(self, spot, pack.dealt[place]), waive)
        else:
            message = _("The exposed {card} is the next card, unless it is burned")
            raise Refusal(message.format(card=cards.label(self.pack.dealt[self.exposed])), "exposed")
        hand = self.hand(spot)
        hand = replace(hand, cards=(*hand.cards, pack.dealt[place]), places=(*hand.places, place))
        queue = "before_stakes" if spot.box in self.before_stakes else "after_stakes"
        due = {queue: without_first(getattr(self, queue), spot.box)}
        return self._with(spot, hand, pack=pack, exposed=None, started=True, may_double=False, **due)

    def _is_exposed(self, card: Card, place: int) -> bool:
        exposed = self.pack.dealt[place]
        if cards.TEN_VALUE in (cards.rank(card), cards.rank(exposed)):
            return cards.value(card) in (0, cards.value(exposed))
        return card == FACE_DOWN or cards.rank(card) == cards.rank(exposed)

    def _with(self, spot: Spot, *new: SeatHand, **changes: Any) -> Self:
        old = self.hands[spot.box]
        hands = {**self.hands, spot.box: (*old[: spot.hand - 1], *new, *old[spot.hand :])}
        return replace(self, hands=hands, **changes)

    def _deciding(self) -> Spot:
        if self.phase != "playing" or self.turn is None or self.hand(self.turn).size < 2:
            raise self._out_of_turn()
        return self.turn

    def _split(self, command: c.Split) -> Self:
        spot = self._deciding()
        raise_unless_waived(checks.against_split(self, spot), command.waive)
        hand = self.hand(spot)
        halves = (SeatHand(0, (self.pack.dealt[place],), (place,), split=True) for place in hand.places)
        return self._with(
            spot, *halves, decisions=(*self.decisions, DrawOrSplit("split", spot.box, hand.places))
        )

    def _throw_in(self, command: c.ThrowIn) -> Self:
        spot = self._in_play(command.spot)
        raise_unless_waived(checks.against_throw(self, command), ())
        hand = replace(
            self.hand(spot), ended="overdrawn" if command.overdrawn else "thrown-in", acknowledged=True
        )
        # It drew, whether or not the card was keyed, so the dealer can have had no natural.
        drew = (DrawOrSplit("draw", spot.box, ()),) if command.overdrawn else ()
        return self._with(spot, hand, decisions=self.decisions + drew)

    def _in_play(self, spot: Spot) -> Spot:
        if not self.has_hand(spot):
            message = _("Seat {seat} has no hand {hand} in this round")
            raise Refusal(message.format(seat=spot.box, hand=spot.hand), "hand")
        return spot

    # Remedies

    def _remedy(
        self, command: c.DealTo | c.Defer | c.Expose | c.CloseHand | c.KillHand | c.SettleByHand
    ) -> Self:
        if self.phase == "seating" or self.void:
            raise Refusal(_("A remedy needs a round in play"), "order")
        if self.phase == "staking":
            raise self._out_of_turn()
        if isinstance(command, c.Expose):
            return self._expose(command)
        spot = self._in_play(command.spot)
        if isinstance(command, c.SettleByHand):
            if all(wager.key != (*spot, command.bettor, command.kind) for wager in self.result().wagers):
                raise Refusal(_("There is no such wager in this round"), "bet")
            checks.require_whole(command.net, "amount")
            return replace(self, by_hand={**self.by_hand, spot: command.net})
        name = hand_name(self, spot)
        if self.hand(spot).dead:
            raise Refusal(_("{hand}: the hand is dead").format(hand=name), "dead")
        if isinstance(command, c.CloseHand | c.KillHand):
            return self._end(spot, dead=isinstance(command, c.KillHand))
        queue = "before_stakes" if self.before_stakes else "after_stakes"
        due = getattr(self, queue)
        if isinstance(command, c.DealTo) and (self.variation.drawing or spot.box in due or spot == self.turn):
            return self._give(spot, command.card, command.waive)
        if spot.box not in due:
            raise Refusal(_("{hand} is due no card in the deal").format(hand=name), "order")
        deferred: dict[str, Any] = {queue: (*without_first(due, spot.box), spot.box)}
        return replace(self, **deferred)

    def _expose(self, command: c.Expose) -> Self:
        if command.card == FACE_DOWN:
            raise Refusal(_("An exposed card has been seen: name it"), "face_down")
        if self.exposed is not None or self.turn is None:
            raise Refusal(_("Nobody can use that card: burn it"), "exposed")
        raise_unless_waived(checks.against_card(self, self.turn, command.card), command.waive)
        pack = self.pack.draw(command.card, command.waive)
        return replace(self, pack=pack, exposed=len(self.pack.dealt), started=True)

    def _end(self, spot: Spot, *, dead: bool) -> Self:
        hand, name = self.hand(spot), hand_name(self, spot)
        if dead and spot == DEALER:
            raise Refusal(_("The dealer's hand cannot be dead: void the round"), "hand")
        if not dead and not (hand.cards and self.variation.drawing):
            raise Refusal(_("{hand} has no card to stand on").format(hand=name), "hand")
        if not dead and hand.ended:
            raise Refusal(_("{hand} has already ended").format(hand=name), "hand")
        return self._with(
            spot,
            replace(hand, ended="dead" if dead else "closed", acknowledged=True),
            before_stakes=tuple(box for box in self.before_stakes if box != spot.box),
            after_stakes=tuple(box for box in self.after_stakes if box != spot.box),
        )
