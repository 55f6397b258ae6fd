"""`tablemgr server`."""

import os
from pathlib import Path

import click

from tablemgr.cli._options import FILE, database_option, progress_bar, server_option
from tablemgr.i18n import _
from tablemgr.journal.address import Address

_STATION_PASSWORD = "TABLEMGR_STATION_PASSWORD"


@click.group("server", help=_("Sets up, tries and joins the PostgreSQL server of a pit with many stations."))
def command() -> None:
    pass


def _required(server: Address | None) -> Address:
    if server is None:
        raise click.UsageError(_("Give the server's address with --server."))
    return server


@command.command(
    "set-up",
    help=_(
        "Creates the tables in an empty database, and a role for the stations that cannot alter or delete "
        "entries. Connect as the database's owner. Run it again after each upgrade of tablemgr."
    ),
)
@server_option
@click.option(
    "--station-role",
    metavar="NAME",
    help=_("The stations' role. If left out, the one that they use already, or else tablemgr_station."),
)
@click.option("--new-password", is_flag=True, help=_("Gives an existing role a new password."))
@click.option(
    "--backup", type=FILE, metavar="FILE", help=_("First backs the server up to this new file, with pg_dump.")
)
@click.option(
    "--backed-up", is_flag=True, help=_("Allows a change of format, as you have just made a backup.")
)
def set_up(
    server: Address | None, station_role: str | None, new_password: bool, backup: Path | None, backed_up: bool
) -> None:
    from tablemgr.server import roles, setting_up

    owner, password = _required(server), os.environ.get(_STATION_PASSWORD, "")
    role, exists = roles.find(owner, station_role)
    if not password and (new_password or not exists):
        question = _("A password for {role}").format(role=role)
        password = click.prompt(question, hide_input=True, confirmation_prompt=_("Again"))
    with progress_bar(_("Setting up")) as progress:
        upgraded = setting_up.set_up(owner, role, password, backup, backed_up, progress)
    if backup:
        click.echo(_("The server was first backed up to {path}.").format(path=backup))
    message = _("The server is ready. Stations join it at postgresql://{role}@{place}")
    click.echo(message.format(role=role, place=owner.place))
    if upgraded:
        click.echo(
            _(
                "It has been upgraded, so now upgrade each station. Until then a station goes on dealing, "
                "and its entries wait on its own disk."
            )
        )


@command.command("test", help=_("Connects, and says what it found. It changes nothing."))
@server_option
def try_connection(server: Address | None) -> None:
    from tablemgr.server.joining import try_server

    found = try_server(_required(server))
    click.echo("\n".join(found.lines + found.warnings))


@command.command(
    "join",
    help=_(
        "Joins a station to the server: a house's records to an empty server, or a new file to a server that "
        "has a house. Close the window first. Run again, it sends whatever is waiting."
    ),
)
@database_option
@server_option
@click.option("--name", default="", metavar="NAME", help=_("What the pit calls this station."))
def join(database: Path, server: Address | None, name: str) -> None:
    from tablemgr.server.joining import join_file, password_advice

    with progress_bar(_("Sending")) as progress:
        remembered = join_file(database, _required(server), name, progress)
    click.echo(_("{path} is in step with the server.").format(path=database))
    if not remembered:
        click.echo(password_advice(), err=True)
