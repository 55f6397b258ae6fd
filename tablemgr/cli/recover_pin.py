"""`tablemgr recover-pin`."""

from pathlib import Path

import click

from tablemgr.cli._options import database_option, open_books
from tablemgr.errors import Refusal
from tablemgr.i18n import _


@click.command(
    "recover-pin",
    help=_(
        "Gives a manager who has lost their PIN a new one. Close the window first. "
        "The recovery stays in the record, as an exception to be approved."
    ),
)
@database_option
@click.option("--manager", metavar="NAME", help=_("Whose PIN it is, if the house has several managers."))
def command(database: Path, manager: str | None) -> None:
    from tablemgr.pit.gateway import Pit
    from tablemgr.store.checks import folded

    # Reading first means that a mistyped path creates no file.
    with open_books(database) as books:
        managers = [person for person in books.staff(active_only=True) if person.role == "manager"]
    meant = [person for person in managers if person.name == manager] or [
        person for person in managers if manager is None or folded(person.name) == folded(manager)
    ]
    if len(meant) != 1:
        names = ", ".join(person.name for person in managers)
        raise Refusal(_("Name one of the managers with --manager: {names}").format(names=names))
    (person,) = meant
    with Pit.open(database) as pit:
        question = _("New PIN for {name}").format(name=person.name)
        pit.staff.recover_pin(
            person.id, click.prompt(question, hide_input=True, confirmation_prompt=_("Again"))
        )
    click.echo(_("{name} has a new PIN. The recovery is in the exception report.").format(name=person.name))
