"""Who each bettor is now known to be."""

from collections.abc import Collection

from sqlalchemy import select

from tablemgr.store import duplicates
from tablemgr.store.books import Books
from tablemgr.store.derived import bettors

_BETTORS_AT_ONCE = 5000


def players_behind(books: Books, among: Collection[str]) -> dict[str, str]:
    """The id of the player who is kept for each named one, however many are asked about."""
    named, seen = select(bettors.c.bettor, duplicates.kept(bettors.c.player)), list(among)
    players: dict[str, str] = {}
    with books.snapshot() as connection:
        for start in range(0, len(seen), _BETTORS_AT_ONCE):
            some = bettors.c.bettor.in_(seen[start : start + _BETTORS_AT_ONCE])
            players.update(connection.execute(named.where(some)).all())
    return players
