"""Tests whether what each bettor does follows the cards. `docs/protection-methods.md` gives the reasoning.

Bets and counts both run in streaks, so their levels agree by luck too often. But what each round adds to the
count is new, and beyond what its results explain, only somebody who watches the cards can follow it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import groupby

import numpy as np

from tablemgr.games.blackjack.rules import Rules, rules_of
from tablemgr.odds import hands
from tablemgr.odds.hands import TEN, Flags, Floats, Ints
from tablemgr.protection import advantage
from tablemgr.protection.counting import (
    BAND,
    BETS,
    ENTRIES,
    INSURANCE,
    OUTERMOST_BAND,
    Band,
    Counting,
    CountLink,
    SideStakes,
)
from tablemgr.protection.implied_count import implied_count
from tablemgr.protection.observations import BetObservation, RoundObservation

_OTHER_COUNTS = {
    "without aces": (0, -1, -1, -2, -2, -2, -1, 0, 0, 2.25),
    "aces and fives": (1, 0, 0, 0, -1, 0, 0, 0, 0, 0),
}
"""Every usual count is close to the house's own or to one of these."""
_SHARES = {"house": 0.8, "without aces": 0.12, "aces and fives": 0.08}
_SIDE_BET_SHARE = 0.3
_INSURANCE_SHARE = 0.15
_EPSILON = 1e-9


def countings(rounds: Iterable[RoundObservation]) -> dict[str, Counting]:
    """By bettor, for everyone who had a bet. The rounds are one table's, in order."""
    followed: list[RoundObservation] = []
    unfollowed: dict[str, Counter[str]] = {}
    for seen in rounds:
        for bettor in seen.present:
            unfollowed.setdefault(bettor, Counter())
        if not seen.followable:
            for bettor in {bet.bettor for bet in seen.bets}:
                unfollowed[bettor][rules_of(seen.terms.settings).shuffler] += 1
        elif seen.bets:
            followed.append(seen)
    found = {
        bettor: Counting(continuous=missed["continuous"], not_keyed=missed["shoe"])
        for bettor, missed in unfollowed.items()
    }
    if followed:
        shoes = _Shoes(followed)
        for bettor, bets in shoes.bets.items():
            found[bettor] += _Bettor(shoes, bets).counting()
    return found


class _Count:
    """One count through a table's rounds."""

    def __init__(self, tags: Floats, left: Ints, dealt: Ints, hands_dealt: Floats) -> None:
        tags = tags / np.maximum(tags.std(axis=-1, keepdims=True), _EPSILON)
        self.level: Floats = (hands.next_card(left) * tags).sum(axis=1)
        rise = dealt.sum(axis=1) * self.level - (dealt * tags).sum(axis=1)
        self.change: Floats = rise / np.sqrt(hands_dealt)
        """Beyond what the shoe led one to expect, on a scale that is the same at any depth and table."""


class _Shoes:
    """What a table's bettors have in common. Each array has a row for each round."""

    def __init__(self, rounds: list[RoundObservation]) -> None:
        self.rounds = rounds
        self._rules = [rules_of(seen.terms.settings) for seen in rounds]
        self.bets: defaultdict[str, dict[int, list[BetObservation]]] = defaultdict(dict)
        for row, seen in enumerate(rounds):
            for bet in seen.bets:
                self.bets[bet.bettor].setdefault(row, []).append(bet)
        self.full = np.array([seen.decks for seen in rounds])[:, None] * hands.full_shoe(1)
        self.left = self.full - np.array([seen.seen_before for seen in rounds])
        self.depth: Floats = 1 - self.left.sum(axis=1) / self.full.sum(axis=1)
        dealt = self.left[:-1] - self.left[1:]
        same_shoe = (np.diff([seen.shoe for seen in rounds]) == 0) & (dealt >= 0).all(axis=1)
        self.goes_on: Flags = np.append(same_shoe, False)
        """Whether the next round is from the same shoe."""
        self.shoe: Ints = np.append(0, np.cumsum(~same_shoe))
        self._dealt = np.vstack((dealt, np.zeros(10, np.int64)))
        holders = [[bet for bet in seen.bets if bet.holder] for seen in rounds]
        self._hands = np.array([len(bets) + 1.0 for bets in holders])
        self.results: Floats = np.array([_table_results(*each) for each in zip(rounds, holders, strict=True)])
        self.advantage = self._by_rules(lambda rules, rows: advantage.of_main_bet(rules, self.left[rows]))
        tags = self._by_rules(lambda rules, rows: np.tile(advantage.main_tags(rules), (len(rows), 1)))
        self.counts = {"house": self._count(tags)}
        self.counts |= {name: self._count(np.array(each, float)) for name, each in _OTHER_COUNTS.items()}
        offers = {name: rules for rules in dict.fromkeys(self._rules) for name in advantage.countable(rules)}
        self.side_counts = {
            name: self._count(advantage.side_tags(rules, name)) for name, rules in offers.items()
        }

    def side_advantage(self, name: str) -> Floats:
        return self._by_rules(lambda rules, rows: advantage.of_side_bet(rules, name, self.left[rows]))

    def _count(self, tags: Floats) -> _Count:
        return _Count(tags, self.left, self._dealt, self._hands)

    def _by_rules(self, work: Callable[[Rules, list[int]], Floats]) -> Floats:
        spells = groupby(range(len(self.rounds)), self._rules.__getitem__)
        return np.concatenate([work(rules, list(rows)) for rules, rows in spells])


def _results(bets: list[BetObservation]) -> list[float]:
    """How some hands ended, as anybody sees it who pays no heed to the cards."""
    sums = [0.0] * 5
    for bet in bets:
        sums[0] += bet.net > 0
        sums[1] += bet.net < 0
        sums[2] += min(max(bet.net / bet.stake, -2), 2)
        sums[3] += bet.blackjack
        sums[4] += bet.total > 21
    return sums


def _table_results(seen: RoundObservation, holders: list[BetObservation]) -> list[float]:
    dealer = seen.dealer_total > 21, seen.dealer_total in (20, 21), seen.dealer_blackjack
    return [1.0, *dealer, *(each / max(len(holders), 1) for each in _results(holders))]


def _unexplained(explaining: Floats, columns: Floats) -> tuple[Floats, int]:
    """What least squares leaves of each column, and its degrees of freedom."""
    fit, _squares, rank, _values = np.linalg.lstsq(explaining, columns, rcond=1e-8)
    return columns - explaining @ fit, len(columns) - int(rank)


class _Bettor:
    def __init__(self, shoes: _Shoes, bets: dict[int, list[BetObservation]]) -> None:
        self._shoes, self._bets = shoes, bets
        self._stakes = self._each_round(lambda bet: bet.stake)
        self._played = self._stakes > 0
        self._dealt = np.isin(shoes.shoe, shoes.shoe[self._played])
        """The rounds of the shoes in which they played."""
        own = np.zeros((len(shoes.rounds), len(_results([]))))
        own[list(bets)] = [_results(each) for each in bets.values()]
        raised = self._each_round(lambda bet: abs(bet.net) >= 2 * bet.stake)
        self._results: Floats = np.column_stack((shoes.results, own, raised))

    def _each_round(self, amount: Callable[[BetObservation], int]) -> Ints:
        sums = np.zeros(len(self._shoes.rounds), np.int64)
        sums[list(self._bets)] = [sum(map(amount, bets)) for bets in self._bets.values()]
        return sums

    def counting(self) -> Counting:
        shoes, played, dealt = self._shoes, self._played, self._dealt
        links = {
            BETS: self._links(self._stakes, played, shoes.counts, _SHARES),
            ENTRIES: self._links(played.astype(np.int64), dealt, shoes.counts, _SHARES),
            INSURANCE: self._insurance(),
        }
        side_bets = {}
        for name, count in shoes.side_counts.items():
            if (stakes := self._side_stakes(name)).any():
                links[name] = self._links(stakes, played, {"house": count}, {"house": _SIDE_BET_SHARE})
                side_bets[name] = SideStakes(int(stakes.sum()), float(stakes @ shoes.side_advantage(name)))
        return Counting(
            shoes=len(np.unique(shoes.shoe[played])),
            bands=self._bands(),
            links={kind: by_count for kind, by_count in links.items() if by_count},
            expected=float(self._stakes @ shoes.advantage),
            advantages=float(shoes.advantage[dealt].sum()),
            side_bets=side_bets,
        )

    def _side_stakes(self, name: str) -> Ints:
        return self._each_round(lambda bet: bet.side_stakes.get(name, 0))

    def _bands(self) -> dict[int, Band]:
        band = np.clip(self._shoes.advantage // BAND, -OUTERMOST_BAND - 1, OUTERMOST_BAND).astype(np.int64)
        found, places = np.unique(band[self._dealt], return_inverse=True)
        sums = (np.bincount(places, each[self._dealt]) for each in (self._dealt, self._played, self._stakes))
        return {int(at): Band(*map(round, row)) for at, *row in zip(found, *sums, strict=True)}

    def _links(
        self, amounts: Ints, known: Flags, counts: dict[str, _Count], shares: dict[str, float]
    ) -> dict[str, CountLink]:
        """Ties their `amounts`, such as stakes, to each count, in the rounds where those are `known`."""
        shoes, dealt = self._shoes, self._dealt
        if not np.ptp(amounts[known]):
            return {}
        depth = shoes.depth[dealt]
        implied = implied_count(amounts[dealt].astype(float), known[dealt], shoes.shoe[dealt], depth)
        levels = np.column_stack([implied, *(count.level[dealt] for count in counts.values())])
        # A round of small cards uses more of them, so a bet that grows with depth would seem to follow it.
        levels, _freedom = _unexplained(np.vander(depth, 3), levels)
        rises = np.zeros(len(dealt))
        rises[dealt] = np.append(np.diff(levels[:, 0]), 0) * (1 - depth)  # a late card moves the count more
        changes = np.column_stack([rises, *(count.change for count in counts.values())])
        changes, freedom = _unexplained(self._results[shoes.goes_on], changes[shoes.goes_on])
        scores, squares = changes[:, 0] @ changes, (changes**2).sum(axis=0)
        if not freedom or squares.min() < _EPSILON:
            return {}
        together, spreads = levels[:, 0] @ levels, (levels**2).sum(axis=0)
        return {
            name: CountLink(
                shares[name],
                float(scores[column] / np.sqrt(squares[column] / freedom)),
                float(squares[0]),
                float(together[column]),
                float(spreads[0]),
                float(spreads[column]),
            )
            for column, name in enumerate(counts, 1)
        }

    def _insurance(self) -> dict[str, CountLink]:
        """Ties insuring to the share of tens left, whose spread at each depth is known exactly."""
        shoes = self._shoes
        rows = [row for row, bets in self._bets.items() if bets[0].insurance_offered]
        taken = np.array([any(bet.insured for bet in self._bets[row]) for row in rows], float)
        if not rows or not np.ptp(taken):
            return {}
        full = shoes.full[rows]
        left = full - np.array([shoes.rounds[row].seen_at_insurance for row in rows])
        usual, cards, remaining = hands.next_card(full)[:, TEN], full.sum(axis=1), left.sum(axis=1).clip(1)
        spread = np.sqrt(usual * (1 - usual) * (cards - remaining) / (remaining * (cards - 1)))
        excess, taken = (hands.next_card(left)[:, TEN] - usual) / spread, taken - taken.mean()
        variance = 0.0
        for offers in np.split(np.arange(len(rows)), np.flatnonzero(np.diff(shoes.shoe[rows])) + 1):
            ratios = spread[offers, None] / spread[offers]  # offers in one shoe share their early cards
            variance += float(taken[offers] @ np.minimum(ratios, ratios.T) @ taken[offers])
        score, squares = float(taken @ excess), (float(taken @ taken), float(excess @ excess))
        return {"tens": CountLink(_INSURANCE_SHARE, score, max(variance, _EPSILON), score, *squares)}
