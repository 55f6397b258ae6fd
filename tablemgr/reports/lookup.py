"""Finds the day, player, table or slip that a report is asked for, and what there is to choose from."""

from datetime import UTC, date, datetime

from sqlalchemy import func, select

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.money import quoted
from tablemgr.store.books import Books
from tablemgr.store.checks import folded
from tablemgr.store.derived import movements
from tablemgr.store.rows import Movement, Player, TableRow


def today(books: Books) -> date:
    return books.house().gaming_day(datetime.now(UTC))


def latest_day(books: Books) -> date:
    """The gaming day of the latest shift."""
    latest = books.shifts(limit=1)
    return latest[0].day if latest else today(books)


def player(books: Books, text: str) -> Player:
    like = books.players(text, limit=None)
    found = [each for each in like if folded(text) in (folded(each.name), folded(each.card))]
    found = found or books.players_called(text)  # as a merged duplicate was called
    if len(found) > 1:
        raise Refusal(_("Several players are called {name}: give the card number").format(name=quoted(text)))
    if not found:
        raise Refusal(_("No player has the name or card number {name}").format(name=quoted(text)))
    return found[0]


def table(books: Books, name: str | None) -> TableRow:
    """The table of that name. With no name, the first in use."""
    tables = sorted(books.tables(), key=lambda each: (not each.has_rules, not each.active))
    for each in tables:
        if name is None or folded(each.name) == folded(name):
            if not each.has_rules:
                message = _("{table} is books only, so it has no rule card or key card")
                raise Refusal(message.format(table=each.name))
            return each
    raise Refusal(
        _("There is no table called {name}: choose from {names}").format(
            name=quoted(name or ""), names=", ".join(each.name for each in tables)
        )
    )


def slip(books: Books, number: str) -> str:
    """The id of the movement that has that slip number."""
    query = select(movements.c.id).where(
        movements.c.slip != "", func.upper(movements.c.slip) == number.strip().upper()
    )
    with books.snapshot() as connection:
        found: str | None = connection.scalar(query)
    if found is None:
        raise Refusal(_("There is no slip numbered {number}").format(number=quoted(number)))
    return found


def slips(books: Books, skip: int, limit: int) -> list[Movement]:
    """A page of the fills and credits, newest first."""
    query = select(movements.c.id).where(movements.c.slip != "").order_by(movements.c.arrival.desc())
    with books.snapshot() as connection:
        return [books.movement(each) for each in connection.scalars(query.offset(skip).limit(limit)).all()]


def unused_registers(books: Books) -> set[str]:
    """The kinds of report that would have nothing in them, as the house has had no slip or no mispay."""
    firsts = {
        "slips": movements.c.slip > "",
        "owed": (movements.c.round_shift > "") & (movements.c.kind == "mispay"),
    }
    return {
        kind
        for kind, any_one in firsts.items()
        if not books.database.value(select(movements.c.id).where(any_one).limit(1))
    }
