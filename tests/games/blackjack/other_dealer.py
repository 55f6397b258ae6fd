"""A second blackjack dealer, which shares no code with the product. It writes a round and what it pays."""

from collections import Counter
from fractions import Fraction
from math import ceil, floor

CHOICES = {
    "hole_card": "none peek peek-ace",
    "dealer_blackjack_takes": "all original",
    "surrender": "false true",
    "surrender_against": "any not-ace",
    "shuffler": "shoe continuous",
    "double_for_less": "false true",
    "hit_split_aces": "false true",
    "even_money": "ace ace-or-ten none",
    "three_sevens": "none 1:1 3:2",
    "charlie": "none 5 5 6 7",
    "dealer_22": "bust push",
    "tip_bets": "false true",
    "double_on": "9-11 any",
    "max_hands": "2 4",
    "resplit_aces": "false true",
    "dealer_hits_soft_17": "false true",
    "rounding": "up down",
    "blackjack_pays": "3:2 6:5",
}
# Stacked packs, as a fair one seldom deals the hands that matter here. An ace is 1.
PACKS = ([*range(1, 11), 10, 10, 10], [1, 1, 10, 10, 5, 6, 8], [1, 2, 2, 3, 3, 10], [7, 7, 7, 7, 10, 1, 6])
CHIP = Fraction(1, 2)


def total(cards, ace_stays_one=False):
    free = cards[2:] if ace_stays_one else cards
    return sum(cards) + (10 if 1 in free and sum(cards) <= 11 else 0)


class Hand:
    def __init__(self, cards, stakes, split=False):
        self.cards, self.stakes, self.split = cards, stakes, split
        self.surrendered = self.ace_stays_one = False

    @property
    def total(self):
        return total(self.cards, self.ace_stays_one)

    @property
    def blackjack(self):
        return sorted(self.cards) == [1, 10] and not self.split


class Round:
    def __init__(self, random):
        self.random, self.pack = random, random.choice(PACKS)
        self.rules = {name: random.choice(values.split()) for name, values in CHOICES.items()}
        self.lines = ["game blackjack", "set decks 8", "limits 5 500"]
        self.lines += [*(f"set {name} {value}" for name, value in self.rules.items()), "round"]
        self.bets, self.tips, self.insured, self.even = {}, {}, {}, set()
        self.dealer, self.peeked = [], False
        self._bet()
        self.boxes = {box: [Hand([], dict(bets))] for box, bets in self.bets.items()}
        firsts = [hands[0].cards for hands in self.boxes.values()]
        for cards in (*firsts, self.dealer, *firsts):
            self._deal(cards)
        self._insure()
        if not self._peek():
            for hands in self.boxes.values():
                for hand in hands:  # a split adds to the list
                    self._play(hand, hands)
            self._finish()

    def _on(self, setting):
        return self.rules[setting] == "true"

    def _chance(self, share):
        return self.random.random() < share

    def _deal(self, cards, card=None):
        cards.append(card or self.random.choice(self.pack))
        self.lines.append(f"cards {'A' if cards[-1] == 1 else cards[-1]}")

    def _bet(self):
        for box in range(1, self.random.randint(1, 2) + 1):
            self.bets[box] = {}
            for name in self.random.sample(["Anna", "Bruno", "for"], self.random.randint(1, 3)):
                self.bets[box][name] = stake = self.random.randint(10, 60) * CHIP
                self.lines.append(f"bet {box} {name} {float(stake)}")
                if self._on("tip_bets") and self._chance(0.5):
                    self.tips[box, name] = tip = self.random.randint(1, 9) * CHIP
                    self.lines.append(f"tip-bet {box} {name} {float(tip)}")

    def _insure(self):
        up = self.dealer[0]
        offered = up in {"ace": [1], "ace-or-ten": [1, 10], "none": []}[self.rules["even_money"]]
        for box, bets in self.bets.items():
            for name, stake in bets.items():
                if offered and self.boxes[box][0].blackjack and self._chance(0.6):
                    self.even.add((box, name))
                    self.lines.append(f"even-money {box} {name}")
                elif up == 1 and self._chance(0.2):
                    self.insured[box, name] = floor(stake / 2 / CHIP) * CHIP
                    self.lines.append(f"insure {box} {name}")
        if up == 1:
            self.lines.append("close-insurance")

    def _peek(self):
        if self.dealer[0] not in {"none": [], "peek": [1, 10], "peek-ace": [1]}[self.rules["hole_card"]]:
            return False
        if self._chance(0.15):
            self.dealer.append(11 - self.dealer[0])
            self.lines.append("peek A" if self.dealer[1] == 1 else "peek 10")
            return True
        self.peeked = True
        self.lines.append("peek clear")
        return False

    def _is_charlie(self, hand):
        return str(len(hand.cards)) == self.rules["charlie"] and hand.total <= 21

    def _play(self, hand, hands):
        while True:
            if len(hand.cards) == 1:
                self._deal(hand.cards)
            two, aces = len(hand.cards) == 2, hand.split and hand.cards[0] == 1
            splits = two and hand.cards[0] == hand.cards[1] and len(hands) < int(self.rules["max_hands"])
            splits = splits and (not aces or self._on("resplit_aces"))
            hits = not aces or self._on("hit_split_aces")
            if hand.total >= 21 or self._is_charlie(hand) or not (hits or splits):
                return
            against = self.dealer[0] != 1 or self.rules["surrender_against"] == "any"
            doubles = two and not aces and (self.rules["double_on"] == "any" or 9 <= sum(hand.cards) <= 11)
            if two and not hand.split and self._on("surrender") and against and self._chance(0.15):
                hand.surrendered = True
                self.lines.append("surrender")
                return
            if splits and self._chance(0.6):
                self._split(hand, hands)
            elif doubles and self._chance(0.35):
                self._double(hand)
                return
            elif hits and self._chance(0.9 if sum(hand.cards) < 15 else 0.3):
                self._deal(hand.cards)
            else:
                self.lines.append("stand")
                return

    def _declining(self, hand):
        out = [name for name in list(hand.stakes)[1:] if self._chance(0.3)]
        return out, f" except {' '.join(out)}" if out else ""

    def _split(self, hand, hands):
        out, words = self._declining(hand)
        hand.split, stakes = True, {name: stake for name, stake in hand.stakes.items() if name not in out}
        hands.insert(hands.index(hand) + 1, Hand([hand.cards.pop()], stakes, split=True))
        self.lines.append(f"split{words}")

    def _double(self, hand):
        (out, words), line = self._declining(hand), "double"
        for name, stake in hand.stakes.items():
            added = 0 if name in out else stake
            if added and self._on("double_for_less") and self._chance(0.5):
                added = self.random.randint(1, int(stake / CHIP)) * CHIP
                line += f" for {name} {float(added)}"
            hand.stakes[name] += added
        self.lines.append(line + words)
        hand.ace_stays_one = self.rules["double_on"] != "any"
        self._deal(hand.cards)

    def _stands(self, hand):
        return not (hand.total > 21 or hand.surrendered or hand.blackjack or self._is_charlie(hand))

    def _finish(self):
        standing = any(self._stands(hand) for hands in self.boxes.values() for hand in hands)
        unpaid = self.dealer[0] in (1, 10) and any(
            self.boxes[box][0].blackjack and (box, name) not in self.even
            for box, bets in self.bets.items()
            for name in bets
        )
        if standing or unpaid or self.insured or self.rules["hole_card"] != "none":
            card = self.random.choice(self.pack)
            if self.peeked and sorted([*self.dealer, card]) == [1, 10]:
                self.lines.append("waive peek")
            self._deal(self.dealer, card)
        while standing and (
            total(self.dealer) < 17
            or (total(self.dealer) == 17 != sum(self.dealer) and self._on("dealer_hits_soft_17"))
        ):
            self._deal(self.dealer)

    def _at(self, ratio, stake):
        exact = Fraction(ratio.replace(":", "/")) * stake / CHIP
        return (ceil if self.rules["rounding"] == "up" else floor)(exact) * CHIP

    def _net(self, hand, stake, opening, place):
        dealer, dealer_blackjack = total(self.dealer), sorted(self.dealer) == [1, 10]
        if place in self.even or self._is_charlie(hand):
            return stake
        if hand.surrendered:
            return self._at("1:2", stake) - stake
        if hand.total > 21:
            return -stake
        if hand.blackjack:
            return 0 if dealer_blackjack else self._at(self.rules["blackjack_pays"], stake)
        if dealer_blackjack:
            return -opening if self.peeked or self.rules["dealer_blackjack_takes"] == "original" else -stake
        if dealer == hand.total or (dealer == 22 and self.rules["dealer_22"] == "push"):
            return 0
        return stake if dealer > 21 or hand.total > dealer else -stake

    def settlement(self):
        """Each player's net, the house's, and what goes to the tips."""
        nets, on_tips, tips = Counter(), 0, 0
        for box, hands in self.boxes.items():
            for hand in hands:
                for name, stake in hand.stakes.items():
                    opening = self.bets[box][name] if hand is hands[0] else 0
                    nets[name] += self._net(hand, stake, opening, (box, name))
                    if hand.cards == [7, 7, 7] and not hand.split and self.rules["three_sevens"] != "none":
                        nets[name] += self._at(self.rules["three_sevens"], opening)
        for (_box, name), stake in self.insured.items():
            nets[name] += 2 * stake if sorted(self.dealer) == [1, 10] else -stake
        for place, stake in self.tips.items():
            on_tips += (net := self._net(self.boxes[place[0]][0], stake, stake, place))
            tips += stake + net if net > 0 else 0
        return dict(nets), -sum(nets.values()) - on_tips, tips
