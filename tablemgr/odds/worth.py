"""What each action is worth to one hand, for pricing a decision. Cards are values, with an ace as 1.

A worth is the mean result on an opening stake of 1, from a full shoe less the hand and the upcard, with best
play afterwards, and given that any peek has found no blackjack.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal, TypeAlias

from msgspec.structs import replace

from tablemgr.games.blackjack.rules import Rules
from tablemgr.odds import hands
from tablemgr.odds.cache import remembered_analysis
from tablemgr.odds.chart import Action
from tablemgr.odds.dealer import Dealer
from tablemgr.odds.edges import as_played
from tablemgr.odds.hands import NEXT, ONE_CARD, SINGLES, Floats
from tablemgr.odds.upcard import ACTIONS, DOUBLE, HIT, STAND, Upcard

Part: TypeAlias = Literal["whole", "first", "split off"]
"""Which of a box's hands it is. Only a whole one wins on three 7s, and one split off has no original bet."""


def worths(rules: Rules) -> "Worths":
    return _worths(as_played(rules))


@lru_cache(maxsize=8)
def _worths(rules: Rules) -> "Worths":
    return Worths(rules)


class Worths:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._shoe = hands.full_shoe(rules.decks)
        self._dealer = Dealer(rules)
        self._tables: dict[tuple[int, Part], Floats] = {}
        self._splits: dict[tuple[int, int, Part, int], float] = {}

    def of(self, cards: Sequence[int], upcard: int, part: Part, room: int) -> dict[Action, float]:
        """Each action's worth, whether or not this hand may take it. The box has `room` for more hands."""
        found = dict(zip(ACTIONS, self._table(upcard, part)[:, _hand(cards)].tolist(), strict=True))
        if room > 0 and len(cards) == 2 and cards[0] == cards[1]:
            found[Action.SPLIT] = self._split(cards[0], upcard, part, room)
        return found

    def of_added_stake(self, action: Action, cards: Sequence[int], upcard: int, room: int) -> float:
        """The worth of the further stake that follows a double or a split."""
        return self.of(cards, upcard, "split off", room)[action] / 2

    def _table(self, upcard: int, part: Part) -> Floats:
        """By action and hand, with no splits."""
        rules = self._rules
        if part == "split off" and rules.dealer_blackjack_takes == "all":
            part = "first"
        if part == "whole" and not rules.three_sevens:
            part = "first"
        if (upcard, part) not in self._tables:
            unsplit = replace(
                rules, max_hands=1, three_sevens=rules.three_sevens if part == "whole" else None
            )
            found = Upcard(
                unsplit, self._shoe, upcard - 1, self._dealer, "first" if part == "whole" else part
            )
            self._tables[upcard, part] = found.returns / found.at_risk - 1
        return self._tables[upcard, part]

    def _split(self, card: int, upcard: int, part: Part, room: int) -> float:
        key = card, upcard, part, room
        if key not in self._splits:
            worth = self._split_alone(card, upcard, part, room)
            self._splits[key] = self._as_analysed(card, upcard, worth) if part == "whole" else worth
        return self._splits[key]

    def _as_analysed(self, card: int, upcard: int, estimate: float) -> float:
        """The exact analysis has a split's worth where it is the best play, and elsewhere a bound on it."""
        best = remembered_analysis(self._rules).by_deal[upcard - 1][card - 1][card - 1]
        if self._rules.peeks_under(upcard):
            rest = self._shoe - ONE_CARD[upcard - 1] - 2 * ONE_CARD[card - 1]
            best = (best + 1) / (1 - float(hands.next_card(rest)[10 - upcard])) - 1
        unsplit = float(self._table(upcard, "whole")[:, _hand((card, card))].max())
        return best if best > unsplit + 1e-9 else min(estimate, unsplit)

    def _split_alone(self, card: int, upcard: int, part: Part, room: int) -> float:
        """Takes each hand as if it were the box's only one, and splits again only where that gains."""
        rules = self._rules
        chances = hands.next_card(self._shoe - ONE_CARD[upcard - 1] - 2 * ONE_CARD[card - 1])
        played = self._after_split(card, upcard, "split off")
        plain, paired = float(chances @ played), float(played[card - 1])
        again = float(chances[card - 1]) / (4 if card == 10 and rules.split_by == "rank" else 1)

        @cache
        def worth(waiting: int, room: int) -> float:
            if not waiting or not room:
                return waiting * plain
            others = worth(waiting - 1, room)
            return plain + others + again * max(worth(waiting + 1, room - 1) - paired - others, 0)

        first = self._after_split(card, upcard, "split off" if part == "split off" else "first")
        return worth(2, room - 1 if card > 1 or rules.resplit_aces else 0) + float(chances @ first) - plain

    def _after_split(self, card: int, upcard: int, part: Part) -> Floats:
        """A split hand's worth with each second card."""
        actions = [STAND]
        if card > 1 or self._rules.hit_split_aces:
            actions.append(HIT)
        if card > 1 and self._rules.double_after_split:
            actions.append(DOUBLE)
        best: Floats = self._table(upcard, part)[:, NEXT[SINGLES[card - 1]]][actions].max(axis=0)
        return best


def _hand(cards: Sequence[int]) -> int:
    hand = 0
    for card in cards:
        hand = NEXT[hand, card - 1]
    return hand
