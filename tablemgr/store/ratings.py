"""Reads the ratings of players at books-only tables."""

from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.store.books import Books, NotFound
from tablemgr.store.derived import ratings, shifts
from tablemgr.store.duplicates import is_among, kept
from tablemgr.store.events import RatedPlay
from tablemgr.store.house import House
from tablemgr.store.rows import ShiftRow, Signed


def to_the_minute(at: datetime) -> datetime:
    """Ratings are kept as they are shown, so that the time played follows from the times in and out."""
    return at.replace(second=0, microsecond=0)


class Rating(Signed, frozen=True):
    """A rating as it now stands. `keyed_by` began it."""

    player: str
    time_in: datetime
    keyed_out: datetime | None
    average_bet: Cents
    void: bool
    revision: int
    shift_closed_at: datetime | None

    @property
    def play(self) -> RatedPlay:
        return RatedPlay(self.player, self.time_in, self.average_bet, self.keyed_out)

    @property
    def ended_by_close(self) -> bool:
        return self.keyed_out is None and self.shift_closed_at is not None

    @property
    def time_out(self) -> datetime | None:
        """None while the player is at the table. The shift's close ends a rating that nobody has ended."""
        if self.keyed_out or not self.shift_closed_at:
            return self.keyed_out
        return max(to_the_minute(self.shift_closed_at), self.time_in)

    @property
    def is_open(self) -> bool:
        return not self.void and self.time_out is None

    @property
    def seconds(self) -> int | None:
        return None if self.time_out is None else int((self.time_out - self.time_in).total_seconds())


class RatedTotals(NamedTuple):
    """The sum of the ratings that have ended."""

    seconds: int | None
    average_bet: Cents | None
    """Weighted by time."""


def add_up(found: Iterable[Rating]) -> RatedTotals:
    ended = [(each.seconds, each.average_bet) for each in found if each.seconds is not None and not each.void]
    seconds = sum(span for span, _bet in ended)
    weighted = sum(span * bet for span, bet in ended)
    return RatedTotals(
        seconds if ended else None, (2 * weighted + seconds) // (2 * seconds) if seconds else None
    )


def _read(books: Books, which: ColumnElement[bool]) -> list[Rating]:
    query = (
        select(*(column for column in ratings.c if column.name != "player"))
        .add_columns(kept(ratings.c.player).label("player"), shifts.c.closed_at.label("shift_closed_at"))
        .join_from(ratings, shifts, shifts.c.id == ratings.c.shift)
        .where(which)
        .order_by(ratings.c.time_in, ratings.c.arrival)
    )
    return books.database.rows(Rating, query)


def of_shift(books: Books, shift_id: str) -> list[Rating]:
    """The shift's ratings by their times in, void ones too."""
    return _read(books, ratings.c.shift == shift_id)


def at_the_table(books: Books, shift_id: str) -> list[Rating]:
    return [each for each in of_shift(books, shift_id) if each.is_open]


def of_player(books: Books, player_id: str) -> list[Rating]:
    """The player's ratings that stand."""
    return _read(books, is_among(ratings.c.player, [player_id]) & ~ratings.c.void)


def one(books: Books, rating_id: str) -> Rating:
    for found in _read(books, ratings.c.id == rating_id):
        return found
    raise NotFound(_("There is no such rating"))


def moment_in(house: House, shift: ShiftRow, of_day: time, now: datetime) -> datetime:
    """The latest moment in the shift at that time of day or, if it has none, one that lies outside it."""
    last = house.local(shift.closed_at or now)
    moments = [
        datetime.combine(last.date() - timedelta(days=back), of_day, last.tzinfo)
        .replace(fold=fold)
        .astimezone(UTC)
        for back in (0, 1)
        for fold in (1, 0)
    ]
    return next((at for at in moments if to_the_minute(shift.opened_at) <= at <= last), moments[0])
