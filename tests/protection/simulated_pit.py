"""Shifts' summaries drawn by chance, with no store. Honest people differ, but not by the tests' own law."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from heapq import nlargest
from math import log
from random import Random

from tablemgr.protection.dealing import tails
from tablemgr.protection.dealing.dealers import compare_dealers
from tablemgr.protection.dealing.findings import DealingFindings
from tablemgr.protection.dealing.pairs import find_pairs
from tablemgr.protection.dealing.work import BettorPlay, DealerWork, RoundCorrection, ShiftWork

SUSPECT, FRIEND = "dealer 0", "player 0"
TURN, THRESHOLD = 60, 25_00
RATES = {"mend": 0.002, "void": 0.0004, "mispay": 0.0008}
"""For each hand dealt."""
FOR_PLAYERS = {"mend": 0.5, "void": 0.9, "mispay": 0.35}
STAKES = {
    "flat": lambda random, stake, result: stake,
    "whim": lambda random, stake, result: random.choice((10_00,) * 12 + (15_00, 25_00, 50_00, 500_00)),
    "chases": lambda random, stake, result: min(2 * stake, 500_00) if result < 0 else 10_00,
    "presses": lambda random, stake, result: min(2 * stake, 500_00) if result > 0 else 10_00,
}


def independent_results(random):
    """A turn's results in stakes, for each of seven boxes."""
    results = [halves / 2 for halves in tails.MAIN_BET]
    return [random.choices(results, list(tails.MAIN_BET.values()), k=TURN) for _box in range(7)]


@dataclass
class SimulatedPit:
    """The suspect is honest, and their friend ordinary, until one of the later fields says otherwise."""

    dealers: int = 8
    shifts: int = 60
    players: int = 80
    results: object = independent_results
    friend_plays: float = 0.0
    """The share of shifts that the friend is at, on top of chance."""
    times: dict = field(default_factory=dict)
    """How many times the usual rate the suspect has, for a kind of correction."""
    for_players: float | None = None
    slowness: float = 1.0
    skims: float = 0.0
    """The share of the suspect's turns after which the float is 50 short."""
    favours: float = 0.0
    """The share of rounds together in which the suspect mends for the friend."""
    spares: float = 0.0
    """The share of the friend's losses that the suspect turns into wins."""
    everyone_helps: bool = False
    """Every dealer favours and spares the friend."""

    def findings(self, seed):
        shifts = self.work(seed)
        named = {f"player {number}": f"player {number}" for number in range(self.players)}
        return DealingFindings(compare_dealers(shifts, THRESHOLD), *find_pairs(shifts, named))

    def work(self, seed):
        random = self._random = Random(seed)
        names = [f"dealer {number}" for number in range(self.dealers)]
        self._habits = {name: self._habit(name) for name in names}
        self._claims = [random.lognormvariate(-0.18, 0.6) for _player in range(self.players)]
        hours = [1, *(random.uniform(0.2, 2) for _other in names[1:])]
        return [
            self._shift(number, dict.fromkeys(random.choices(names, hours, k=random.randint(1, 4))))
            for number in range(1, self.shifts + 1)
        ]

    def _habit(self, name):
        random = self._random
        habit = {kind: rate * random.lognormvariate(-0.08, 0.4) for kind, rate in RATES.items()}
        habit |= {"slowness": random.lognormvariate(0, 0.1), "lean": random.uniform(-0.1, 0.1)}
        habit |= {"miscounts": 0.15 * random.lognormvariate(-0.08, 0.4), "boxes": random.uniform(1, 7)}
        if name == SUSPECT:
            habit |= {kind: RATES[kind] * times for kind, times in self.times.items()}
            habit |= {"slowness": self.slowness} if self.slowness != 1 else {}
        return habit

    def _shift(self, number, dealers):
        random = self._random
        # Some dealers mostly get the quiet tables.
        boxes = min(max(round(random.gauss(self._habits[next(iter(dealers))]["boxes"], 1.5)), 1), 7)
        seated = random.sample(range(self.players), boxes)
        if 0 not in seated and random.random() < self.friend_plays:
            seated[0] = 0
        slowness, variance, turns = random.lognormvariate(0, 0.12), 0, []
        for place, dealer in enumerate(dealers):
            turns.append(self._turn(dealer, place * TURN + 1, seated, slowness))
            if random.random() < self._habits[dealer]["miscounts"]:
                variance += random.choice((-1, -1, 1)) * 50 * round(random.lognormvariate(2.5, 1.2))
            variance -= 50_00 * (dealer == SUSPECT and random.random() < self.skims)
        return ShiftWork(f"shift {number}", number, "BJ", date(2026, 3, 1), tuple(turns), variance)

    def _turn(self, dealer, first, seated, slowness):
        random, habit = self._random, self._habits[dealer]
        corrections, bettors = [], []
        for player, results in zip(seated, self.results(random), strict=False):
            name = f"player {player}"
            if name == FRIEND and (dealer == SUSPECT or self.everyone_helps):
                results = [-each if each < 0 and random.random() < self.spares else each for each in results]
                favoured = self._rounds(first, self.favours)
                corrections += [RoundCorrection("mend", number, {name: 20_00}) for number in favoured]
            bettors.append(self._play(name, list(STAKES.values())[player % len(STAKES)], first, results))
            for kind in RATES:
                share = FOR_PLAYERS[kind] + habit["lean"]
                share = self.for_players if dealer == SUSPECT and self.for_players is not None else share
                for number in self._rounds(first, habit[kind] * self._claims[player]):
                    gain = 10_00 if random.random() < share else -10_00
                    corrections.append(RoundCorrection(kind, number, {name: gain}))
        seconds = (15 + 8 * len(seated)) * slowness * habit["slowness"]
        logs = TURN * log(seconds) + random.gauss(0, 0.35 * TURN**0.5)
        timed = {len(seated): (TURN, logs)}
        return DealerWork(dealer, first, TURN, TURN * len(seated), timed, tuple(corrections), tuple(bettors))

    def _rounds(self, first, rate):
        """Those of a turn in which something with that rate happens."""
        at = 0
        while rate and (at := at + self._random.expovariate(rate)) < TURN:
            yield first + int(at)

    def _play(self, name, next_stake, first, results):
        stake, stakes, nets = 10_00, [], []
        for result in results:
            stakes.append(stake)
            nets.append(round(stake * result))
            stake = next_stake(self._random, stake, result)
        best = nlargest(3, ((net, number) for number, net in enumerate(nets, first) if net > 0))
        totals = TURN, sum(stakes), sum(nets)
        return BettorPlay(name, first, first + TURN - 1, *totals, tuple(Counter(stakes).items()), tuple(best))


def named(found):
    """Whom each finding is about, and what."""
    dealers = {(each.dealer, each.measure) for each in found.about_dealers}
    return dealers | {(each.dealer, each.player, each.measure) for each in found.pairs}
