"""Excluded and watched players: the mark that stands, and where such a player was at a table."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import get_args

from sqlalchemy import Text, bindparam, func, select

from tablemgr.records import Record
from tablemgr.store import derived
from tablemgr.store.books import Books
from tablemgr.store.duplicates import is_among, kept
from tablemgr.store.events import MarkKind
from tablemgr.store.rows import Player, PlayerMark, ShiftRow

_marks, _namings, _bettors = derived.marks.c, derived.marked_namings.c, derived.bettors.c
_wagers, _rounds = derived.wagers.c, derived.rounds.c
_ratings = derived.ratings.c
_SHIFTS = bindparam("shifts", type_=Text, expanding=True)
_MARKED = select(kept(_marks.player))
_ANY = select(_marks.id).limit(1)
_WITH_KEPT = derived.marks.select().add_columns(kept(_marks.player).label("kept"))
_ONE = _WITH_KEPT.where(_marks.id == bindparam("id"))
_OF_PLAYER = _WITH_KEPT.where(
    (_marks.player == bindparam("player"))
    | _marks.player.in_(
        select(derived.duplicates.c.id).where(derived.duplicates.c.player == bindparam("player"))
    )
)
_NAMED = select(_namings.shift, _namings.bettor, _namings.at, _namings.mark).where(
    _namings.shift.in_(_SHIFTS)
)
_LAST_ROUND = select(func.max(_rounds.number)).where(_rounds.shift == bindparam("shift")).scalar_subquery()
_PLAYED = (
    select(_wagers.bettor, kept(_bettors.player), func.min(_rounds.settled_at), func.max(_rounds.settled_at))
    .join_from(derived.wagers, derived.bettors, _bettors.bettor == _wagers.bettor + "")
    .join(derived.rounds, (_rounds.shift == _wagers.shift) & (_rounds.number == _wagers["round"]))
    .where(_wagers.shift == bindparam("shift"), _wagers["round"] > _LAST_ROUND - bindparam("rounds"))
    .where(kept(_bettors.player).in_(_MARKED))
    .group_by(_wagers.bettor, _bettors.player)
)
_RATED = select(_ratings.shift, kept(_ratings.player), _ratings.time_in, _ratings.keyed_out).where(
    _ratings.shift.in_(_SHIFTS), ~_ratings.void, kept(_ratings.player).in_(_MARKED)
)
_ALL_ROUNDS = 10**9


class PlayerSighting(Record, frozen=True):
    """A player at a table while a mark of theirs stood."""

    shift: ShiftRow
    bettor: str
    """Empty at a books-only table, where a player's buy-in and rating are one sighting."""
    player: Player
    mark: PlayerMark
    at: datetime

    @property
    def table_id(self) -> str:
        return self.shift.table_id

    @property
    def id(self) -> str:
        """Stored by its acknowledgement, so it must not change."""
        return f"marked:{self.shift.id}:{self.bettor}:{self.mark.id}"


def are_used(books: Books) -> bool:
    return bool(books.database.run_value(_ANY))


def _gravity(mark: PlayerMark) -> int:
    return get_args(MarkKind).index(mark.kind)


def _in_order(marks: Iterable[PlayerMark]) -> list[PlayerMark]:
    """Of two marks that stations made without hearing from each other, the graver comes last."""
    return sorted(marks, key=lambda mark: (mark.revision, _gravity(mark), mark.id))


def history(books: Books, player_id: str) -> list[PlayerMark]:
    """All the marks of a player and of their duplicates, in order."""
    return _in_order(books.database.rows(PlayerMark, _OF_PLAYER, player=player_id))


def latest(marks: Iterable[PlayerMark]) -> list[PlayerMark]:
    """Each player's and each duplicate's mark, unless it has been lifted. The gravest is last."""
    last = {mark.player: mark for mark in _in_order(marks)}
    return sorted((mark for mark in last.values() if mark.kind), key=lambda mark: (_gravity(mark), mark.at))


def standing(books: Books, player_ids: Sequence[str] | None = None) -> dict[str, PlayerMark]:
    """The mark of each of those players who has one, or of everybody who has."""
    query = _WITH_KEPT if player_ids is None else _WITH_KEPT.where(is_among(_marks.player, player_ids))
    return {mark.kept: mark for mark in latest(books.database.rows(PlayerMark, query))}


def sightings(
    books: Books, shifts: Sequence[ShiftRow], last_rounds: int | None = None
) -> list[PlayerSighting]:
    """Who was named, played or was rated in those shifts while marked, the earliest first.

    With `last_rounds`, play counts only in that many of an open shift's latest rounds, which is quick.
    """
    if not are_used(books):
        return []
    by_id, found = {shift.id: shift for shift in shifts}, dict[str, PlayerSighting]()

    def add(shift: ShiftRow, bettor: str, mark: PlayerMark, at: datetime) -> None:
        sighting = PlayerSighting(
            shift, "" if shift.books_only else bettor, books.player(mark.kept), mark, at
        )
        found.setdefault(sighting.id, sighting)

    with books.snapshot() as connection:
        for shift_id, bettor, at, mark_id in connection.execute(_NAMED, {"shifts": [*by_id]}).all():
            for mark in books.database.rows(PlayerMark, _ONE, id=mark_id):
                add(by_id[shift_id], bettor, mark, at)
        # They may have been marked as they sat there, or named at a station that had not heard of it.
        for shift in (each for each in shifts if not (last_rounds and each.closed_at)):
            asked = {"shift": shift.id, "rounds": last_rounds or _ALL_ROUNDS}
            for bettor, player, first, last in connection.execute(_PLAYED, asked).all():
                for mark in _in_force(history(books, player), first, last):
                    add(shift, bettor, mark, max(first, mark.at))
        for shift_id, player, first, last in connection.execute(_RATED, {"shifts": [*by_id]}).all():
            for mark in _in_force(history(books, player), first, last or by_id[shift_id].closed_at):
                add(by_id[shift_id], "", mark, max(first, mark.at))
    return sorted(found.values(), key=lambda each: (each.at, each.id))


def recent_sightings(books: Books, since: date, last_rounds: int) -> list[PlayerSighting]:
    """The `sightings` in the open shifts, and in those of that gaming day and later ones."""
    recent = books.recent_shifts(since) if are_used(books) else []
    return sightings(books, [each for each in recent if not each.closed_at or each.day >= since], last_rounds)


def _in_force(marks: Sequence[PlayerMark], first: datetime, last: datetime | None) -> Iterator[PlayerMark]:
    for moment in (first, *(mark.at for mark in marks if first < mark.at <= (last or mark.at))):
        yield from latest(mark for mark in marks if mark.at <= moment)[-1:]
