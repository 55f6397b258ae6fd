"""Plain messages for what can stop any command."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from tablemgr.cli._options import RECORDS, progress_bar
from tablemgr.errors import TablemgrError
from tablemgr.i18n import _
from tablemgr.journal.errors import Damaged

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def reporting_full_disk() -> Iterator[None]:
    """Ends the program with a message if there is no room for its output."""
    try:
        yield
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        with suppress(OSError):
            message = _(
                "The disk is full, so the output is not whole. Free some space, or send it elsewhere."
            )
            click.echo(message, err=True)
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError):
                stream.close()  # or Python would try the rest again as it exits
        sys.exit(1)


@contextmanager
def blaming_damage(context: click.Context) -> Iterator[None]:
    """Verifies the command's records after an unforeseen error. If they are sound, it is a bug, and shows."""
    try:
        yield
    except (TablemgrError, OSError, click.ClickException, click.Abort, click.exceptions.Exit):
        raise
    except Exception as error:
        from tablemgr.review.verification import first_fault

        if RECORDS not in context.meta:
            raise
        path, fault = context.meta[RECORDS], ""
        with suppress(TablemgrError), progress_bar(_("Checking")) as progress:
            fault = first_fault(path, progress)
        if not fault:
            raise
        raise TablemgrError("\n".join(dict.fromkeys([str(Damaged(path)), fault]))) from error
