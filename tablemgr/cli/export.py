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
    from tablemgr.journal.backups import Altered
    from tablemgr.review.export import shift_in_notation

    with open_books(database, server) as books:
        shift_id = books.find_shift(shift).id
        try:
            # Altered entries are printed too if they can be, since they may be all that there is.
            click.echo(shift_in_notation(books, shift_id), nl=False)
        finally:
            if not books.matches_hashes(shift_id):
                raise Altered(books.database.path)
