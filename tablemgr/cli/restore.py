"""`tablemgr restore`."""

from pathlib import Path

import click

from tablemgr.cli._options import FILE, database_option
from tablemgr.i18n import _


@click.command("restore", help=_("Checks a backup and puts it where there are no records yet."))
@click.argument("file", type=FILE)
@database_option
def command(file: Path, database: Path) -> None:
    from tablemgr.journal import backups

    copied = backups.restore(file, database)
    click.echo(_("The records are restored to {path}").format(path=copied.path))
    if copied.training:
        click.echo(_("The training file is restored beside them"))
    if copied.trouble:
        click.echo(copied.trouble, err=True)
