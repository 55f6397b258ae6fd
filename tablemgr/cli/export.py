"""`tablemgr export`."""

from pathlib import Path

import click

from tablemgr.cli._options import database_option, open_books, shift_option
from tablemgr.i18n import _


@click.command("export", help=_("Prints a shift in the notation, which `tablemgr settle` reads."))
@database_option
@shift_option
def command(database: Path, shift: str) -> None:
    from tablemgr.pit.export import shift_in_notation

    with open_books(database) as books:
        click.echo(shift_in_notation(books, books.find_shift(shift).id), nl=False)
