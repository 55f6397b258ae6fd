"""`tablemgr export`."""

from pathlib import Path

import click

from tablemgr.cli._options import database_option, open_books, server_option, shift_option
from tablemgr.i18n import _
from tablemgr.journal.address import Address


@click.command("export", help=_("Prints a shift in the notation, which `tablemgr settle` reads."))
@database_option
@server_option
@shift_option
def command(database: Path, server: Address | None, shift: str) -> None:
    from tablemgr.review.export import shift_in_notation

    with open_books(database, server) as books:
        click.echo(shift_in_notation(books, books.find_shift(shift).id), nl=False)
