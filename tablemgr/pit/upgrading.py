"""Brings an older release's records up to date. `Pit.open` does too, but shows nothing while it works."""

from contextlib import closing
from pathlib import Path

from tablemgr.journal import files, schema
from tablemgr.journal.errors import StoreError
from tablemgr.journal.writer import Journal
from tablemgr.progress import Progress
from tablemgr.store import projection
from tablemgr.store.books import is_up_to_date


def is_needed(path: Path) -> bool:
    with files.plain_errors(path):
        if files.is_new(path):
            return False
    database, found = files.inspect(path)
    with closing(database):
        return not is_up_to_date(database) or found != schema.FORMATS[-1]


def upgrade(path: Path, progress: Progress) -> StoreError | None:
    """Upgrades all or nothing. A fault of the file is returned, so that a job tells it from any other."""
    try:
        with closing(Journal(path, is_up_to_date)) as journal, journal.database.transaction():
            projection.bring_up_to_date(journal.database, progress)
    except StoreError as error:
        return error
    return None
