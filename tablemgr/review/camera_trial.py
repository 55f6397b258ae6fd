"""Compares what a camera on trial saw with the cards that stand on the record.

The two are paired in order, shift by shift, after the event. So undoing and mending need no handling: only
what stands is compared. No clock is used, since a keyer may lag, lead or pause for any time.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from datetime import date
from itertools import accumulate
from math import exp, lgamma, log, log1p
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from tablemgr.cards import FACE_DOWN, Card, could_be
from tablemgr.play.keyed_cards import KeyedCard, keyed_cards
from tablemgr.review.alignment import align
from tablemgr.store import events
from tablemgr.store.books import Books
from tablemgr.store.rows import ShiftRow
from tablemgr.store.trial_log import Coverage, Sighting, TrialLog

TrialFinding: TypeAlias = Literal[
    "agreed",
    "different",  # read as another card than was keyed
    "declined",
    "missed",  # keyed, and the camera said nothing
    "extra",  # read, and never keyed
    "false_alarm",  # declined, and nothing was keyed for it
    "face_down",  # so there was nothing to compare
    "unwatched",  # keyed while the camera was not working
]
FAULTS: tuple[TrialFinding, ...] = ("different", "missed", "extra")
"""What would have put a wrong card, or a card in the wrong place, on a live table without a word."""
CONFIDENCE = 0.95

_REACH = 40
"""How many cards the keyer may be behind or ahead: more than a full table's round."""
_ROUNDS_IN_REACH = _REACH // 4  # the shortest round has four cards
# What pairing two cards is worth. A wrong reading gains something, so that it shows as what it is and not
# as a miss and an extra card. An agreement is worth more than two of those, so that a gap closes at once.
_AGREES, _DECLINED, _DIFFERS, _UNKNOWN = 2.0, 1.0, 0.5, 0.6
# The share of that left in a round that it never watched: a chance agreement there hides no wrong reading.
_UNWATCHED = 0.2
_FOR_EACH_CARD_APART = 0.001


class ComparedCard(NamedTuple):
    finding: TrialFinding
    shift: ShiftRow
    round: int
    keyed: Card | None
    sighting: Sighting | None
    place: int = 0
    """How many of its round's keyed cards had come, counting this one."""


def _worth(keyed: KeyedCard, read: Card | None) -> float:
    if keyed.card == FACE_DOWN:
        return _UNKNOWN
    if keyed.shown_late:
        # A reading beside it may be of any face-down card, so only an agreement is taken to be of this one.
        return _DECLINED if read and could_be(keyed.card, read) else -1
    return _DECLINED if read is None else _AGREES if could_be(keyed.card, read) else _DIFFERS


def _finding(keyed: KeyedCard | None, sighting: Sighting | None, watched: bool) -> TrialFinding | None:
    if keyed is None:
        return "extra" if sighting and sighting.card else "false_alarm"
    if keyed.shown_late:
        return None  # it was counted when it was dealt
    if keyed.card == FACE_DOWN:
        return "face_down"
    if sighting is None:
        return "missed" if watched else "unwatched"
    if sighting.card is None:
        return "declined"
    return "agreed" if could_be(keyed.card, sighting.card) else "different"


def pair_up(
    keyed: Sequence[KeyedCard], sightings: Sequence[Sighting], unwatched: Container[int] = ()
) -> Iterator[tuple[KeyedCard | None, Sighting | None]]:
    """Every keyed card and every sighting of one shift, each with its partner if it has one."""
    rounds = [each.round for each in keyed]
    places = [
        min(bisect_left(rounds, each.round) + each.keyed, bisect_right(rounds, each.round))
        for each in sightings
    ]
    # An undo takes the keypad back, so the places are not always in order.
    highest = list(accumulate(places, max))
    lowest = list(accumulate(reversed(places), min))[::-1]
    candidates = [
        range(bisect_left(highest, index - _REACH), bisect_right(lowest, index + _REACH))
        for index in range(len(keyed))
    ]

    def gain(first: int, second: int) -> float:
        apart = abs(first - places[second])
        share = _UNWATCHED if keyed[first].round in unwatched else 1
        return share * _worth(keyed[first], sightings[second].card) - _FOR_EACH_CARD_APART * apart

    for first, second in align(candidates, len(sightings), gain):
        yield None if first is None else keyed[first], None if second is None else sightings[second]


def compare_shift(books: Books, shift: ShiftRow, numbers: range | None = None) -> list[ComparedCard]:
    """The findings of a shift's finished rounds. A round in play may hold cards that nobody is to see yet."""
    every = TrialLog(books.database.path).lines(shift.id)
    lines = [line for line in every if numbers is None or line.round in numbers]
    coverage = {(line.round, line.working) for line in lines if isinstance(line, Coverage)}
    left_out = {event.round for event in books.events_of_kind(shift.id, events.NotKeyed)}
    keyed: list[KeyedCard] = []
    finished = 0
    for each in books.keyed_rounds(shift.id, numbers):
        keyed += keyed_cards(each.script, each.number)
        if any(command.origins for command in each.script):
            left_out.add(each.number)  # a live camera would only agree with itself
        finished = each.number if each.result else finished
    unwatched = {each.round for each in keyed if (each.round, True) not in coverage}
    pairs = list(pair_up(keyed, [line for line in lines if isinstance(line, Sighting)], unwatched))
    if shift.closed_at is None:
        # What the camera saw after the last finished card may belong to a round that is still to be keyed.
        while pairs and ((card := pairs[-1][0]) is None or card.round > finished):
            pairs.pop()
    found, places = [], Counter[int]()
    for card, sighting in pairs:
        number = card.round if card else sighting.round if sighting else 0
        places[number] += card is not None
        watched = (number, True) in coverage and (number, False) not in coverage
        finding = _finding(card, sighting, watched)
        seen_in_play = sighting and sighting.round > finished and shift.closed_at is None
        # In a round game, a reading that fits nothing so far may be of a card that now lies face down.
        too_soon = seen_in_play and (card is None or (finding == "different" and not shift.has_float))
        if finding and not too_soon and number not in left_out:
            found.append(
                ComparedCard(finding, shift, number, card.card if card else None, sighting, places[number])
            )
    return found


def compare_round(books: Books, shift: ShiftRow, number: int) -> list[ComparedCard]:
    """One round's findings. Only the rounds near it are read, so a long shift takes no longer."""
    if books.on_server or not TrialLog(books.database.path).covers(shift.id):
        return []
    near = range(max(number - _ROUNDS_IN_REACH, 1), number + _ROUNDS_IN_REACH + 1)
    return [each for each in compare_shift(books, shift, near) if each.round == number]


def compare(
    books: Books, first: date | None = None, last: date | None = None, table_id: str | None = None
) -> list[ComparedCard]:
    """The findings of this station's trial over some gaming days, the oldest first."""
    logged = set() if books.on_server else TrialLog(books.database.path).shifts()
    keyed = (shift for shift in reversed(books.shifts(table_id, first, last)) if not shift.books_only)
    shifts = [shift for shift in keyed if shift.id in logged]
    return [each for shift in shifts for each in compare_shift(books, shift)]


class TrialTally(NamedTuple):
    findings: Counter[TrialFinding]
    from_video: int

    @classmethod
    def of(cls, compared: Sequence[ComparedCard]) -> "TrialTally":
        from_video = sum(each.sighting.is_video for each in compared if each.sighting)
        return cls(Counter(each.finding for each in compared), from_video)

    @property
    def read(self) -> int:
        """The keyed cards for which the camera gave a reading."""
        return self.findings["agreed"] + self.findings["different"]

    @property
    def compared(self) -> int:
        return self.read + self.findings["declined"] + self.findings["missed"]

    @property
    def faults(self) -> int:
        return sum(self.findings[finding] for finding in FAULTS)


def tally_at(records: Path, table_id: str) -> TrialTally:
    """The whole of one table's trial at this station."""
    with Books.open(records) as books, books.snapshot():
        return TrialTally.of(compare(books, table_id=table_id))


def highest_rate(faults: int, among: int) -> float:
    """The highest rate of faults that finding so few does not rule out: Clopper and Pearson's upper limit."""
    if faults >= among:
        return 1.0
    ways = [lgamma(among + 1) - lgamma(count + 1) - lgamma(among - count + 1) for count in range(faults + 1)]
    low, high = faults / among, 1.0
    for _halving in range(40):
        rate = (low + high) / 2
        so_few = sum(
            exp(way + count * log(rate) + (among - count) * log1p(-rate)) for count, way in enumerate(ways)
        )
        low, high = (rate, high) if so_few > 1 - CONFIDENCE else (low, rate)
    return high
