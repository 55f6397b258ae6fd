"""Plain messages for what can stop any command."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from tablemgr.i18n import _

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
