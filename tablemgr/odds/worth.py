"""What each action is worth to one hand, for pricing a decision. Cards are values, with an ace as 1.

A worth is the mean result on an opening stake of 1, from a full shoe less the hand and the upcard, with best
play afterwards, and given that any peek has found no blackjack.
"""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import Literal, NamedTuple, TypeAlias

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

_LOW_CARDS = ONE_CARD[1:6].sum(axis=0)
_RICHER_BY = 5 / 47
"""The `richness` of a shoe that lacks one of each of those cards for every pack."""


class Held(NamedTuple):
    """A hand at a decision."""

    cards: tuple[int, ...]
    upcard: int
    part: Part
    room: int
    """How many more hands the box may hold."""

    @property
    def is_pair(self) -> bool:
        """Whether it is two cards of one value, with room to split them."""
        return self.room > 0 and len(self.cards) == 2 and self.cards[0] == self.cards[1]


def richness(decks: int, seen: Sequence[int]) -> float:
    """How many more tens and aces than 2s to 6s are left, for each card left. `seen` is by value."""
    return (sum(seen[1:6]) - seen[0] - seen[9]) / max(52 * decks - sum(seen), 1)


@lru_cache(maxsize=16)
def worths(rules: Rules) -> "Worths":
    played = as_played(rules)
    return Worths(rules) if played == rules else worths(played)


class Worths:
    def __init__(self, rules: Rules, *, rich: bool = False) -> None:
        self._rules = rules
        self._shoe = hands.full_shoe(rules.decks) - rich * rules.decks * _LOW_CARDS
        self._dealer = Dealer(rules)
        self._tables: dict[tuple[int, Part], Floats] = {}
        self._splits: dict[Held, float] = {}

    def of(self, held: Held) -> dict[Action, float]:
        """Each action's worth, whether or not this hand may take it."""
        found = self._estimates(held)
        if held.part == "whole" and held.is_pair:
            found[Action.SPLIT] = self._as_analysed(held.cards[0], held.upcard, found[Action.SPLIT])
        return found

    def by_richness(self, held: Held, action: Action) -> float:
        """What an action gains for each unit of `richness`, along a straight line to one richer shoe."""
        return (self._rich._estimates(held)[action] - self._estimates(held)[action]) / _RICHER_BY

    @cached_property
    def _rich(self) -> "Worths":
        return Worths(self._rules, rich=True)

    def _estimates(self, held: Held) -> dict[Action, float]:
        """Exact, but for a split."""
        column = self._table(held.upcard, held.part)[:, _hand(held.cards)]
        found = dict(zip(ACTIONS, column.tolist(), strict=True))
        if held.is_pair:
            if held not in self._splits:
                self._splits[held] = self._split(held.cards[0], held.upcard, held.part, held.room)
            found[Action.SPLIT] = self._splits[held]
        return found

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

    def _as_analysed(self, card: int, upcard: int, estimate: float) -> float:
        """The exact analysis has a split's worth where it is the best play, and elsewhere a bound on it."""
        best = remembered_analysis(self._rules).by_deal[upcard - 1][card - 1][card - 1]
        if self._rules.peeks_under(upcard):
            rest = self._shoe - ONE_CARD[upcard - 1] - 2 * ONE_CARD[card - 1]
            best = (best + 1) / (1 - float(hands.next_card(rest)[10 - upcard])) - 1
        unsplit = float(self._table(upcard, "whole")[:, _hand((card, card))].max())
        return best if best > unsplit + 1e-9 else min(estimate, unsplit)

    def _split(self, card: int, upcard: int, part: Part, room: int) -> float:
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
