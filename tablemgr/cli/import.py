"""`tablemgr import`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablemgr.cli._options import (
    FILE,
    database_option,
    json_option,
    manager_named,
    manager_option,
    open_books,
    progress_bar,
    server_option,
)
from tablemgr.errors import Refusal, TablemgrError
from tablemgr.i18n import _, labelled
from tablemgr.journal.address import Address

if TYPE_CHECKING:
    from tablemgr.importing.headings import ListKind
    from tablemgr.importing.listing import PeopleList
    from tablemgr.importing.preview import ImportPreview, RowStatus
    from tablemgr.pit.gateway import Pit

_SHOWN_ROWS = 50


@click.command(
    "import",
    help=_(
        "Imports players or staff from a CSV or XLSX file, with a manager's PIN. "
        "Close the window first, or import there. If any row is wrong, nothing is imported."
    ),
)
@click.argument("kind", type=click.Choice(["players", "staff"]))
@click.argument("file", type=FILE)
@database_option
@server_option
@manager_option
@click.option("--sheet", default="", metavar="NAME", help=_("The sheet to read, if several hold a list."))
@click.option("--dry-run", is_flag=True, help=_("Only shows how the file reads. It needs no records or PIN."))
@json_option
@click.option("--none-erased", is_flag=True, help=_("Confirms that no new row is a player who was erased."))
def command(
    kind: "ListKind",
    file: Path,
    database: Path,
    server: Address | None,
    manager: str | None,
    sheet: str,
    dry_run: bool,
    as_json: bool,
    none_erased: bool,
) -> None:
    from tablemgr.importing import listing

    listed = listing.read(file, kind, sheet)
    listed.refuse(listed.faults)
    rows = _rows(listed)
    for line in listed.remarks():
        click.echo(line, err=True)
    if dry_run:
        report, lines = {"rows": rows}, ["\t".join(row.values()).rstrip() for row in rows]
        click.echo(json.dumps(report, ensure_ascii=False) if as_json else "\n".join(lines))
        return
    done = _import(listed, database, server, manager, none_erased)
    counts = {status: done.counts.get(status, 0) for status in ("new", "changed", "known")}
    lines = [*_lines(done, "changed"), done.outcome(), done.pin_advice()]
    click.echo(
        json.dumps({"rows": rows, **counts}, ensure_ascii=False)
        if as_json
        else "\n".join(filter(None, lines))
    )


def _rows(listed: "PeopleList") -> list[dict[str, str]]:
    return [
        {"name": each.name, "card": each.card}
        | ({"role": each.role or "", "licence": each.licence} if listed.kind == "staff" else {})
        for each in listed.people
    ]


def _lines(found: "ImportPreview", status: "RowStatus") -> list[str]:
    rows = [row for row in found.rows if row.status == status]
    return [
        labelled(
            found.listing.place(row.person.number),
            " · ".join(filter(None, (row.person.name, row.person.card, row.remark))),
        )
        for row in rows[:_SHOWN_ROWS]
    ] + ["…"] * (len(rows) > _SHOWN_ROWS)


def _import(
    listed: "PeopleList", database: Path, server: Address | None, manager: str | None, none_erased: bool
) -> "ImportPreview":
    from tablemgr.importing.preview import compare
    from tablemgr.journal.errors import InUse
    from tablemgr.pit.gateway import Pit

    # Reading first means that a mistyped path creates no file.
    with open_books(database) as books:
        person = manager_named(books, manager)
    try:
        pit = Pit.open(database)
    except InUse as error:
        advice = _("In the window, press Import on the Players screen, or in Settings under Staff.")
        raise Refusal(f"{error}\n{advice}") from None
    with pit:
        question = _("PIN of {name}").format(name=person.name)
        pit.access.sign_in(person.id, click.prompt(question, hide_input=True, err=True))
        if (trouble := _exchange(pit, server)) and listed.kind == "staff":
            raise trouble
        found = compare(pit.books, listed)
        found.check()
        if (warning := found.erasure_warning()) and not none_erased:
            advice = _("Nothing is imported. Check the new rows, and then run this again with --none-erased.")
            raise Refusal("\n".join([*_lines(found, "new"), warning, advice]))
        pit.station.set_online(not trouble)  # a long comparison must not count as silence
        pit.imports.save(found.changes)
        if trouble := trouble or _exchange(pit, server):
            later = _(
                "The list is saved at this station, and goes to the server when the window next reaches it."
            )
            click.echo(f"{trouble}\n{later}", err=True)
    return found


def _exchange(pit: "Pit", server: Address | None) -> TablemgrError | None:
    """Brings a station into step with its server, if it has one. Gives what prevented that."""
    from tablemgr.journal.errors import ServerError

    if address := pit.station.address:
        from tablemgr.server.exchange import sync

        try:
            with progress_bar(_("Sending")) as progress:
                sync(pit, server or address, progress)
        except ServerError as error:
            return error
    return None
