"""What several commands share: options, opening the records that they name, and a progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tablemgr import home, i18n
from tablemgr.errors import Refusal, Unreadable
from tablemgr.i18n import _
from tablemgr.journal.address import Address

if TYPE_CHECKING:
    from tablemgr.store.books import Books
    from tablemgr.store.rows import Staff


class _FilePath(click.Path):
    """A file's path, with `~` expanded. An empty one, as an unset variable gives, is refused."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not str(value).strip():
            self.fail(_("It is empty."), param, ctx)
        return super().convert(home.typed_path(value), param, ctx)


FILE = _FilePath(path_type=Path)
RECORDS = "tablemgr.records"
"""The key in click's `meta` of the file that the command works on."""


def _database(context: click.Context, option: click.Parameter, path: Path | None) -> Path:
    """The records' path. `--database` may also stand before the command's name."""
    found = path or context.find_root().params.get("database") or home.default_database()
    context.meta[RECORDS] = found
    return found


def _reader(context: click.Context, option: click.Parameter, port: str | None) -> str:
    """The card reader's port. `--reader` may also stand before the command's name."""
    if port is None:
        return str(context.find_root().params.get("reader", ""))
    from tablemgr.readers.serial_port import checked_port

    try:
        return checked_port(port)
    except Unreadable as error:
        raise click.BadParameter(str(error)) from None


def _server(context: click.Context, option: click.Parameter, text: str | None) -> Address | None:
    """The server's address. `--server` may also stand before the command's name."""
    if text is None:
        given: Address | None = context.find_root().params.get("server")
        return given
    try:
        return Address.read(text)
    except Unreadable as error:
        raise click.BadParameter(str(error)) from None


reader_option = click.option(
    "--reader",
    metavar="PORT",
    callback=_reader,
    help=_("A card reader's serial port, or socket://HOST:PORT."),
)
server_option = click.option(
    "--server",
    metavar="URL",
    callback=_server,
    help=_("The pit's PostgreSQL server: postgresql://user@host/database"),
)
database_option = click.option(
    "--database",
    type=FILE,
    callback=_database,
    help=_("The station's records. If left out, those that the window opens."),
)
manager_option = click.option(
    "--manager", metavar="NAME", help=_("Whose PIN it is, if the house has several managers.")
)
json_option = click.option("--json", "as_json", is_flag=True, help=_("Writes JSON, for programs."))
shift_option = click.option(
    "--shift",
    default="last",
    show_default=True,
    metavar="SHIFT",
    help=_("A shift's number, or “last” for the one opened last."),
)


@contextmanager
def open_books(database: Path, server: Address | None = None) -> Iterator["Books"]:
    """The books, read-only. Text written inside is in the house's language and currency."""
    from tablemgr.store.books import Books

    with Books.open(server or database) as books:
        house = books.house()
        with i18n.using(*house.display):
            yield books


def manager_named(books: "Books", name: str | None) -> "Staff":
    """The manager whom `--manager` means. It may be left out where only one has a PIN."""
    from tablemgr.store.checks import folded

    managers = [person for person in books.staff(active_only=True) if person.role == "manager"]
    if name is None:
        meant = [person for person in managers if person.id not in books.without_pin()]
    else:
        alike = [person for person in managers if folded(person.name) == folded(name)]
        meant = [person for person in alike if person.name == name] or alike
    if len(meant) != 1:
        names = ", ".join(person.name for person in managers)
        raise Refusal(_("Name one of the managers with --manager: {names}").format(names=names))
    return meant[0]


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A function of (done, total) that moves a bar on standard error, if that is a terminal."""
    with click.progressbar(length=100, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        yield lambda done, total: bar.update(100 * done // max(total, 1) - bar.pos)
