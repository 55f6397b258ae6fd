"""`tablemgr verify`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablemgr import i18n
from tablemgr.cli._options import database_option, progress_bar, server_option
from tablemgr.errors import TablemgrError
from tablemgr.i18n import _
from tablemgr.journal.address import Address

if TYPE_CHECKING:
    from tablemgr.store.books import Books


@click.command(
    "verify",
    help=_("Checks the file, the chain, the figures and the staff's roles. Status 1 names the first fault."),
)
@database_option
@server_option
@click.option("--seal", metavar="SEAL", help=_("The seal at the foot of a printed report."))
def command(database: Path, server: Address | None, seal: str | None) -> None:
    from tablemgr.review.verification import verify
    from tablemgr.store.books import Books

    if seal is not None and not seal.strip():
        raise click.BadParameter(_("It is empty."), param_hint="--seal")
    with (
        Books.open(server or database) as books,
        i18n.using(**_display(books)),
        progress_bar(_("Checking")) as progress,
    ):
        verification = verify(books, seal or "", progress, source=server or database)
        lines = [*([] if verification.finding else [verification.summary()]), *verification.details()]
    if lines:
        click.echo("\n".join(lines))
    if verification.finding:
        raise TablemgrError(verification.finding.text)


def _display(books: "Books") -> dict[str, str]:
    """The house's language and currency, unless its settings are what was tampered with."""
    try:
        house = books.house()
        house.check()
    except (TablemgrError, ValueError):
        return {}
    return house.display._asdict()
