"""Pairs of dealer and player whose corrections or results are beyond luck."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from math import sqrt
from statistics import NormalDist

from msgspec.structs import replace

from tablemgr.money import Cents
from tablemgr.protection.chances import WORTH_A_LOOK
from tablemgr.protection.dealing import tails
from tablemgr.protection.dealing.dealers import RATES_DIFFER
from tablemgr.protection.dealing.findings import CitedPlay, PairFinding, PairMeasure, cited
from tablemgr.protection.dealing.work import ACROSS_BOXES, BettorPlay, DealerWork, ShiftWork

FEWEST_TOGETHER = 10
"""Rounds that a dealer and a player must have had together to be looked at."""
_FEWEST_FAVOURS = 3
_PLAYERS_DIFFER = 0.7
"""The relative standard deviation of how often honest players have corrections fall their way."""
_SKILLED_EDGE = 0.01
"""What a player may win of their stakes with no help, as by counting."""
_WINS_ELSEWHERE = 0.8
"""The standard score from which a player is taken to do well with the other dealers too."""
_CITED_WINS = 10


class _Pair:
    """One person's play with one dealer."""

    def __init__(self) -> None:
        self.plays: list[tuple[ShiftWork, BettorPlay]] = []
        self.stakes: Counter[Cents] = Counter()
        self.favours: list[CitedPlay] = []
        self.rounds = self.hands = self.staked = self.net = 0

    def add(self, shift: ShiftWork, plays: Sequence[BettorPlay]) -> None:
        """Adds one shift, in which the person may have been several bettors, even at once."""
        rounds = 0.0
        for play in plays:
            at_once = sum(
                other.first_round <= play.last_round and play.first_round <= other.last_round
                for other in plays
            )
            swing = sqrt(1 + ACROSS_BOXES * (at_once - 1))
            for stake, count in play.stakes:
                alike = stake if at_once == 1 else round(stake * swing)
                self.stakes[alike] = self.stakes.get(alike, 0) + count
                rounds += count / at_once
            self.plays.append((shift, play))
            self.hands += play.hands
            self.staked += play.staked
            self.net += play.net
        self.rounds += round(rounds)


def find_pairs(
    shifts: Sequence[ShiftWork], players: Mapping[str, str]
) -> tuple[tuple[PairFinding, ...], int]:
    """The findings, and how many pairs were looked at. `players` has the player behind each named bettor."""
    people: dict[str, dict[str, _Pair]] = defaultdict(lambda: defaultdict(_Pair))
    for shift in shifts:
        for work in shift.dealers:
            _gather(people, shift, work, players)
    hands, favours = Counter[str](), Counter[str]()
    for pairs in people.values():
        for dealer, pair in pairs.items():
            hands[dealer] += pair.hands
            favours[dealer] += len(pair.favours)
    looked_at = [
        (person, dealer)
        for person, pairs in people.items()
        for dealer, pair in pairs.items()
        if pair.rounds >= FEWEST_TOGETHER
    ]
    named, tests, found = set(players.values()), 2 * len(looked_at), []
    for person, dealer in looked_at:
        pairs = people[person]
        for each in (*_corrections(dealer, pairs, hands, favours), *_results(dealer, pairs, tests)):
            if (chance := tails.among(each.chance, tests)) < WORTH_A_LOOK:
                who = {"player" if person in named else "bettor": person}
                found.append(replace(each, chance=chance, **who))
    return tuple(sorted(found, key=lambda each: each.chance)), len(looked_at)


def _gather(
    people: dict[str, dict[str, _Pair]], shift: ShiftWork, work: DealerWork, players: Mapping[str, str]
) -> None:
    plays = defaultdict(list)
    for play in work.bettors:
        plays[players.get(play.bettor, play.bettor)].append(play)
    for person, own in plays.items():
        people[person][work.dealer].add(shift, own)
    # A round counts once, by what all its corrections came to: one may only have put another right.
    gains: dict[tuple[str, int], CitedPlay] = {}
    for place, correction in enumerate(work.corrections):
        for bettor, gain in correction.gains.items():
            key = players.get(bettor, bettor), correction.round or -1 - place
            so_far = gains.get(key) or cited(shift, correction.round, correction.kind)
            gains[key] = replace(so_far, amount=(so_far.amount or 0) + gain)
    for (person, _round), favour in sorted(gains.items()):
        if person and (favour.amount or 0) > 0:
            people[person][work.dealer].favours.append(favour)


def _finding(
    dealer: str, pairs: Mapping[str, _Pair], measure: PairMeasure, chance: float, evidence: list[CitedPlay]
) -> PairFinding:
    def amount(pair: _Pair) -> Cents:
        return pair.net if measure == "results" else sum(each.amount or 0 for each in pair.favours)

    pair, elsewhere = pairs[dealer], [each for other, each in pairs.items() if other != dealer]
    return PairFinding(
        *(dealer, "", "", measure, pair.rounds, pair.staked, amount(pair), chance, tuple(evidence)),
        rounds_elsewhere=sum(each.rounds for each in elsewhere),
        amount_elsewhere=sum(map(amount, elsewhere)),
    )


def _corrections(
    dealer: str, pairs: Mapping[str, _Pair], hands: Counter[str], favours: Counter[str]
) -> Iterator[PairFinding]:
    """Against what this dealer gives other players, and what this player gets from other dealers."""
    pair = pairs[dealer]
    if len(pair.favours) < _FEWEST_FAVOURS:
        return
    rest_favours = favours.total() - sum(len(each.favours) for each in pairs.values())
    rest_hands = hands.total() - sum(each.hands for each in pairs.values())
    if not rest_hands:
        return
    house_rate, dealers_weight = (rest_favours + 1) / rest_hands, RATES_DIFFER**-2

    def rate(of: str) -> tuple[float, float]:
        """That dealer's favours a hand to everyone else, drawn towards the house's, and its weight."""
        weight = favours[of] - len(pairs[of].favours) + dealers_weight
        return weight / (hands[of] - pairs[of].hands + dealers_weight / house_rate), weight

    elsewhere = [other for other in pairs if other != dealer]
    got = _PLAYERS_DIFFER**-2 + sum(len(pairs[other].favours) for other in elsewhere)
    due = _PLAYERS_DIFFER**-2 + sum(pairs[other].hands * rate(other)[0] for other in elsewhere)
    own_rate, weight = rate(dealer)
    usual = pair.hands * own_rate * got / due
    chance = tails.count_tail(len(pair.favours), usual, 1 / weight + 1 / got + 1 / (rest_favours + 1))
    yield replace(_finding(dealer, pairs, "corrections", chance, pair.favours), usual=usual)


def _results(dealer: str, pairs: Mapping[str, _Pair], tests: int) -> Iterator[PairFinding]:
    """Against a skilled player's results and, for one who wins elsewhere too, against their own there."""
    pair = pairs[dealer]
    excess = pair.net - _SKILLED_EDGE * pair.staked
    # The bell curve is rough, but not so rough as to hide a finding from this far off.
    if excess <= 0 or NormalDist().cdf(-excess / tails.spread_of(pair.stakes)) * tests > 100 * WORTH_A_LOOK:
        return
    chance = tails.win_tail(excess, pair.stakes)
    elsewhere = [each for other, each in pairs.items() if other != dealer]
    stakes, net = sum((each.stakes for each in elsewhere), Counter[Cents]()), sum(e.net for e in elsewhere)
    if sum(each.rounds for each in elsewhere) >= pair.rounds / 10 and (
        net > _WINS_ELSEWHERE * tails.spread_of(stakes)
    ):
        scale = pair.staked / sum(each.staked for each in elsewhere)
        both = Counter(pair.stakes)
        for stake, count in stakes.items():
            both[-round(stake * scale)] += count
        chance = max(chance, tails.win_tail(pair.net - net * scale, both))
    wins = (cited(shift, number, "win", won) for shift, play in pair.plays for won, number in play.best)
    best = nlargest(_CITED_WINS, wins, key=lambda each: each.amount or 0)
    yield _finding(dealer, pairs, "results", chance, best)
