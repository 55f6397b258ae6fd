"""Each shift's figures, kept in the cache folder. Any can be lost or damaged, and none holds a name.

They speak of bettors, so naming, merging or erasing changes them only if it joins or parts two at one table.
"""

import zlib
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from sqlalchemy import BigInteger, func, select, type_coerce

from tablemgr import home
from tablemgr.games.blackjack.rules import rules_of
from tablemgr.journal import files
from tablemgr.protection.dealing.reading import shift_work
from tablemgr.protection.dealing.work import ShiftWork
from tablemgr.protection.naming import players_behind
from tablemgr.protection.survey.play import PersonPlay, observed_rounds, people_of, shift_play
from tablemgr.records import Record
from tablemgr.store import derived, events
from tablemgr.store.books import Books
from tablemgr.store.entries import tag_of
from tablemgr.store.rows import ShiftRow

_METHOD = 1
"""Raise it whenever the same rounds would give other figures."""
_ROUNDS_AT_A_SHUFFLER = 25
"""At a continuous shuffler, an open shift's figures are brought up to date after so many rounds."""
_CHANGING_PLAY = [tag_of(each) for each in (events.Ruled, events.NotKeyed)]


_rounds, _activity, _movements = derived.rounds.c, derived.activity.c, derived.movements.c


class ShiftVersion(NamedTuple):
    """Numbers that change whenever a shift's figures may have, and are the same at every station."""

    last_round: int
    """The last whose play may be shown, which in an open shift is before the shoe being dealt."""
    play: tuple[int, ...]
    """For the players' figures."""
    work: tuple[int, ...]
    """For the dealers'."""


class CachedShift(Record, frozen=True):
    version: ShiftVersion
    people: tuple[PersonPlay, ...]
    work: ShiftWork

    @property
    def bettors(self) -> list[str]:
        return [bettor for person in self.people for bettor in person.bettors]

    def holds_play(self, version: ShiftVersion, players: Mapping[str, str]) -> bool:
        """Whether its people's figures still stand. `players` has the player behind each named bettor."""
        people = {person.bettors for person in self.people}
        return self.version.play == version.play and people == people_of(self.bettors, players)


def versions_of(books: Books, shifts: Sequence[ShiftRow]) -> dict[str, ShiftVersion]:
    ids = [shift.id for shift in shifts]
    changes_play = _activity.type.in_(_CHANGING_PLAY)
    others = select(_activity.shift, func.count().filter(changes_play), func.count())
    paid = select(_movements.round_shift, func.count(), func.count(_movements.voided_at))
    with books.snapshot() as connection:
        dealt = _round_sums(books, ids)
        found = connection.execute(others.where(_activity.shift.in_(ids)).group_by(_activity.shift))
        activity = {shift_id: counts for shift_id, *counts in found}
        found = connection.execute(
            paid.where(_movements.round_shift.in_(ids)).group_by(_movements.round_shift)
        )
        payments = {shift_id: counts for shift_id, *counts in found}
        versions = {}
        for shift in shifts:
            shown = every = dealt.get(shift.id, (0,))
            if shift.closed_at is None:
                shown = _round_sums(books, [shift.id], _before_this_shoe(books, shift)).get(shift.id, (0,))
            corrections, entries = activity[shift.id]
            work = *every, entries, *payments.get(shift.id, ())
            versions[shift.id] = ShiftVersion(shown[0], (*shown, corrections), work)
    return versions


def _round_sums(books: Books, ids: Collection[str], last: int | None = None) -> dict[str, tuple[int, ...]]:
    """Of each shift's settled rounds, the last one's number and sums that any further key changes."""
    latest = func.max(type_coerce(_rounds.settled_at, BigInteger))
    query = select(
        _rounds.shift, func.max(_rounds.number), func.count(), func.sum(_rounds.last_sequence), latest
    )
    query = query.where(_rounds.shift.in_(ids), _rounds.settled_at.is_not(None)).group_by(_rounds.shift)
    with books.snapshot() as connection:
        found = connection.execute(query if last is None else query.where(_rounds.number <= last))
        return {shift_id: tuple(map(int, sums)) for shift_id, *sums in found}


def _before_this_shoe(books: Books, shift: ShiftRow) -> int:
    """An open shift's last round that says nothing of the shoe being dealt."""
    last = books.last_round(shift.id)
    if not last:
        return 0
    keyed = next(books.keyed_rounds(shift.id, range(last, last + 1)))
    if keyed.game.house_banked and rules_of(keyed.opening.terms.settings).shuffler == "continuous":
        return last - 1 - (last - 1) % _ROUNDS_AT_A_SHUFFLER
    earlier = _rounds.shift == shift.id, _rounds.shoe < keyed.opening.shoe.number
    # The last round that opened on the old shoe is the one with the shuffle in it.
    return int(books.database.value(select(func.max(_rounds.number)).where(*earlier)) or 1) - 1


def _file(shift_id: str) -> Path:
    return home.cache_folder() / "protection" / f"{shift_id}.{_METHOD}"


def load(shift_id: str) -> CachedShift | None:
    try:
        return msgspec.msgpack.decode(zlib.decompress(_file(shift_id).read_bytes()), type=CachedShift)
    except (OSError, zlib.error, msgspec.DecodeError):
        return None


def _save(cached: CachedShift) -> None:
    """On a full disk nothing is kept, and the figures are worked out again next time."""
    path = _file(cached.work.shift)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with files.draft_of(path) as draft:
            draft.write_bytes(zlib.compress(msgspec.msgpack.encode(cached), 1))


def bring_up_to_date(
    books: Books, shift_id: str, before: CachedShift | None, step: Callable[[], object]
) -> CachedShift:
    """Works out again whatever has changed in a shift, and keeps it. `step` is called for each round read."""
    with books.snapshot():
        version = versions_of(books, [books.shift(shift_id)])[shift_id]
        if before and before.holds_play(version, players_behind(books, before.bettors)):
            people = before.people
        else:
            people = shift_play(
                books, shift_id, dict(observed_rounds(books, shift_id, version.last_round, step))
            )
        cached = CachedShift(version, people, shift_work(books, shift_id))
    _save(cached)
    return cached
