"""What can be wrong with the records, in plain words."""

import errno
import shutil
import sqlite3
import sys
from pathlib import Path
from typing import ClassVar, Self

from tablemgr.errors import TablemgrError
from tablemgr.i18n import N_, _


class _WordedError(TablemgrError):
    """An error whose class gives its wording, about a file's path or a server's place."""

    wording: ClassVar[str]

    def __init__(self, where: Path | str, cause: str = "") -> None:
        super().__init__(_(self.wording).format(path=where, place=where, cause=cause))
        self._given = where, cause

    def __reduce__(self) -> tuple[type[Self], tuple[Path | str, str]]:
        """Reports are made in another process, which has to hand its errors back."""
        return type(self), self._given


class StoreError(_WordedError):
    """The records could not be read or written. Nothing of the failed step was saved."""

    wording = N_("The records in {path} cannot be read or written: {cause}")


class Missing(StoreError):
    wording = N_("There are no records at {path}")


class InUse(StoreError):
    wording = N_("Another copy of tablemgr is using {path}. Switch to it, or close it first.")


class Locked(StoreError):
    wording = N_("Another program has locked {path}, so nothing was saved. Close it and try again.")


class DiskFull(StoreError):
    wording = N_("The disk that holds {path} is full, so nothing was saved. Free some space and try again.")


class ReadOnly(StoreError):
    wording = N_("{path} or its folder is read-only, so nothing can be saved there.")


class HeldOpen(StoreError):
    wording = N_("Another program has {path} open. Close that program, and try again.")


class HeldOpenOrReadOnly(ReadOnly):
    wording = N_(
        "{path} is open in another program, or this account may not write there. "
        "Close that program or choose another place, and try again."
    )


class Damaged(StoreError):
    wording = N_("{path} is damaged. Keep it as it is, and carry on from a backup or in a new file.")


class Moved(StoreError):
    wording = N_("{path} was moved, replaced or deleted while in use, so nothing was saved. Put it back.")


class NotOurs(StoreError):
    wording = N_("{path} is not a file of tablemgr's records, or its start is damaged. It was not changed.")


class NewerFormat(StoreError):
    wording = N_("{path} was written by a newer tablemgr. It was not changed: update tablemgr to open it.")


class OlderFormat(StoreError):
    wording = N_("{path} was written by another version. Open it once in tablemgr to bring it up to date.")


class Exists(StoreError):
    wording = N_("{path} already exists, and was not overwritten. Choose another name.")


class ServerError(_WordedError):
    """The server could not do what was asked. A station's own records are not affected."""

    wording = N_("The server at {place} refused: {cause}")


class Unreachable(ServerError):
    wording = N_("The server at {place} cannot be reached: {cause}")


class WrongPassword(ServerError):
    wording = N_("The server at {place} did not accept that user and password.")


class NoPassword(ServerError):
    wording = N_("The server at {place} needs a password, and this computer has none for it.")


class ServerFull(ServerError):
    wording = N_(
        "The disk of the server at {place} is full. Entries wait at their stations until it has room."
    )


class ServerNotSetUp(ServerError):
    wording = N_(
        "The database at {place} is not set up for this version of tablemgr. "
        "Its administrator must run “tablemgr server set-up”."
    )


class ServerNewer(ServerError):
    wording = N_("The server at {place} was set up by a newer tablemgr: update tablemgr on this computer.")


class OtherHouse(ServerError):
    wording = N_("The server at {place} does not hold this station's house, so nothing was sent to it.")


class Forked(ServerError):
    wording = N_(
        "The server at {place} holds another entry {cause} than this station does: a copy of its file has "
        "been in use too. Keep this file as it is, and join from a new one."
    )


class OutOfTurn(ServerError):
    wording = N_("The server at {place} lacks earlier entries of another station, and is waiting for them.")


class BrokenSeal(TablemgrError):
    """The records are not those from which a report was printed."""


# Windows refuses a file that is open elsewhere as it does a read-only one, and seldom says which it was.
_DENIED = HeldOpenOrReadOnly if sys.platform == "win32" else ReadOnly
_SHARING_VIOLATION, _LOCK_VIOLATION = 32, 33

_SQLITE: dict[int, type[StoreError]] = {
    sqlite3.SQLITE_BUSY: Locked,
    sqlite3.SQLITE_FULL: DiskFull,
    sqlite3.SQLITE_READONLY: _DENIED,
    sqlite3.SQLITE_CORRUPT: Damaged,
    sqlite3.SQLITE_NOTADB: NotOurs,
    sqlite3.SQLITE_IOERR: StoreError,
    sqlite3.SQLITE_CANTOPEN: StoreError,
    sqlite3.SQLITE_PERM: StoreError,
}
_SYSTEM: dict[int | None, type[StoreError]] = {
    errno.ENOSPC: DiskFull,
    errno.EDQUOT: DiskFull,
    errno.EROFS: ReadOnly,
    errno.EACCES: _DENIED,
    errno.EPERM: ReadOnly,
}


def _no_room(path: Path) -> bool:
    try:
        return shutil.disk_usage(path.parent).free < 256 * 1024
    except OSError:
        return False


def from_database(error: BaseException, path: Path) -> StoreError | None:
    """The plain error for a failure of SQLite. None if the file is not to blame."""
    cause = getattr(error, "orig", error)
    kind = _SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    if kind is StoreError and _no_room(path):
        kind = DiskFull  # with no room for the log's index, SQLite reports only an I/O error
    if isinstance(cause, sqlite3.OperationalError) and str(cause).startswith("Could not decode"):
        return Damaged(path)
    return kind(path, str(cause)) if kind else None


def from_system(error: OSError, path: Path) -> StoreError:
    if getattr(error, "winerror", None) in (_SHARING_VIOLATION, _LOCK_VIOLATION):
        return HeldOpen(path)
    return _SYSTEM.get(error.errno, StoreError)(path, error.strerror or str(error))
