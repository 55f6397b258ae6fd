"""Taking a checked copy of a station's files, and putting one back. Neither overwrites anything."""

import shutil
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from tablemgr.i18n import N_, _
from tablemgr.journal import chain, errors, files, guards, head_mark
from tablemgr.journal.database import Database
from tablemgr.journal.writer import station_lock

SPARE_BYTES = 100_000_000
"""Left free by a backup, which may share its disk with a table in play."""
_TRAINING = ".training"


class NoRoom(errors.StoreError):
    wording = N_("There is not enough room for {path}. Free some space, or choose another disk.")


class Altered(errors.StoreError):
    wording = N_("Entries in {path} have been altered or lost. Run “tablemgr verify” on it to see where.")


class Occupied(errors.StoreError):
    wording = N_("{path} already exists, and was not changed. Move it aside, or restore to another name.")


class Copied(NamedTuple):
    path: Path
    training: Path | None
    """Where the training file was copied to, if it was."""
    trouble: str = ""
    """The records were copied, but something needs a person's attention."""


def training_file(records: Path) -> Path:
    return records.with_name(f"{records.stem}.training.db")


def _training_copy(backup: Path) -> Path:
    """Where a new backup's training file goes. The stem will not do: `pit.monday` shares it with `pit.db`."""
    usual = training_file(backup)
    return usual if backup.suffix == ".db" and not usual.exists() else files.beside(backup, _TRAINING)


def _training_of(backup: Path) -> Path:
    """An existing backup's training file. Release 0.1.0 named every one after the stem."""
    own = files.beside(backup, _TRAINING)
    return own if own.exists() else training_file(backup)


def take(records: Path, target: Path) -> Copied:
    """Makes a backup, even during play. Altered records are copied too: a faulty copy beats none."""
    source, _format = files.inspect(records)
    with closing(source), files.plain_errors(target):
        if not files.is_new(target) or target.resolve() in _own_files(records):
            raise errors.Exists(target)
        if (training := _training_copy(target)).exists():
            raise errors.Exists(training)
        _check_room(records, training_file(records), target)
        files.backup(source, target)
    altered = "" if _is_whole(target) else str(Altered(records))
    copied = _copy_training(training_file(records), training, target)
    return copied._replace(trouble=f"{altered} {copied.trouble}".strip())


def restore(backup: Path, records: Path) -> Copied:
    """Restores a backup. The file begins its own stream, so it cannot contradict any later entry."""
    source, _format = files.inspect(backup)
    with closing(source), files.plain_errors(records):
        _check_vacant(records)
        if chain.first_break(source):
            raise Altered(backup)
        _check_room(backup, _training_of(backup), records)
        with station_lock(records):
            _check_vacant(records)
            files.backup(source, records, *guards.statements(on_server=False))
    return _copy_training(_training_of(backup), training_file(records), records)


def discard(backup: Path) -> None:
    with files.plain_errors(backup):
        for path in (backup, _training_of(backup)):
            path.unlink(missing_ok=True)


def _own_files(records: Path) -> set[Path]:
    """The station's other files. Some may be absent or empty now, and would be written over later."""
    records = records.resolve()
    endings = ("-wal", "-shm", "-journal", ".lock", head_mark.ENDING)
    return {training_file(records), *(files.beside(records, ending) for ending in endings)}


def _check_vacant(records: Path) -> None:
    for path in (records, files.beside(records, "-wal"), files.beside(records, "-journal")):
        if files.holds_something(path):
            raise Occupied(path)


def _check_room(source: Path, training: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    parts = (source, files.beside(source, "-wal"), training)
    needed = sum(part.stat().st_size for part in parts if part.exists())
    if shutil.disk_usage(target.parent).free < needed + SPARE_BYTES:
        raise NoRoom(target)


def _is_whole(path: Path) -> bool:
    copy, _format = files.inspect(path)
    with closing(copy):
        return chain.first_break(copy) is None


def _copy_training(path: Path, copy: Path, target: Path) -> Copied:
    """Copies the training file too, if there is one. A failure is reported, since the records were copied."""
    try:
        with files.plain_errors(path):
            if not files.holds_something(path):
                return Copied(target, None)
            with closing(Database(path, "mode=ro")) as source:
                with source.snapshot():
                    source.table_names()  # so that a damaged file is blamed, and not its copy
                files.copy(source, copy)
    except errors.StoreError as error:
        return Copied(target, None, _("The training file was left out. {cause}").format(cause=error))
    return Copied(target, copy)
