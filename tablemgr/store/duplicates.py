"""Merged players. Entries go on naming a duplicate, and readers take it for the player who was kept."""

from collections.abc import Collection, Iterable

from sqlalchemy import ColumnElement, Connection, func, or_, select

from tablemgr.store.derived import duplicates, merges


def kept(player: ColumnElement[str]) -> ColumnElement[str]:
    """In a query, the player who stands for this one: themselves, unless they were merged."""
    return func.coalesce(
        select(duplicates.c.player).where(duplicates.c.id == player).scalar_subquery(), player
    )


def is_among(player: ColumnElement[str], player_ids: Collection[str]) -> ColumnElement[bool]:
    """In a query, whether it is one of those players or a duplicate of one."""
    merged = select(duplicates.c.id).where(duplicates.c.player.in_(player_ids))
    return or_(player.in_(player_ids), player.in_(merged))


def derive(connection: Connection) -> None:
    """Works the duplicates out from all merges, so that stations agree in whatever order those arrive."""
    steps = select(merges.c.revision, merges.c.id, merges.c.duplicate, merges.c.player)
    wanted = _resolved(
        (duplicate, player) for *_order, duplicate, player in sorted(connection.execute(steps))
    )
    held: dict[str, str] = dict(connection.execute(duplicates.select()).all())
    if stale := [duplicate for duplicate, player in held.items() if wanted.get(duplicate) != player]:
        connection.execute(duplicates.delete().where(duplicates.c.id.in_(stale)))
    if new := [{"id": each, "player": player} for each, player in wanted.items() if held.get(each) != player]:
        connection.execute(duplicates.insert(), new)


def _resolved(steps: Iterable[tuple[str, str]]) -> dict[str, str]:
    into: dict[str, str] = {}

    def end(player: str) -> str:
        while player in into:
            player = into[player]
        return player

    for duplicate, player in steps:
        if not player:
            into.pop(duplicate, None)
        elif end(duplicate) != end(player):
            into[end(duplicate)] = end(player)
    return {duplicate: end(duplicate) for duplicate in into}
