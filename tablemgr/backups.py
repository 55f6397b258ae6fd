"""A station's automatic backups: when one is due, where it goes, and which old ones are deleted."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from sqlalchemy import func, select

from tablemgr import settings_file
from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.journal import backups, files
from tablemgr.journal.errors import StoreError
from tablemgr.money import quoted
from tablemgr.records import Record
from tablemgr.store import derived
from tablemgr.store.books import Books

MONTHS_KEPT = 6
MOST_KEPT = 999
_STAMP = "%Y%m%dT%H%M%SZ"


class BackupPlan(Record, frozen=True, forbid_unknown_fields=True):
    """Where backups go and how many stay. It is saved beside the records, as their disk may be away."""

    folder: str = ""
    """Empty for `backups` beside the records."""
    keep: int = 10
    covered: int = 0
    """How many shifts had closed at the last good backup."""
    station: str = ""
    """Whose shifts those were."""

    def __post_init__(self) -> None:
        if not 1 <= self.keep <= MOST_KEPT:
            raise Refusal(_("Keep from 1 to {most} backups").format(most=MOST_KEPT), "keep")
        if self.folder and ("\0" in self.folder or not Path(self.folder).is_absolute()):
            raise Refusal(_("{text} is not a folder's full path").format(text=quoted(self.folder)), "folder")


class BackupFile(NamedTuple):
    serial: int
    """What orders the backups, because a clock can be set back."""
    at: datetime
    path: Path
    size: int


class BackupResult(NamedTuple):
    copied: backups.Copied
    covered: int
    station: str


def _plan_file(records: Path) -> Path:
    return records.with_name(f"{records.stem}.backups.json")


def load_plan(records: Path) -> BackupPlan:
    """Raises `UnreadableSettings`, since a guess at how many to keep could delete backups."""
    return settings_file.load(_plan_file(records), BackupPlan)


def save_plan(records: Path, plan: BackupPlan) -> None:
    """Saves the plan. A file that cannot be read is kept beside it, for what somebody meant it to say."""
    path = _plan_file(records)
    try:
        load_plan(records)
    except settings_file.UnreadableSettings:
        with files.plain_errors(path):
            path.replace(files.beside(path, ".old"))
    settings_file.save(path, plan)


def folder_of(records: Path, plan: BackupPlan) -> Path:
    return Path(plan.folder) if plan.folder else records.parent / "backups"


def _closed_shifts(books: Books) -> int:
    return int(books.database.value(select(func.count(derived.shifts.c.closed_at))))


def is_due(books: Books, plan: BackupPlan) -> bool:
    """Whether a shift has closed since the last good backup. A sample house is never due."""
    covered = plan.covered if plan.station == books.database.fact("station") else 0
    return _closed_shifts(books) != covered and not books.house().sample


def dated_name(records: Path) -> str:
    """The name for a backup that somebody asks for by its folder. Rotation never deletes such a one."""
    return f"{records.stem}-{datetime.now(UTC):{_STAMP}}.db"


def _prefix(records: Path, station: str) -> str:
    """How this station's backups' names begin: stations may share a folder."""
    return f"{records.stem}-{station[:6]}-"


def listed(records: Path, station: str, plan: BackupPlan) -> list[BackupFile]:
    """This station's backups in the plan's folder, the newest first."""
    folder, found = folder_of(records, plan), []
    name = re.compile(re.escape(_prefix(records, station)) + r"(\d+)-(\d{8}T\d{6}Z)\.db")
    with files.plain_errors(folder):
        for path in folder.iterdir() if folder.is_dir() else ():
            with suppress(ValueError, FileNotFoundError):
                if match := name.fullmatch(path.name):
                    at = datetime.strptime(match[2], _STAMP).replace(tzinfo=UTC)
                    found.append(BackupFile(int(match[1]), at, path, path.stat().st_size))
    return sorted(found, reverse=True)


def surplus(newest_first: list[BackupFile], keep: int) -> list[BackupFile]:
    """The backups to delete: all but the newest `keep` and the last of each recent month."""
    monthly: dict[tuple[int, int], BackupFile] = {}
    for backup in newest_first:
        monthly.setdefault((backup.at.year, backup.at.month), backup)
    spared = list(monthly.values())[:MONTHS_KEPT]
    return [backup for backup in newest_first[keep:] if backup not in spared]


def back_up(
    records: Path, plan: BackupPlan, now: datetime | None = None, *, rotate: bool = True
) -> BackupResult:
    """Makes a backup and, with `rotate`, deletes the surplus ones once it is known to be whole."""
    with Books.open(records) as books:
        covered, station = _closed_shifts(books), books.database.fact("station")
    folder, prefix = folder_of(records, plan), _prefix(records, station)
    with files.plain_errors(folder), FileLock(files.beside(records, ".backup.lock")):
        # A chosen folder is never made: its disk may only be unplugged, and the copy would land on this one.
        if plan.folder and not folder.is_dir():
            raise Refusal(_("The backup folder {path} is not there").format(path=folder), "folder")
        folder.mkdir(exist_ok=True)
        for path in folder.iterdir():
            if path.name.startswith(prefix) and ".part" in path.name.removeprefix(prefix):
                with suppress(OSError):
                    path.unlink()  # left by a backup that was cut short
        serial = max((backup.serial for backup in listed(records, station, plan)), default=0) + 1
        stamp = (now or datetime.now(UTC)).strftime(_STAMP)
        copied = backups.take(records, folder / f"{prefix}{serial:05}-{stamp}.db")
        if rotate and not copied.trouble:
            for old in surplus(listed(records, station, plan), plan.keep):
                # Windows will not delete one that another program has open. The next backup tries again.
                with suppress(StoreError):
                    backups.discard(old.path)
    return BackupResult(copied, covered, station)
