"""Trying a server, and joining it. All of this waits for the network: the window runs it as a job."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import func, select

from tablemgr.errors import Refusal
from tablemgr.i18n import _, ngettext
from tablemgr.journal import passwords, schema
from tablemgr.journal.address import Address
from tablemgr.journal.errors import OtherHouse
from tablemgr.pit.gateway import Pit
from tablemgr.pit.station import Applicant, Enrolment
from tablemgr.progress import Progress
from tablemgr.server.handover import has_whole_house
from tablemgr.store import stations
from tablemgr.store.books import Books, connect

if TYPE_CHECKING:
    from tablemgr.journal.postgres import Server


class Findings(NamedTuple):
    lines: list[str]
    warnings: list[str]


def try_server(address: Address) -> Findings:
    """Connects, and says what the server holds and what is unsafe. It changes nothing."""
    with Books(server := connect(address)) as books, books.snapshot() as connection:
        if books.is_set_up:
            count = len(stations.stations(books))
            text = ngettext(
                "It holds {house}, with {count} station.", "It holds {house}, with {count} stations.", count
            )
            holds = text.format(house=books.house().name, count=count)
        else:
            holds = _("It holds no house yet.")
        found = Findings([_("The server at {place} answers.").format(place=address.place), holds], [])
        if server.driver.pgconn.ssl_in_use:
            found.lines.append(_("The connection is encrypted."))
        else:
            found.warnings.append(
                _("The connection is not encrypted: add ?sslmode=verify-full to the address.")
            )
        if connection.scalar(select(func.has_table_privilege("entries", "UPDATE, DELETE, TRUNCATE"))):
            found.warnings.append(_("This user owns the records. A station should use the stations' role."))
    return found


def enrol(address: Address, applicant: Applicant) -> Enrolment:
    """Puts the station on the server's list. It is safe to repeat."""
    from tablemgr.server.exchange import house_of

    table = schema.stations
    with closing(connect(address)) as server, server.transaction() as connection:
        house, whole = house_of(server), has_whole_house(server)
        number = server.value(select(table.c.number).where(table.c.id == applicant.station))
        if applicant.house and applicant.house != house:
            raise OtherHouse(address.place)
        if number is None and not applicant.house:
            _check_may_join(server, applicant, house, whole)
            number = (server.value(select(func.max(table.c.number))) or 0) + 1
            who = {"id": applicant.station, "number": number, "stream": applicant.stream}
            quiet = {"heard_at": stations.SERVER_NOW, "waiting": 0, "signed_in": "", "saved": True}
            connection.execute(table.insert().values(name=stations.usual_name(number), **who, **quiet))
        if applicant.name:
            others = connection.scalars(select(table.c.name).where(table.c.id != applicant.station))
            if applicant.name.casefold() in map(str.casefold, others):
                raise Refusal(
                    _("There is already a station called {name}").format(name=applicant.name), "name"
                )
            connection.execute(
                table.update().where(table.c.id == applicant.station).values(name=applicant.name)
            )
    return Enrolment(address, house or applicant.station, number or applicant.number, not whole)


def _check_may_join(server: "Server", applicant: Applicant, house: str, whole: bool) -> None:
    if applicant.has_house and house:
        message = _(
            "The server at {place} already holds a house, and two houses' records cannot be merged. "
            "Keep this file, and join from a new one."
        )
    elif not applicant.has_house and not house:
        message = _(
            "The server at {place} holds no house yet: set one up at a station, and join from there first."
        )
    elif house and not whole:
        message = _(
            "The server at {place} is still receiving its house's records: try again when they have arrived."
        )
    else:
        return
    raise Refusal(message.format(place=server.address.place), "server")


def enrol_and_remember(address: Address, applicant: Applicant) -> tuple[Enrolment, bool]:
    """Enrols, and says whether the station will find its password at its next start, or needs none."""
    return enrol(address, applicant), not address.password or passwords.keep(address)


def password_advice() -> str:
    return _(
        "This computer has no key store, so tablemgr forgets the password when it closes. "
        "To connect without being asked, put it in PostgreSQL's own password file."
    )


def join(pit: Pit, address: Address, name: str = "", progress: Progress | None = None) -> bool:
    """Joins a house or an empty station to the server. Gives whether the password is remembered."""
    from tablemgr.server.exchange import sync

    enrolment, remembered = enrol_and_remember(address, pit.station.applicant(name))
    pit.station.enrolled(enrolment)
    sync(pit, address, progress)
    return remembered


def join_file(path: Path, address: Address, name: str = "", progress: Progress | None = None) -> bool:
    """Opens or creates the file, and joins it. A server that cannot be used leaves no new file behind."""
    connect(address).close()
    with Pit.open(path) as pit:
        return join(pit, address, name, progress)
