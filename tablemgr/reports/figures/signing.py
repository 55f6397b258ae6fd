"""Who signed, and as what."""

from datetime import datetime

from sqlalchemy import ColumnElement, select

from tablemgr.store.books import Books
from tablemgr.store.derived import exceptions, movements, shifts


def dealer_and_supervisor(
    books: Books, at: datetime, dealer: str, keyed_by: str, approver: str
) -> tuple[str, str]:
    """The names for the two signature lines, by the roles that the signers held then."""
    roles, names = books.roles_at(at), books.signing_names()
    signers = [each for each in (approver, keyed_by) if each]
    dealers = [each for each in signers if roles.get(each) == "dealer"]
    # If two supervisors signed, the one who was not dealing has the supervisor's line.
    supervisors = sorted((each for each in signers if each not in dealers), key=lambda each: each == dealer)
    return names.get([*dealers, dealer][0], ""), names.get([*supervisors, ""][0], "")


def signed_alone(books: Books, which: ColumnElement[bool]) -> bool:
    """Whether anybody signed for their own entry in those shifts. The setting may have changed since."""
    wanted = select(shifts.c.id).where(which)
    signatures = (
        (shifts.c.id, shifts.c.closed_by, shifts.c.approver),
        (movements.c.shift, movements.c.keyed_by, movements.c.approver),
        (exceptions.c.shift, exceptions.c.keyed_by, exceptions.c.approver),
    )
    return any(
        books.database.value(select(shift).where(shift.in_(wanted), second != "", second == author).limit(1))
        for shift, author, second in signatures
    )
