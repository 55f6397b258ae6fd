"""`tablemgr backup`."""

import os
from pathlib import Path

import click

from tablemgr.cli._options import database_option, progress_bar
from tablemgr.errors import TablemgrError
from tablemgr.home import typed_path
from tablemgr.i18n import _


@click.command("backup", help=_("Saves a checked copy of a station's records. It is safe during play."))
@database_option
@click.option(
    "--output", required=True, type=click.Path(), help=_("A new file for the copy, or a folder to put it in.")
)
def command(database: Path, output: str) -> None:
    from tablemgr.backups import dated_name
    from tablemgr.journal import backups, files

    if not output.strip():
        raise TablemgrError(_("--output is empty: give a file or a folder"))
    target = typed_path(output)
    with files.plain_errors(target):
        if output.endswith(("/", os.sep)) or target.is_dir():
            target /= dated_name(database)
    copied = backups.take(database, target)
    click.echo(_("The records are copied to {path}").format(path=copied.path))
    if copied.training:
        click.echo(_("The training file is copied to {path}").format(path=copied.training))
    if copied.trouble:
        raise TablemgrError(copied.trouble)
    _verify(database)


def _verify(records: Path) -> None:
    """Raises if `tablemgr verify` would, so that a backup is never called checked when it would not pass."""
    from tablemgr.review.verification import first_fault

    with progress_bar(_("Checking")) as progress:
        if fault := first_fault(records, progress):
            raise TablemgrError(
                _("{fault} Run “tablemgr verify”, and keep your older backups.").format(fault=fault)
            )
