"""`tablemgr recover-pin`."""

from pathlib import Path

import click

from tablemgr.cli._options import database_option, manager_named, manager_option, open_books
from tablemgr.i18n import _


@click.command(
    "recover-pin",
    help=_(
        "Gives a manager who has lost their PIN a new one. Close the window first. "
        "The recovery stays in the record, as an exception to be approved."
    ),
)
@database_option
@manager_option
def command(database: Path, manager: str | None) -> None:
    from tablemgr.pit.gateway import Pit

    # Reading first means that a mistyped path creates no file.
    with open_books(database) as books:
        person = manager_named(books, manager)
    with Pit.open(database) as pit:
        question = _("New PIN for {name}").format(name=person.name)
        pit.staff.recover_pin(
            person.id, click.prompt(question, hide_input=True, confirmation_prompt=_("Again"))
        )
    click.echo(_("{name} has a new PIN. The recovery is in the exception report.").format(name=person.name))
