"""Blackjack worked out card by card, in the order of play, with none of the analysis's short cuts.

It is only quick enough for a tiny shoe. A shoe is a sorted tuple of ranks from 1 to 13.
"""

from collections import Counter
from functools import cache

BUST, CHARLIE = 22, 99


def value(card):
    return min(card, 10)


def total(cards):
    hard = sum(map(value, cards))
    return hard + 10 if 1 in cards and hard <= 11 else hard


def without(shoe, *cards):
    rest = list(shoe)
    for card in cards:
        rest.remove(card)
    return tuple(rest)


@cache
def draws(shoe):
    assert shoe, "the shoe ran out"
    return [(card, count / len(shoe), without(shoe, card)) for card, count in Counter(shoe).items()]


def plus(items, item):
    return tuple(sorted((*items, item)))


class BruteForce:
    def __init__(self, rules, shoe, upcard):
        self.rules, self.upcard, self.shoe = rules, upcard, without(shoe, upcard)
        self.peeks = rules.hole_card == "peek" or (rules.hole_card == "peek-ace" and upcard == 1)
        for name in ("dealer", "settle", "worth", "play"):
            setattr(self, name, cache(getattr(self, name)))

    def dealer(self, shoe, cards):
        points = total(cards)
        if points == 21 and len(cards) == 2:
            return {"blackjack": 1}
        soft = points != sum(map(value, cards))
        if points > 17 or (points == 17 and not (soft and self.rules.dealer_hits_soft_17)):
            return {min(points, 23): 1}
        ends = Counter()
        for card, chance, rest in draws(shoe):
            for end, likelihood in self.dealer(rest, plus(cards, card)).items():
                ends[end] += chance * likelihood
        return ends

    def dealer_blackjack(self, shoe):
        return self.dealer(shoe, (self.upcard,)).get("blackjack", 0)

    def points(self, cards):
        charlie = len(cards) == self.rules.charlie and total(cards) <= 21
        return CHARLIE if charlie else max(16, min(total(cards), BUST))

    def settle(self, shoe, finished):
        """`finished` holds each hand's points, its stake, and whether it is the box's first."""
        result = 0
        for end, chance in self.dealer(shoe, (self.upcard,)).items():
            if end == "blackjack" and self.peeks:
                result -= chance
            else:
                result += chance * sum(self.net(end, *hand) for hand in finished)
        return result

    def net(self, end, points, stake, first):
        if points in (BUST, CHARLIE):
            return stake if points == CHARLIE else -stake
        if end == "blackjack":
            return -first if self.rules.dealer_blackjack_takes == "original" else -stake
        if end == points or (end == 22 and self.rules.dealer_22 == "push"):
            return 0
        return -stake if points < end <= 21 else stake

    def doubled(self, cards, card):
        if self.rules.double_on == "any":
            return self.points((*cards, card))
        hard = sum(map(value, cards))
        return hard + (11 if card == 1 and hard <= 10 else value(card))

    def choices(self, cards, may_double=True):
        if total(cards) >= 21 or len(cards) == self.rules.charlie:
            return ["stand"]
        qualifying = {"any": range(21), "9-11": (9, 10, 11), "10-11": (10, 11)}[self.rules.double_on]
        doubles = may_double and len(cards) == 2 and sum(map(value, cards)) in qualifying
        return ["stand", "hit", "double"] if doubles else ["stand", "hit"]

    def is_pair(self, first, second):
        return first == second if self.rules.split_by == "rank" else value(first) == value(second)

    def best(self, cards, may_double=True):
        return max(self.choices(cards, may_double), key=lambda action: self.worth(cards, action))

    def worth(self, cards, action, tip=False):
        """Of an action on a box's only hand, to the main bet or to a bet for the dealer."""
        shoe = without(self.shoe, *cards)
        if action == "stand":
            return self.settle(shoe, ((self.points(cards), 1, True),))
        if action == "double":
            return sum(
                chance * self.settle(rest, ((self.doubled(cards, card), 1 if tip else 2, True),))
                for card, chance, rest in draws(shoe)
            )
        if action == "surrender":
            return -0.5 - self.peeks * self.dealer_blackjack(shoe) / 2
        if action == "split":
            return self.play(shoe, cards[:1], cards[1:], (), tip)
        longer = [(plus(cards, card), chance) for card, chance, _ in draws(shoe)]
        return sum(chance * self.worth(hand, self.best(hand)) for hand, chance in longer)

    def prize(self, cards, action):
        """What the prize for three 7s adds to an action."""
        ratio, shoe = self.rules.three_sevens, without(self.shoe, *cards)
        if not (ratio and cards == (7, 7) and action in ("hit", "double") and 7 in shoe):
            return 0
        played = 1 - self.peeks * self.dealer_blackjack(without(shoe, 7))
        return shoe.count(7) / len(shoe) * played * ratio.pays / ratio.to

    def play(self, shoe, cards, waiting, finished, tip, aces=False):
        """A split hand in play, the first cards of those that wait, and the hands that are finished."""
        rules = self.rules

        def finish(rest, points, stake):
            hands = plus(finished, (points, int(not finished) if tip else stake, not finished))
            if waiting and not tip:
                return self.play(rest, waiting[:1], waiting[1:], hands, tip)
            return self.settle(rest, hands)

        if len(cards) == 1:
            aces = cards == (1,)
            room = len(finished) + 1 + len(waiting) < rules.max_hands and (rules.resplit_aces or not aces)
            result = 0
            for card, chance, rest in draws(shoe):
                if room and self.is_pair(cards[0], card):
                    result += chance * self.play(rest, cards, (card, *waiting), finished, tip)
                elif aces and not rules.hit_split_aces:
                    result += chance * finish(rest, self.points((1, card)), 1)
                else:
                    result += chance * self.play(rest, plus(cards, card), waiting, finished, tip, aces)
            return result
        action = self.best(cards, rules.double_after_split and not aces)
        if action == "stand":
            return finish(shoe, self.points(cards), 1)
        if action == "double":
            return sum(p * finish(rest, self.doubled(cards, c), 2) for c, p, rest in draws(shoe))
        return sum(
            p * self.play(rest, plus(cards, c), waiting, finished, tip, aces) for c, p, rest in draws(shoe)
        )

    def deals(self):
        for first, chance, rest in draws(self.shoe):
            for second, likelihood, _ in draws(rest):
                yield plus((first,), second), chance * likelihood

    def split(self, card):
        """The worth of splitting cards of this value."""
        pairs = [(cards, p) for cards, p in self.deals() if self.is_pair(*cards) and value(cards[0]) == card]
        return sum(p * self.worth(cards, "split") for cards, p in pairs) / sum(p for _, p in pairs)

    def result(self, tip=False):
        """The mean result of the box's main bet, or of a bet for the dealer, with best play."""
        rules, result = self.rules, 0
        barred = self.upcard == 1 and rules.surrender_against == "not-ace"
        for cards, chance in self.deals():
            if total(cards) == 21:
                pays = rules.blackjack_pays.pays / rules.blackjack_pays.to
                result += chance * pays * (1 - self.dealer_blackjack(without(self.shoe, *cards)))
                continue
            actions = self.choices(cards) + ["surrender"] * (rules.surrender and not barred)
            actions += ["split"] * (rules.max_hands > 1 and self.is_pair(*cards))
            worth, best = max((self.worth(cards, each) + self.prize(cards, each), each) for each in actions)
            result += chance * (self.worth(cards, best, tip) if tip else worth)
        return result
