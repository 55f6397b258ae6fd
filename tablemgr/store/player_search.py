"""Finds players by name or card. A merged duplicate's name and card lead to the player who was kept."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, select

from tablemgr.journal.database import Database
from tablemgr.journal.schema import players
from tablemgr.store.checks import folded
from tablemgr.store.derived import duplicates
from tablemgr.store.duplicates import kept
from tablemgr.store.rows import Player

_text = players.c.folded
_MERGED = players.c.id.in_(select(duplicates.c.id))


def _has(text: str) -> ColumnElement[bool]:
    return _text.contains(text, autoescape=True)


def matching(
    database: Database, text: str, limit: int | None, among: Collection[str] | None = None
) -> list[Player]:
    """The players for whom each word typed starts a word of the name, or the card number."""
    wanted = [_text.startswith(word, autoescape=True) | _has(f" {word}") for word in folded(text).split()]
    listed = players.select().where(*wanted, ~players.c.erased, ~_MERGED).order_by(_text, players.c.id)
    if among is not None:
        listed = listed.where(players.c.id.in_(list(among)))
    found = database.rows(Player, listed.limit(limit))
    if not wanted:
        return found
    with database.snapshot() as connection:
        by_duplicate = connection.scalars(select(kept(players.c.id)).where(_MERGED, *wanted)).all()
    more = {each for each in by_duplicate if among is None or each in among} - {each.id for each in found}
    if others := with_ids(database, more):
        found = sorted(found + others, key=lambda each: (folded(f"{each.name} {each.card}"), each.id))
    return found[:limit]


def exactly(database: Database, text: str, *, card_only: bool = False) -> list[Player]:
    """The players with that card number or, if there are none, with that name. Case does not matter."""
    plain, text = folded(text), text.casefold()
    near = _text.startswith(plain, autoescape=True) | _text.endswith(f" {plain}", autoescape=True)
    query = select(kept(players.c.id), players.c.name, players.c.card).where(near, ~players.c.erased)
    with database.snapshot() as connection:
        rows = connection.execute(query).all() if plain else []
    ids = {player for player, _name, card in rows if card.casefold() == text}
    if not (ids or card_only):
        ids = {player for player, name, _card in rows if name.casefold() == text}
    return with_ids(database, ids)


def with_ids(database: Database, ids: Collection[str]) -> list[Player]:
    query = players.select().where(players.c.id.in_(ids), ~players.c.erased).order_by(_text, players.c.id)
    return database.rows(Player, query) if ids else []
