"""Seeded shoes, dealt by a light player of our own, and bettors of many habits who stand behind its boxes."""

from dataclasses import dataclass
from random import Random

from tablemgr.cards import count
from tablemgr.games.blackjack.rules import rules_of
from tablemgr.odds import Action, odds_for
from tablemgr.protection.count_test import countings
from tablemgr.protection.counting import Counting
from tablemgr.protection.observations import BetObservation, RoundObservation

UNIT = 10_00
RANKS = list("A23456789X")
HIT, STAND, DOUBLE, SPLIT = Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT


@dataclass
class Box:
    first: list
    total: int = 0
    blackjack: bool = False
    net: float = 0


@dataclass
class Dealt:
    """One round with no hole card. `before` and the other counts are of the cards seen, by value."""

    number: int
    shoe: int
    in_shoe: int
    decks: int
    before: tuple
    at_insurance: tuple
    boxes: list
    upcard: str
    dealer: int
    dealer_blackjack: bool
    play: list
    """The notation, from the end of the deal."""

    @property
    def left(self):
        return 52 * self.decks - sum(self.before)

    @property
    def depth(self):
        return sum(self.before) / (52 * self.decks)


def deal(terms, rounds, seed, boxes=7, penetration=0.75):
    rules, chart, random = rules_of(terms.settings), odds_for(terms).chart, Random(seed)
    pack = (RANKS + ["X"] * 3) * 4 * rules.decks
    shoe, number, dealt = [], 0, []

    def draw():
        card = shoe.pop()
        seen[RANKS.index(card)] += 1
        play.append(f"cards {card}")
        return card

    def played(cards, may_split):
        """Each hand's total and stake."""
        split = len(cards) == 1
        if split:
            cards = [*cards, draw()]
        while (total := count(cards)[0]) < 21 and not (split and cards[0] == "A"):
            allowed = {HIT, STAND}
            hard = sum(RANKS.index(card) + 1 for card in cards)
            if len(cards) == 2:
                allowed |= {DOUBLE} if rules.may_double_on(hard) and "A" not in cards else set()
                allowed |= {SPLIT} if may_split and cards[0] == cards[1] else set()
            if (action := chart.advice(cards, upcard, allowed)) != HIT:
                play.append(action.value)
            if action == STAND:
                break
            if action == SPLIT:
                return played(cards[:1], False) + played(cards[1:], False)
            cards = [*cards, draw()]
            if action == DOUBLE:
                return [(count(cards)[0], 2)]
        return [(total, 1)]

    for index in range(rounds):
        if len(shoe) <= max(len(pack) * (1 - penetration), 5 * boxes + 5):
            shoe, number, in_shoe, seen = random.sample(pack, len(pack)), number + 1, 0, [0] * 10
        before, play = tuple(seen), []
        firsts, upcard = [draw() for _box in range(boxes)], draw()
        table = [Box([card, draw()]) for card in firsts]
        at_insurance, play = tuple(seen) if upcard == "A" else (), []
        hands = [played(box.first, True) for box in table]
        for box, own in zip(table, hands, strict=True):
            box.total, box.blackjack = own[0][0], count(box.first)[0] == 21
        live = any(
            t <= 21 for box, own in zip(table, hands, strict=True) for t, _ in own if not box.blackjack
        )
        dealer = [upcard]
        if live or upcard == "A" or (upcard == "X" and any(box.blackjack for box in table)):
            dealer.append(draw())
        while live and rules.dealer_draws(*count(dealer)):
            dealer.append(draw())
        total = count(dealer)[0]
        natural, beats = total == 21 and len(dealer) == 2, total * (total <= 21)
        for box, own in zip(table, hands, strict=True):
            box.net = sum(-on if t > 21 or natural else on * ((t > beats) - (t < beats)) for t, on in own)
            box.net = 1.5 * (not natural) if box.blackjack else box.net
        counts = before, at_insurance
        dealt.append(Dealt(index, number, in_shoe, rules.decks, *counts, table, upcard, total, natural, play))
        in_shoe += 1
    return dealt


@dataclass
class Bet:
    units: float
    boxes: int = 1
    insures: bool = False
    bonus: bool = False


def bets_of(habit, dealt, box, seed):
    """A habit is called with the round to come, the one before, its own box in that, and its last bet."""
    choose, last, bet, bets = habit(Random(seed)), None, Bet(1), []
    for now in dealt:
        bet = choose(now, last, last.boxes[box] if last else Box([]), bet.units)
        bet = bet if isinstance(bet, Bet) else Bet(bet)
        bets.append(bet)
        last = now
    return bets


def observations(terms, dealt, habits, seed):
    """Each box has a flat bettor as its holder, and each habit bets under its own name."""
    boxes = len(dealt[0].boxes)
    placed = [[(f"box {box}", box, Bet(1)) for box in range(boxes)] for _round in dealt]
    for place, (name, habit) in enumerate(habits.items(), seed):
        for bets, bet in zip(placed, bets_of(habit, dealt, place % boxes, f"{seed} {name}"), strict=True):
            bets += [(name, (place + more) % boxes, bet) for more in range(bet.boxes) if bet.units]
    return [_observation(terms, *each) for each in zip(dealt, placed, strict=True)]


def _observation(terms, now, placed):
    def observed(name, box, bet):
        stake, hand, offered = round(bet.units * UNIT), now.boxes[box], bool(now.at_insurance)
        return BetObservation(
            name,
            box + 1,
            name.startswith("box "),
            stake,
            round(stake * hand.net),
            0.0,
            insurance_offered=offered,
            insured=offered and bet.insures,
            total=hand.total,
            blackjack=hand.blackjack,
            side_stakes={"bonus": UNIT} if bet.bonus else {},
        )

    return RoundObservation(
        terms,
        now.shoe,
        now.decks,
        now.before,
        followable=True,
        bets=tuple(observed(*each) for each in placed),
        present=tuple(name for name, _box, _bet in placed),
        seen_at_insurance=now.at_insurance,
        dealer_total=now.dealer,
        dealer_blackjack=now.dealer_blackjack,
    )


def counted(terms, habits, rounds, seed, **table):
    found = countings(observations(terms, deal(terms, rounds, seed, **table), habits, seed))
    return {name: found.get(name, Counting()) for name in habits}


def as_notation(dealt, habits, seed):
    """The same rounds for the real command. Up to two habits stand behind each box."""
    boxes, lines = len(dealt[0].boxes), ["game blackjack", "limits 10 100000"]
    plans = {
        name: (place % boxes + 1, bets_of(habit, dealt, place % boxes, f"{seed} {name}"))
        for place, (name, habit) in enumerate(habits.items(), seed)
    }
    for now in dealt:
        lines += ["round", *["shuffle"] * (not now.in_shoe)]
        lines += [f'bet {box + 1} "box {box}" 10' for box in range(boxes)]
        bets = [(f'{box} "{name}"', plan[now.number]) for name, (box, plan) in plans.items()]
        lines += [f"bet {who} {bet.units * UNIT / 100:.0f}" for who, bet in bets if bet.units]
        lines += [f"bonus {who} 10" for who, bet in bets if bet.units and bet.bonus]
        firsts, seconds = zip(*(box.first for box in now.boxes), strict=True)
        lines.append(" ".join(("cards", *firsts, now.upcard, *seconds)))
        if now.at_insurance:
            lines += [f"insure {who}" for who, bet in bets if bet.units and bet.insures]
            lines += ['insure 1 "box 0"', "close-insurance"]  # so that the dealer always takes a card
        lines += now.play
    return "\n".join(lines)
