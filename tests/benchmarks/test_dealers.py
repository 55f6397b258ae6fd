"""How often dealers and pairs are found, rightly and wrongly, and how long a month takes."""

from random import Random
from time import process_time

import msgspec
import pytest
from msgspec.structs import replace

from tablemgr import games
from tablemgr.computer.blackjack import Croupier, Players
from tablemgr.protection.dealing.comparison import compare
from tablemgr.protection.dealing.reading import shift_work
from tablemgr.protection.dealing.work import ShiftWork
from tablemgr.store.books import Books
from tests.protection.simulated_pit import FRIEND, SUSPECT, TURN, SimulatedPit, named

HONEST = {
    "3 dealers, 9 shifts": ({"dealers": 3, "shifts": 9, "players": 25}, 1000),
    "8 dealers, 60 shifts": ({}, 500),
    "25 dealers, 400 shifts": ({"dealers": 25, "shifts": 400, "players": 400}, 100),
}
DISHONEST = {
    "8 times the mends": ({"times": {"mend": 8}}, "mends", 0.7),
    "15 times the mispays": ({"times": {"mispay": 15}}, "mispays", 0.7),
    "30 times the voids": ({"times": {"void": 30}}, "voids", 0.7),
    "8 times the mispays, all overpaid": ({"times": {"mispay": 8}, "for_players": 1}, "direction", 0.5),
    "half the pace": ({"slowness": 2}, "pace", 0.5),
    "50 taken in every turn": ({"skims": 1}, "shorts", 0.7),
    "1 round in 20 mended for a friend": ({"favours": 0.05, "friend_plays": 0.4}, "corrections", 0.8),
    "1 loss in 3 made a win": ({"spares": 1 / 3, "friend_plays": 0.4}, "results", 0.7),
}


@pytest.fixture(scope="module")
def results():
    """Draws whole rounds that the rules settled, so the results owe nothing to the table that is tested."""
    random, game = Random(17), games.game("blackjack")
    state = game.open(game.first_opening(game.terms(10_00, 500_00)))
    croupier, rounds = Croupier(random, state.rules.decks, Players(random, crowd=9, lapses=0)), []
    while len(rounds) < 10_000:
        *_earlier, (_commands, state) = croupier.round(state)
        bets = {}
        for wager in (wager for wager in state.result().wagers if wager.kind == "main"):
            bets.setdefault((wager.box, wager.position), []).append(wager)
        own = [sum(w.net for w in bet) / sum(w.opening_stake for w in bet) for bet in bets.values()]
        rounds.append((own * 7)[:7])
        state = game.open(state.next_opening(state.opening.terms))
    return lambda random: list(zip(*random.choices(rounds, k=TURN), strict=True))


@pytest.mark.parametrize("size", HONEST)
def test_honest_pits_have_few_findings(results, size):
    settings, pits = HONEST[size]
    found = [SimulatedPit(results=results, **settings).findings(seed) for seed in range(pits)]
    dealers, pairs = sum(bool(f.about_dealers) for f in found), sum(bool(f.pairs) for f in found)
    print(f"\n{size}: of {pits} pits, {dealers} have a finding about a dealer, and {pairs} about a pair")
    assert max(dealers, pairs) <= 0.02 * pits


@pytest.mark.parametrize("conduct", DISHONEST)
def test_the_dishonest_are_found_and_their_colleagues_are_not(results, conduct):
    settings, measure, least = DISHONEST[conduct]
    found = [named(SimulatedPit(results=results, **settings).findings(seed)) for seed in range(100)]
    right = sum(bool(each & {(SUSPECT, measure), (SUSPECT, FRIEND, measure)}) for each in found)
    wrong = sum(any(finding[0] != SUSPECT for finding in each) for each in found)
    print(f"\n{conduct}: found in {right} of 100 pits, and another dealer in {wrong}")
    assert right >= 100 * least
    assert wrong <= 4


def test_no_dealer_is_blamed_for_a_player_who_does_as_well_with_everyone(results):
    pit = SimulatedPit(results=results, favours=0.05, spares=1 / 3, friend_plays=0.4, everyone_helps=True)
    blamed = sum(bool(pit.findings(seed).pairs) for seed in range(200))
    print(f"\nA pair is found in {blamed} of 200 pits")
    assert blamed <= 4


def with_new_bettors(work, copy):
    """A copy of a shift, in which nobody is named, so that there are as many pairs as can be."""
    dealers = [
        replace(each, bettors=tuple(replace(play, bettor=f"{play.bettor}{copy}") for play in each.bettors))
        for each in work.dealers
    ]
    return replace(work, dealers=tuple(dealers))


def test_comparing_100_000_rounds_from_summaries_takes_a_tenth_of_reading_them(store):
    with Books.open(store(10_000)) as books:
        start = process_time()
        read = [shift_work(books, shift.id) for shift in books.shifts()]
        reading = 10 * (process_time() - start)
        kept = msgspec.json.encode(
            read + [with_new_bettors(work, copy) for copy in range(9) for work in read]
        )
        start = process_time()
        found = compare(books, msgspec.json.decode(kept, type=list[ShiftWork]))
        comparing = process_time() - start
    print(f"\nRead in {reading:.1f} s, to {len(kept) / 1e6:.1f} MB.", end=" ")
    print(f"Compared in {comparing:.2f} s, with {found.pairs_looked_at} pairs")
    assert sum(dealer.rounds for dealer in found.dealers) == 100_000
    assert comparing < reading / 10
