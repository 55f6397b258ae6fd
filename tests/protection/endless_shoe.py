"""A habit's long-run result from an endless shoe. It plays each hand out, and prices no decision."""

from collections import Counter
from functools import cache
from types import SimpleNamespace

from tablemgr.odds import odds_of
from tests.protection.habitual_play import DOUBLE, ERRING, HABITS, HIT, SPLIT, STAND, SURRENDER

CHANCES = {card: (4 if card == 10 else 1) / 13 for card in range(1, 11)}


def total(cards):
    return sum(cards) + 10 * (1 in cards and sum(cards) <= 11)


def written(card):
    return "A" if card == 1 else str(card)


def loss_percent(rules, habit):
    """How much less the habit wins than basic strategy, as a percentage of opening stakes."""
    loss = sum(
        chance * (Hands(rules, "basic", upcard).mean() - Hands(rules, habit, upcard).mean())
        for upcard, chance in CHANCES.items()
    )
    insurance = CHANCES[1] / 2 * (1 - 3 * CHANCES[10])
    return 100 * (loss + insurance * (habit == "always insures"))


class Hands:
    def __init__(self, rules, habit, upcard):
        self.rules, self.habit, self.upcard, self.chart = rules, habit, upcard, odds_of(rules).chart
        for name in ("dealer", "settled", "played", "split"):
            setattr(self, name, cache(getattr(self, name)))

    def mean(self):
        """Less the player's blackjacks and those found at a peek, which no habit changes."""
        deals = [(a, b) for a in CHANCES for b in CHANCES if total((a, b)) < 21]
        return (
            sum(CHANCES[a] * CHANCES[b] * self.dealt(tuple(sorted((a, b)))) for a, b in deals) * self.unseen
        )

    @property
    def unseen(self):
        return 1 - self.rules.peeks_under(self.upcard) * self.dealer((self.upcard,))["blackjack"]

    def dealer(self, cards):
        points = total(cards)
        if points == 21 and len(cards) == 2:
            return Counter(blackjack=1)
        if not self.rules.dealer_draws(points, points != sum(cards)):
            return Counter({points: 1})
        ends = Counter()
        for card, chance in CHANCES.items():
            for end, likelihood in self.dealer(tuple(sorted((*cards, card)))).items():
                ends[end] += chance * likelihood
        return ends

    def settled(self, points, stake, original):
        if points > 21:
            return -stake
        net = 0
        for end, chance in self.dealer((self.upcard,)).items():
            if end == "blackjack":
                lost = original if self.rules.dealer_blackjack_takes == "original" else stake
                net -= 0 if self.rules.peeks_under(self.upcard) else chance * lost
            elif end != points and not self.rules.dealer_pushes(end):
                net += chance * (stake if end > 21 or end < points else -stake)
        return net / self.unseen

    def choices(self, cards, split_card, room):
        """Each action that the player may take, with its chance."""
        rules, two = self.rules, len(cards) == 2
        may = {
            STAND: True,
            HIT: split_card != 1 or rules.hit_split_aces,
            DOUBLE: two
            and rules.may_double_on(sum(cards))
            and (not split_card or (rules.double_after_split and split_card != 1)),
            SPLIT: two and cards[0] == cards[1] and room and (split_card != 1 or rules.resplit_aces),
            SURRENDER: two and not split_card and rules.may_surrender_against(self.upcard),
        }
        allowed = [action for action in may if may[action]]
        wanted = self.chart.play([written(card) for card in cards], written(self.upcard))
        erring = ERRING if self.habit == "random errors" else 0
        if not erring:
            hand = SimpleNamespace(total=total(cards), soft=total(cards) != sum(cards))
            wanted = HABITS[self.habit](hand, wanted, None)
        first = next((action for action in wanted if action in allowed), STAND)
        chances = {action: erring / len(allowed) + (1 - erring) * (action == first) for action in allowed}
        return [(action, chance) for action, chance in chances.items() if chance]

    def dealt(self, cards):
        room = self.rules.max_hands - 1
        return sum(
            chance
            * (self.split(cards[0], 2, room - 1, 1) if action == SPLIT else self.after(action, cards, 0, 1))
            for action, chance in self.choices(cards, 0, room)
        )

    def split(self, card, waiting, room, original):
        """The result of the split hands that wait for their second card."""
        net = 0
        for second, chance in CHANCES.items() if waiting else ():
            cards = tuple(sorted((card, second)))
            for action, share in [(STAND, 1)] if total(cards) == 21 else self.choices(cards, card, room):
                if action == SPLIT:
                    net += chance * share * self.split(card, waiting + 1, room - 1, original)
                else:
                    others = self.split(card, waiting - 1, room, 0)
                    net += chance * share * (self.after(action, cards, card, original) + others)
        return net

    def played(self, cards, split_card, original):
        if total(cards) <= 21 and len(cards) == self.rules.charlie:
            return 1
        if total(cards) >= 21:
            return self.settled(total(cards), 1, original)
        choices = self.choices(cards, split_card, 0)
        return sum(chance * self.after(action, cards, split_card, original) for action, chance in choices)

    def after(self, action, cards, split_card, original):
        if action in (STAND, SURRENDER):
            return self.settled(total(cards), 1, original) if action == STAND else -0.5
        net, prize = 0, self.rules.three_sevens
        for card, chance in CHANCES.items():
            more = tuple(sorted((*cards, card)))
            if action == HIT:
                net += chance * self.played(more, split_card, original)
            else:
                points = total(more if self.rules.double_on == "any" else (sum(cards), card))
                net += chance * self.settled(points, 2, original)
            if prize and more == (7, 7, 7) and not split_card:
                net += chance * prize.pays / prize.to
        return net
