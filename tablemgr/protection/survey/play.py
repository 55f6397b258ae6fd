"""What one shift shows about each person who bet in it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import nlargest
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.money import Cents
from tablemgr.protection.counting import Counting
from tablemgr.protection.naming import players_behind
from tablemgr.protection.observations import RoundObservation
from tablemgr.protection.skill import PlayerSkill, skills
from tablemgr.records import Record
from tablemgr.store import events
from tablemgr.store.books import Books

LARGEST_BETS = 10


class LargeBet(NamedTuple):
    stake: Cents
    """On all their boxes."""
    shift: str
    round: int
    box: int


class PersonPlay(Record, frozen=True, array_like=True):
    """One person's play, in a shift or summed over several."""

    bettors: tuple[str, ...]
    """Everyone at the table who was this person."""
    skill: PlayerSkill
    counting: Counting
    largest: tuple[LargeBet, ...]

    def __add__(self, other: "PersonPlay") -> "PersonPlay":
        return PersonPlay(
            self.bettors + other.bettors,
            self.skill + other.skill,
            self.counting + other.counting,
            tuple(nlargest(LARGEST_BETS, self.largest + other.largest)),
        )

    def __reduce__(self) -> tuple[Callable[[bytes], "PersonPlay"], tuple[bytes]]:
        """A month has thousands of these to send to the window, and `pickle` takes several times as long."""
        return _unpacked, (msgpack.encode(self),)


def _unpacked(packed: bytes) -> PersonPlay:
    return msgpack.decode(packed, type=PersonPlay)


def people_of(bettors: Iterable[str], players: Mapping[str, str]) -> set[tuple[str, ...]]:
    """The bettors, grouped by who they are. `players` has the player behind each named one."""
    people = defaultdict(list)
    for bettor in sorted(bettors):
        people[players.get(bettor, bettor)].append(bettor)
    return set(map(tuple, people.values()))


def observed_rounds(
    books: Books, shift_id: str, last_round: int, step: Callable[[], object]
) -> Iterator[tuple[int, RoundObservation]]:
    """The shift's blackjack up to that round, as any rulings left it. `step` is called for each round."""
    from tablemgr.protection.observing import Observer

    activity = [entry.event for entry in books.activity(shift_id)]
    gaps = {event.round for event in activity if isinstance(event, events.NotKeyed)}
    ruled = {each.round: each.script for each in activity if isinstance(each, events.Ruled) and each.result}
    observer = Observer()
    for keyed in books.keyed_rounds(shift_id, range(1, last_round + 1)) if last_round else ():
        step()
        if keyed.game.house_banked and keyed.result is not None:
            script = ruled.get(keyed.number, keyed.script)
            try:
                yield keyed.number, observer.observe(keyed.opening, script, after_gap=keyed.number in gaps)
            except Refusal:  # today's rules may refuse what an earlier release allowed
                continue


def shift_play(
    books: Books, shift_id: str, observed: Mapping[int, RoundObservation]
) -> tuple[PersonPlay, ...]:
    """Somebody who moved to another box, or left and came back, is one person if they were named."""
    from tablemgr.protection.count_test import countings

    bettors = {bettor for seen in observed.values() for bettor in seen.present}
    people = {own[0]: own for own in sorted(people_of(bettors, players_behind(books, bettors)))}
    first = {bettor: own[0] for own in people.values() for bettor in own}
    rounds = {number: _as_people(seen, first) for number, seen in observed.items()}
    skill = skills(((shift_id, number), seen) for number, seen in rounds.items())
    counting = countings(rounds.values())
    bets: dict[str, list[LargeBet]] = defaultdict(list)
    for number, seen in rounds.items():
        for person, box in {bet.bettor: bet.box for bet in seen.bets}.items():
            stake = sum(bet.stake for bet in seen.bets if bet.bettor == person)
            bets[person].append(LargeBet(stake, shift_id, number, box))
    return tuple(
        PersonPlay(own, skill[person], counting[person], tuple(nlargest(LARGEST_BETS, bets[person])))
        for person, own in people.items()
    )


def _as_people(seen: RoundObservation, first: Mapping[str, str]) -> RoundObservation:
    return replace(
        seen,
        bets=tuple(replace(bet, bettor=first[bet.bettor]) for bet in seen.bets),
        present=tuple(dict.fromkeys(first[bettor] for bettor in seen.present)),
    )
