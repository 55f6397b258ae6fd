"""Options that several commands share, and opening the records that they name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablemgr import home, i18n
from tablemgr.i18n import _

if TYPE_CHECKING:
    from tablemgr.pit.books import Books


def _database(context: click.Context, option: click.Parameter, path: Path | None) -> Path:
    """`--database` may also stand before the command's name."""
    return (path or context.find_root().params.get("database") or home.default_database()).expanduser()


database_option = click.option(
    "--database",
    type=click.Path(path_type=Path),
    callback=_database,
    help=_("The station's records. If left out, those that the window opens."),
)
shift_option = click.option(
    "--shift",
    default="last",
    show_default=True,
    metavar="SHIFT",
    help=_("A shift's number, or “last” for the one opened last."),
)


@contextmanager
def open_books(database: Path | None) -> Iterator["Books"]:
    """Read-only, so it is safe during play. Text written inside is in the house's language and currency."""
    from tablemgr.pit.books import Books

    with Books.open(database or home.default_database()) as books:
        house = books.house()
        with i18n.using(language=house.language, currency=house.currency):
            yield books
