"""Unexpected errors go to the log and to the screen, and the window carries on."""

import logging
from collections.abc import Callable
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from tablemgr import home
from tablemgr.errors import TablemgrError
from tablemgr.i18n import _
from tablemgr.journal.errors import StoreError

_MOST_BYTES = 2_000_000
_log = logging.getLogger("tablemgr_ui")


def log_path() -> Path:
    return home.log_folder() / "tablemgr.log"


def start_log() -> logging.Handler:
    """Logs to a file, keeping the one before it, or to standard error where no file can be written."""
    path = log_path()
    handler: logging.Handler
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(path, maxBytes=_MOST_BYTES, backupCount=1, encoding="utf-8")
        handler.namer = lambda _numbered: str(path.with_suffix(".old.log"))
    except OSError:
        handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.getLogger().addHandler(handler)
    return handler


def opening_failure(error: Exception, records: Path) -> str:
    """What to say when the records did not open. Damage can cause any error at all."""
    if isinstance(error, StoreError):
        return str(error)
    _log.error("The records did not open", exc_info=error)
    advice = damage_advice(records)
    return f"{error}\n{advice}" if isinstance(error, TablemgrError) else advice


def damage_advice(records: Path) -> str:
    message = _(
        "{path} may be damaged. Keep it as it is, and run “tablemgr verify” on it. If that finds a fault, "
        "carry on from a backup or in a new file. The details are in {log}."
    )
    return message.format(path=records, log=log_path())


def hook(
    show: Callable[[str], object],
) -> Callable[[type[BaseException], BaseException, TracebackType | None], None]:
    """A `sys.excepthook` that shows a notice and no dialog, so the next key still reaches the table."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, TablemgrError):
            show(str(error))
            return
        _log.error("Unexpected error", exc_info=(kind, error, trace))
        message = _(
            "Something went wrong ({error}). Check the last entry, and carry on. If it happens again, "
            "verify the records in Review. The details are in {path}."
        )
        show(message.format(error=f"{kind.__name__}: {error}"[:160], path=log_path()))

    return report
