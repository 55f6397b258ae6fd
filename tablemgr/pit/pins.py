"""Personal PINs: their hashes, and the growing wait after wrong tries."""

import re
from datetime import datetime
from math import ceil
from typing import TYPE_CHECKING

from sqlalchemy import select

from tablemgr.errors import Refusal, TablemgrError
from tablemgr.i18n import _, ngettext
from tablemgr.journal.database import Database
from tablemgr.journal.schema import staff, wrong_pins

if TYPE_CHECKING:
    from argon2 import PasswordHasher

# OWASP's figures for Argon2id. The library's own would take a third of the memory that the window may use.
COST = {"time_cost": 2, "memory_cost": 19 * 1024, "parallelism": 1}
FREE_TRIES = 2
LONGEST_WAIT = 15 * 60


class WrongPin(TablemgrError):
    def __init__(self, message: str, wait: int) -> None:
        super().__init__(message)
        self.wait = wait
        """Seconds until the next try is allowed."""


def _hasher() -> "PasswordHasher":
    from argon2 import PasswordHasher

    return PasswordHasher(COST["time_cost"], COST["memory_cost"], COST["parallelism"])


def _well_formed(pin: str) -> bool:
    return bool(re.fullmatch("[0-9]{4,12}", pin))


def hashed(pin: str) -> str:
    if not _well_formed(pin):
        raise Refusal(_("A PIN is 4 to 12 digits"), "pin")
    return _hasher().hash(pin)


def _matches(stored: str, pin: str) -> bool:
    from argon2.exceptions import InvalidHashError, VerificationError

    try:
        return _well_formed(pin) and _hasher().verify(stored, pin)
    except (VerificationError, InvalidHashError):
        return False


def _wait_after(tries: int) -> int:
    return 0 if tries <= FREE_TRIES else min(5 << min(tries - FREE_TRIES - 1, 10), LONGEST_WAIT)


def forget_tries(database: Database, staff_id: str) -> None:
    with database.transaction() as connection:
        connection.execute(wrong_pins.delete().where(wrong_pins.c.staff == staff_id))


def check(database: Database, staff_id: str, pin: str, now: datetime) -> None:
    """Raises `WrongPin` for a wrong or too early try. Tries are on disk, so a restart keeps the wait."""
    if not (stored := database.value(select(staff.c.pin_hash).where(staff.c.id == staff_id))):
        raise WrongPin(_("You have no PIN yet. A manager gives you one in Settings, under Staff."), 0)
    with database.transaction() as connection:
        earlier = select(wrong_pins.c.tries, wrong_pins.c.at).where(wrong_pins.c.staff == staff_id)
        tries, last = connection.execute(earlier).first() or (0, now)
        # If the clock was set back, the wait starts again, rather than lasting until the clock catches up.
        last = min(last, now)
        wait = ceil(_wait_after(tries) - (now - last).total_seconds())
        forget_tries(database, staff_id)
        if wait <= 0:
            if _matches(stored, pin):
                return
            tries, last, wait = tries + 1, now, _wait_after(tries + 1)
        connection.execute(wrong_pins.insert().values(staff=staff_id, tries=tries, at=last))
    if not wait:
        raise WrongPin(_("That PIN is wrong"), 0)
    message = ngettext(
        "Too many wrong PINs: try again in {count} second",
        "Too many wrong PINs: try again in {count} seconds",
        wait,
    )
    raise WrongPin(message.format(count=wait), wait)
