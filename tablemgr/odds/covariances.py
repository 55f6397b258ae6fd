"""How the results of a round's wagers go together, which is what widens or narrows the range of luck.

Boxes are taken as independent once the dealer's upcard and outcome are known. Side bets on one box's first
cards are set against each other, and against its main bet, over every deal.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from operator import mul

from tablemgr.cards import RANKS, Card, rank, value
from tablemgr.games.blackjack.rules import INSURANCE_PAYS, Rules
from tablemgr.games.side_bet_kind import Cards
from tablemgr.games.state import TIP_BET
from tablemgr.odds.figures import NATURAL, OUTCOMES, Analysis, BetOdds, Covariance, Grid

_DEALERS_HANDS = [
    tuple(map(Card, hand.split()))
    for hand in ("10 7", "10 8", "10 9", "10 10", "10 5 6", "10 6 10", "A 10", "10 6 6")
]
"""One for each outcome."""
_SUITS = {"sss": 4, "ssc": 4, "ssh": 8, "scs": 4, "scc": 4, "sch": 8, "shs": 8, "shc": 8, "shh": 8, "shd": 8}
"""Three cards' suits, and how many others are alike in which share a suit or a colour."""


def covariances(rules: Rules, found: Analysis, bets: dict[str, BetOdds]) -> dict[tuple[str, str], Covariance]:
    by_dealer = _by_dealer(rules, found)
    on_the_deal = _on_the_deal(rules, found)
    pairs = {}
    for first, second in combinations_with_replacement(bets, 2):
        shared = 0.0
        if first in by_dealer and second in by_dealer:
            # Insurance is staked only in the rounds where an ace shows.
            chances = found.dealer[:1] if "insurance" in (first, second) else found.dealer
            shared = _covariance(*(_flat(grid) for grid in (chances, by_dealer[first], by_dealer[second])))
        dealt = on_the_deal.get(frozenset("main" if kind == TIP_BET else kind for kind in (first, second)))
        own, removal = dealt or (shared, 0.0)
        if first == second:
            own = bets[first].variance
        elif (first, second) == ("main", TIP_BET):
            own = bets[TIP_BET].variance  # a little short, since a double or a split adds to one of them
        pairs[first, second] = pairs[second, first] = Covariance(own, shared + removal)
    return pairs


def _flat(grid: Grid) -> list[float]:
    return [figure for row in grid for figure in row]


def _covariance(weights: Sequence[float], first: Sequence[float], second: Sequence[float]) -> float:
    whole, weighed = sum(weights), list(map(mul, weights, first))
    both: float = sum(map(mul, weighed, second)) - sum(weighed) * sum(map(mul, weights, second)) / whole
    return both / whole


def _by_dealer(rules: Rules, found: Analysis) -> dict[str, Grid]:
    """The mean result of each kind of wager that the dealer's hand bears on, by upcard and outcome."""
    results = {
        kind: [
            [part / max(chance, 1e-12) for part, chance in zip(*rows, strict=True)]
            for rows in zip(bet.by_dealer, found.dealer, strict=True)
        ]
        for kind, bet in (("main", found.main), (TIP_BET, found.tip))
        if bet
    }
    won = float(INSURANCE_PAYS)
    results["insurance"] = [[won if outcome == NATURAL else -1.0 for outcome in range(OUTCOMES)]]
    for side in rules.offered:
        if side.kind.cards == "dealer":
            results[side.name] = [[side.result(hand) for hand in _DEALERS_HANDS]] * 10
    return results


def _on_the_deal(rules: Rules, found: Analysis) -> dict[frozenset[str], Covariance]:
    """The covariance of each side bet on a box's first cards with every other, and with the main bet."""
    sides = [side for side in rules.offered if side.kind.cards != "dealer"]
    if not sides:
        return {}
    ways, deals = _deals(rules.decks, any(side.kind.needs_suits for side in sides))
    results = {"main": [found.by_deal[value(up) - 1][value(a) - 1][value(b) - 1] for a, b, up in deals]}
    for side in sides:
        seen = [deal[:2] for deal in deals] if side.kind.cards == "box" else deals
        result = {held: side.result(held) for held in set(seen)}
        results[side.name] = [result[held] for held in seen]
    by_rank = {side.name: _by_rank(ways, deals, results[side.name]) for side in sides}

    def removal(first: str, second: str) -> float:
        """The cards that one box holds, another cannot. This is that effect, taken card by card."""
        if first == "main":
            return 0.0
        return -4 * _covariance([1] * len(RANKS), by_rank[first], by_rank[second]) / (52 * rules.decks - 1)

    return {
        frozenset((one, other)): Covariance(
            _covariance(ways, results[one], results[other]), removal(one, other)
        )
        for one, other in combinations_with_replacement(results, 2)
    }


def _by_rank(ways: list[float], deals: list[Cards], results: list[float]) -> list[float]:
    """The mean result, given the rank of one of the box's cards."""
    sums = dict.fromkeys(RANKS, 0.0)
    for weight, (first, second, _upcard), result in zip(ways, deals, results, strict=True):
        sums[rank(first)] += weight * result
        sums[rank(second)] += weight * result
    each = 2 * sum(ways) / len(RANKS)
    return [part / each for part in sums.values()]


@lru_cache(maxsize=2)
def _deals(decks: int, suits: bool) -> tuple[list[float], list[Cards]]:
    """A box's two cards and the dealer's one, and in how many ways each such deal can come."""
    copies = decks if suits else 4 * decks
    patterns = _SUITS.items() if suits else [(("", "", ""), 1)]
    ways: list[float] = []
    deals: list[Cards] = []
    for pattern, alike in patterns:
        firsts, seconds, upcards = ([Card(each + suit) for each in RANKS] for suit in pattern)
        for low, high in combinations_with_replacement(range(len(RANKS)), 2):
            first, second = firsts[low], seconds[high]
            two = (1 if low == high else 2) * alike * copies * (copies - (first == second))
            ways += [two * (copies - (up == first) - (up == second)) for up in upcards]
            deals += [(first, second, up) for up in upcards]
    return ways, deals
