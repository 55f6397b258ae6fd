"""The flow of a blackjack round: what each command does, and when it is refused."""

from functools import cached_property
from typing import Any, Self

from msgspec.structs import replace

from tablemgr import cards
from tablemgr.cards import FACE_DOWN, Card, is_blackjack
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.blackjack import betting, decisions, settlement
from tablemgr.games.blackjack.layout import Hand, Layout
from tablemgr.games.blackjack.rules import rules_of
from tablemgr.games.blackjack.words import hand_name, waiting_for
from tablemgr.games.commands import DEALER, AnyCommand, Spot
from tablemgr.games.flow import TurnTaking, raise_unless_waived, without_first
from tablemgr.games.shoe import SHOE_RULE, SUIT_RULE, Shoe
from tablemgr.games.state import TIP_BET, Opening, Result, Terms
from tablemgr.i18n import _, labelled


class BlackjackRound(Layout, TurnTaking, frozen=True, dict=True):
    for_hand_in_turn = (c.Deal, c.Stand, c.Double, c.Split, c.Surrender, c.Decline, c.DoubleFor)

    @classmethod
    def open(cls, opening: Opening) -> Self:
        bets = {(bet.box, bet.position): bet for bet in opening.bets}
        return cls(opening, rules_of(opening.terms.settings), opening.shoe, dict(sorted(bets.items())))

    @property
    def complete(self) -> bool:
        return self.phase == "complete"

    @cached_property
    def unacknowledged(self) -> Spot | None:
        if self.phase not in ("playing", "dealer", "complete") or self.void or self.ended_by_peek:
            return None
        for spot, hand in self.each_hand():
            if spot == self.turn:
                break
            if not hand.acknowledged:
                return spot
        return None

    def may_come_to(self, spot: Spot) -> bool:
        if self.complete or not self.has_hand(spot):
            return False
        return spot == DEALER or spot.box in self.queue or not self.is_over(spot.box, self.hand(spot))

    def result(self) -> Result:
        return self._result

    @cached_property
    def _result(self) -> Result:
        return settlement.settle(self)

    def waiting_for(self) -> str:
        return waiting_for(self)

    def next_opening(self, terms: Terms) -> Opening:
        rules = rules_of(terms.settings)
        shoe = self.shoe if rules.decks == self.shoe.decks else Shoe(rules.decks, self.shoe.number + 1)
        if "continuous" in (rules.shuffler, self.rules.shuffler):
            shoe = Shoe(shoe.decks, shoe.number)
        offered = [side.name for side in rules.offered]
        # A bet for the dealer is a gift for one round: left standing, it would be settled unstaked.
        keeps_tip = rules.tip_bets and not self.started
        bets = tuple(
            replace(bet, waived=(), tip=bet.tip if keeps_tip else 0).with_side_bets(
                {name: bet.side_bets.get(name, 0) for name in offered}
            )
            for bet in self.bets.values()
            if bet.box <= rules.boxes and bet.position <= rules.bettors_per_box
        )
        return Opening(terms, shoe, bets)

    def _apply(self, command: AnyCommand) -> Self:
        match command:
            case c.Deal():
                return self._deal(command)
            case c.Stand():
                spot, hand = self._deciding()
                return self._with(spot, replace(hand, ended="stood", acknowledged=True))
            case c.Acknowledge():
                return self._acknowledge()
            case c.Start() | c.Bet() | c.SideBet():
                return self._bet(command)
            case c.EvenMoney():
                return self._even_money(command)
            case c.Insure() | c.CloseInsurance():
                return self._insure(command)
            case c.Peek():
                return self._peek(command)
            case c.Double():
                return self._double(command)
            case c.Split():
                return self._split(command)
            case c.Decline():
                return self._decline(command)
            case c.DoubleFor():
                return self._double_for(command)
            case c.Surrender():
                spot, hand = self._deciding()
                raise_unless_waived(decisions.against_surrender(self, hand), command.waive)
                return self._with(spot, replace(hand, ended="surrendered"))
            case c.Shuffle():
                return replace(
                    self, shoe=self.shoe.shuffled(() if self.complete else self.cards_out()), decision=""
                )
            case c.Burn():
                if self.exposed and cards.value(command.card) in (0, cards.value(self.exposed)):
                    return replace(self, exposed=None, decision="")
                return replace(self, shoe=self.shoe.draw(command.card, command.waive), decision="")
            case c.Void():
                if not self.started or self.void:
                    raise Refusal(_("There is no round to void"), "order")
                return replace(self, void=True, decision="")
            case c.Remedy():
                return replace(self._remedy(command), decision="")
        raise Refusal(_("That is not part of blackjack"), "game")

    # Before the boxes play

    def _bet(self, command: c.Start | c.Bet | c.SideBet) -> Self:
        if self.phase != "betting":
            raise Refusal(
                _("No bet is placed, changed or withdrawn once dealing has started"), "no_more_bets"
            )
        if isinstance(command, c.Bet):
            return replace(self, bets=betting.place_bet(self, command))
        if isinstance(command, c.SideBet):
            place = betting.place_tip_bet if command.kind == TIP_BET else betting.place_side_bet
            return replace(self, bets=place(self, command))
        if not self.bets:
            raise Refusal(_("There is no bet to deal to"), "no_bets")
        stakes: dict[int, dict[int, int]] = {}
        for bet in self.bets.values():
            if breach := betting.standing_breach(self, bet, command.waive):
                message = _("Box {box}: {cause}").format(box=bet.box, cause=breach)
                raise Refusal(message, breach.rule, waivable=breach.waivable)
            stakes.setdefault(bet.box, {})[bet.position] = bet.amount
        hands = {box: (Hand(on_box),) for box, on_box in stakes.items()}
        return replace(self, hands=hands, queue=(*hands, DEALER.box, *hands))

    def _even_money(self, command: c.EvenMoney) -> Self:
        if self.phase != "insurance" and not self.even_money_against_ten:
            message = {
                "ace": _("Even money is taken only under the dealer's ace, before the boxes play"),
                "ace-or-ten": _(
                    "Even money is taken straight after the deal, under an ace or a ten-value card"
                ),
                "none": _("This table has no even money, but a blackjack may insure"),
            }
            raise Refusal(message[self.rules.even_money], "order")
        betting.check_even_money(self, command)
        return replace(self, even_money=self.even_money | {(command.box, command.position)})

    def _insure(self, command: c.Insure | c.CloseInsurance) -> Self:
        if self.phase != "insurance":
            raise Refusal(_("Insurance is open only under the dealer's ace, before the boxes play"), "order")
        if isinstance(command, c.CloseInsurance):
            return replace(self, insurance_closed=True)
        place = command.box, command.position
        stakes = {**self.insurance, place: betting.insurance_stake(self, command)}
        insurance = {key: stake for key, stake in stakes.items() if stake}
        return replace(self, insurance=insurance, even_money=self.even_money - {place})

    def _peek(self, command: c.Peek) -> Self:
        if self.rules.hole_card == "none":
            raise Refusal(_("This table has no hole card to peek at"), "hole_card")
        if self.up_card_value == 10 and not self.rules.peeks_under(10):
            raise Refusal(_("At this table the dealer peeks under an ace only"), "hole_card")
        if self.phase != "peek":
            raise self._out_of_turn()
        if command.card is None:
            return replace(self, peeked=True)
        if not is_blackjack((*self.dealer.cards, command.card)):
            message = _("{card} makes no blackjack, so the hole card is not shown yet")
            raise Refusal(message.format(card=cards.label(command.card)), "peek")
        return self._give(DEALER, command.card, command.waive, peeked=True)

    # Cards

    def _deal(self, command: c.Deal) -> Self:
        spot = self.turn
        if spot is None:
            raise self._out_of_turn()
        if self.phase == "playing":
            raise_unless_waived(decisions.against_hit(self, self.hand(spot)), command.waive)
        return self._take(spot, command.card, command.waive)

    def _take(self, spot: Spot, card: Card, waive: tuple[str, ...]) -> Self:
        """Gives a hand the next card, which must be the exposed one if there is one."""
        is_hole_card = spot == DEALER and len(self.dealer.cards) == 1 and self.rules.hole_card != "none"
        if is_hole_card and self.peeked and is_blackjack((*self.dealer.cards, card)) and "peek" not in waive:
            message = _("The dealer peeked and had no blackjack, so the hole card cannot be {card}")
            raise Refusal(message.format(card=cards.label(card)), "peek", waivable=True)
        if self.exposed is None or is_hole_card:
            return self._give(spot, card, waive)
        if cards.value(card) != cards.value(self.exposed):
            message = _("The exposed {card} is the next card, unless it is burned")
            raise Refusal(message.format(card=cards.label(self.exposed)), "exposed")
        completes = self.suit_needed_by(spot) and cards.could_be(self.exposed, card)
        dealt = self._give(spot, card if completes else self.exposed, (SHOE_RULE,), exposed=None)
        return replace(dealt, shoe=self.shoe)

    def _give(self, spot: Spot, card: Card, waive: tuple[str, ...], **changes: Any) -> Self:
        _check_face_up(card)
        if not cards.is_exact(card) and (side := self.suit_needed_by(spot)):
            text = _("{bet} needs this card's rank and suit").format(bet=_(side.title))
            raise Refusal(labelled(f"{hand_name(self, spot)}, {card}", text), SUIT_RULE)
        hand = self.hand(spot)
        held = (*hand.cards, card)
        total, soft = hand.count(held)
        most = self.rules.charlie
        charlie = most is not None and len(held) >= most and total <= 21 and spot != DEALER
        return self._with(
            spot,
            replace(hand, cards=held, total=total, soft=soft, charlie=charlie),
            shoe=self.shoe.draw(card, waive),
            queue=without_first(self.queue, spot.box),
            started=True,
            **changes,
        )

    def _with(self, spot: Spot, *new: Hand, **changes: Any) -> Self:
        changes.setdefault("decision", "")
        if spot == DEALER:
            return replace(self, dealer=new[0], **changes)
        old = self.hands[spot.box]
        hands = {**self.hands, spot.box: (*old[: spot.hand - 1], *new, *old[spot.hand :])}
        return replace(self, hands=hands, **changes)

    # Decisions

    def _out_of_turn(self) -> Refusal:
        if self.phase == "insurance":
            return Refusal(_("Insurance is still open"), "order")
        return super()._out_of_turn()

    def _deciding(self) -> tuple[Spot, Hand]:
        if self.phase != "playing" or self.turn is None:
            raise self._out_of_turn()
        hand = self.hand(self.turn)
        if not hand.may_decide:
            raise self._out_of_turn()
        return self.turn, hand

    def _acknowledge(self) -> Self:
        if (spot := self.unacknowledged) is None:
            raise self._out_of_turn()
        return self._with(spot, replace(self.hand(spot), acknowledged=True), decision=self.decision)

    def _double(self, command: c.Double) -> Self:
        spot, hand = self._deciding()
        raise_unless_waived(decisions.against_double(self, hand), command.waive)
        hard = decisions.hard_total(hand)
        if (
            hand.soft
            and len(hand.cards) == 2
            and self.rules.double_on != "any"
            and self.rules.may_double_on(hard)
        ):
            hand = replace(hand, ace_stays_one=True, total=hard, soft=False)
        stakes = {position: 2 * stake for position, stake in hand.stakes.items()}
        return self._with(spot, replace(hand, stakes=stakes, doubled=len(hand.cards)), decision="double")

    def _double_for(self, command: c.DoubleFor) -> Self:
        if self.decision != "double" or self.turn is None:
            raise Refusal(_("What a bettor adds is given straight after the double"), "order")
        bet, hand = betting.bet_at(self, self.turn.box, command.position), self.hand(self.turn)
        if bet.position not in hand.stakes:
            raise Refusal(_("That bettor declined the split, and has no stake on this hand"), "declined")
        raise_unless_waived(decisions.against_doubling_for(self, bet.amount, command.amount), command.waive)
        stakes = {**hand.stakes, bet.position: bet.amount + command.amount}
        return self._with(self.turn, replace(hand, stakes=stakes), decision="double")

    def _split(self, command: c.Split) -> Self:
        spot, hand = self._deciding()
        raise_unless_waived(decisions.against_split(self, spot.box, hand), command.waive)
        first_two = hand.split_from or hand.cards
        halves = (
            Hand(hand.stakes, (card,), *cards.count([card]), split=True, split_from=first_two)
            for card in hand.cards
        )
        return self._with(spot, *halves, decision="split")

    def _decline(self, command: c.Decline) -> Self:
        if not self.decision or self.turn is None:
            raise Refusal(_("A back bettor declines straight after a double or a split"), "order")
        position = command.position
        spot = self.turn if self.decision == "double" else Spot(self.turn.box, self.turn.hand + 1)
        bet, hand = betting.bet_at(self, spot.box, position), self.hand(spot)
        if position == min(hand.stakes):
            raise Refusal(_("The box's holder makes the decision, and cannot decline it"), "holder")
        kept = bet.amount if self.decision == "double" else 0
        if hand.stakes.get(position, kept) == kept:
            raise Refusal(_("That bettor has already declined"), "declined")
        stakes = {key: stake for key, stake in {**hand.stakes, position: kept}.items() if stake}
        return self._with(spot, replace(hand, stakes=stakes), decision=self.decision)

    # Remedies

    def _remedy(
        self, command: c.DealTo | c.Defer | c.Expose | c.CloseHand | c.KillHand | c.SettleByHand
    ) -> Self:
        if self.phase == "betting" or self.void:
            raise Refusal(_("A remedy needs a round in play"), "order")
        if isinstance(command, c.Expose):
            _check_face_up(command.card)
            if self.exposed or self.complete:
                raise Refusal(_("Nobody can use that card: burn it"), "exposed")
            return replace(
                self, exposed=command.card, shoe=self.shoe.draw(command.card, command.waive), started=True
            )
        if self.phase == "insurance":
            raise self._out_of_turn()
        spot = command.spot
        if not self.has_hand(spot):
            message = _("Box {box} has no hand {hand} in this round")
            raise Refusal(message.format(box=spot.box, hand=spot.hand), "hand")
        if isinstance(command, c.SettleByHand):
            key = spot.box, spot.hand, command.bettor, command.kind
            if all(wager.key != key for wager in self.result().wagers):
                raise Refusal(_("There is no such wager in this round"), "bet")
            return replace(self, by_hand={**self.by_hand, key: command.net})
        if self.hand(spot).ended == "dead":
            raise Refusal(_("Box {box}'s hand is dead").format(box=spot.box), "dead")
        if isinstance(command, c.DealTo):
            return self._take(spot, command.card, command.waive)
        if isinstance(command, c.Defer):
            if spot.box not in self.queue:
                raise Refusal(
                    _("{hand} is due no card in the deal").format(hand=hand_name(self, spot)), "order"
                )
            return replace(self, queue=(*without_first(self.queue, spot.box), spot.box))
        return self._end(spot, dead=isinstance(command, c.KillHand))

    def _end(self, spot: Spot, *, dead: bool) -> Self:
        hand = self.hand(spot)
        if dead and spot == DEALER:
            raise Refusal(_("The dealer's hand cannot be dead: void the round"), "hand")
        if not dead and not hand.cards:
            raise Refusal(_("{hand} has no card to stand on").format(hand=hand_name(self, spot)), "hand")
        if not dead and hand.ended:
            raise Refusal(_("{hand} has already ended").format(hand=hand_name(self, spot)), "hand")
        hand = replace(hand, ended="dead" if dead else "closed", acknowledged=True)
        return self._with(spot, hand, queue=tuple(box for box in self.queue if box != spot.box))


def _check_face_up(card: Card) -> None:
    if card == FACE_DOWN:
        raise Refusal(_("A blackjack card is recorded when it is seen, never face down"), "face_down")
