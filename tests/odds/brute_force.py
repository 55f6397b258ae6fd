"""Blackjack worked out card by card, in the order of play, with none of the analysis's short cuts.

It is only quick enough for a tiny shoe. A shoe is a sorted tuple of ranks from 1 to 13.
"""

from collections import Counter
from functools import cache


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
        for name in ("dealer", "settle", "worth", "play"):
            setattr(self, name, cache(getattr(self, name)))

    def dealer(self, shoe, cards):
        points = total(cards)
        if points == 21 and len(cards) == 2:
            return {"blackjack": 1}
        soft = points != sum(map(value, cards))
        if points > 17 or (points == 17 and not (soft and self.rules.dealer_hits_soft_17)):
            return {min(points, 22): 1}
        ends = Counter()
        for card, chance, rest in draws(shoe):
            for end, likelihood in self.dealer(rest, plus(cards, card)).items():
                ends[end] += chance * likelihood
        return ends

    def dealer_blackjack(self, shoe):
        return self.dealer(shoe, (self.upcard,)).get("blackjack", 0)

    def settle(self, shoe, finished):
        result = 0
        for end, chance in self.dealer(shoe, (self.upcard,)).items():
            if end == "blackjack":
                result -= chance * (1 if self.rules.hole_card == "peek" else sum(s for _, s in finished))
                continue
            for points, stake in finished:
                if points > 21 or points < end <= 21:
                    result -= chance * stake
                elif points != end:
                    result += chance * stake
        return result

    def doubled(self, cards, card):
        if self.rules.double_on == "any":
            return total((*cards, card))
        hard = sum(map(value, cards))
        return hard + (11 if card == 1 and hard <= 10 else value(card))

    def choices(self, cards, may_double=True):
        if total(cards) >= 21:
            return ["stand"]
        qualifying = {"any": range(21), "9-11": (9, 10, 11), "10-11": (10, 11)}[self.rules.double_on]
        doubles = may_double and len(cards) == 2 and sum(map(value, cards)) in qualifying
        return ["stand", "hit", "double"] if doubles else ["stand", "hit"]

    def is_pair(self, first, second):
        return first == second if self.rules.split_by == "rank" else value(first) == value(second)

    def worth(self, cards, action):
        """Of an action on a box's only hand."""
        shoe = without(self.shoe, *cards)
        if action == "stand":
            return self.settle(shoe, ((total(cards), 1),))
        if action == "double":
            return sum(p * self.settle(rest, ((self.doubled(cards, c), 2),)) for c, p, rest in draws(shoe))
        if action == "surrender":
            return -0.5 - self.dealer_blackjack(shoe) / 2
        if action == "split":
            return self.play(shoe, cards[:1], cards[1:], ())
        longer = [(plus(cards, card), chance) for card, chance, _ in draws(shoe)]
        return sum(chance * max(self.worth(hand, a) for a in self.choices(hand)) for hand, chance in longer)

    def play(self, shoe, cards, waiting, finished):
        """A split hand in play, the first cards of those that wait, and the totals and stakes of the rest."""
        rules = self.rules
        if len(cards) == 1:
            aces = cards == (1,)
            room = len(finished) + 1 + len(waiting) < rules.max_hands and (rules.resplit_aces or not aces)
            result = 0
            for card, chance, rest in draws(shoe):
                if room and self.is_pair(cards[0], card):
                    result += chance * self.play(rest, cards, (card, *waiting), finished)
                elif aces:
                    result += chance * self.finish(rest, total((1, card)), 1, waiting, finished)
                else:
                    result += chance * self.play(rest, plus(cards, card), waiting, finished)
            return result
        action = max(self.choices(cards, rules.double_after_split), key=lambda a: self.worth(cards, a))
        if action == "stand":
            return self.finish(shoe, total(cards), 1, waiting, finished)
        if action == "double":
            return sum(
                p * self.finish(rest, self.doubled(cards, c), 2, waiting, finished)
                for c, p, rest in draws(shoe)
            )
        return sum(p * self.play(rest, plus(cards, c), waiting, finished) for c, p, rest in draws(shoe))

    def finish(self, shoe, points, stake, waiting, finished):
        finished = plus(finished, (max(16, min(points, 22)), stake))
        return self.play(shoe, waiting[:1], waiting[1:], finished) if waiting else self.settle(shoe, finished)

    def deals(self):
        for first, chance, rest in draws(self.shoe):
            for second, likelihood, _ in draws(rest):
                yield plus((first,), second), chance * likelihood

    def split(self, card):
        """The worth of splitting cards of this value."""
        pairs = [(cards, p) for cards, p in self.deals() if self.is_pair(*cards) and value(cards[0]) == card]
        return sum(p * self.worth(cards, "split") for cards, p in pairs) / sum(p for _, p in pairs)

    def result(self):
        """The box's mean result, with best play."""
        rules, result = self.rules, 0
        for cards, chance in self.deals():
            if total(cards) == 21:
                pays = rules.blackjack_pays.pays / rules.blackjack_pays.to
                result += chance * pays * (1 - self.dealer_blackjack(without(self.shoe, *cards)))
                continue
            actions = self.choices(cards) + ["surrender"] * rules.surrender
            actions += ["split"] * (rules.max_hands > 1 and self.is_pair(*cards))
            result += chance * max(self.worth(cards, action) for action in actions)
        return result
