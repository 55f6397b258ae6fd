"""`tablemgr report`"""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from tablemgr import games
from tablemgr.cli._options import FILE, database_option, open_books, server_option, shift_option
from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.journal.address import Address
from tablemgr.money import read_amount
from tablemgr.reports.days import read_day
from tablemgr.reports.kinds import KINDS
from tablemgr.reports.render import PAPERS, Paper, form_of, save

if TYPE_CHECKING:
    from tablemgr.reports.requests import ReportRequest
    from tablemgr.store.books import Books


@click.command(help=_("Writes a report. The output's extension picks the form: .pdf, .csv, .xlsx or .json."))
@database_option
@server_option
@click.option("--output", required=True, type=FILE, help=_("The file to write."))
@click.option(
    "--kind", type=click.Choice(list(KINDS)), default="shift", show_default=True, help=_("Which report.")
)
@shift_option
@click.option("--every-round", is_flag=True, help=_("Adds a line for each round to a shift report."))
@click.option(
    "--counter-value", metavar="AMOUNT", help=_("For a round game's score: what one counter is worth.")
)
@click.option("--day", metavar="DATE", help=_("The gaming day, or a period's last. The latest if left out."))
@click.option("--from", "first", metavar="DATE", help=_("The first day of a report that covers several."))
@click.option("--player", metavar="NAME", help=_("For a statement: the player's name or card number."))
@click.option(
    "--table", metavar="NAME", help=_("For a rule card or a key card: the table. The first if left out.")
)
@click.option("--slip", metavar="NUMBER", help=_("The number of a fill or a credit."))
@click.option(
    "--paper",
    type=click.Choice(PAPERS, case_sensitive=False),
    default="a4",
    show_default=True,
    help=_("The paper's size."),
)
@click.pass_context
def command(
    ctx: click.Context,
    /,
    database: Path,
    server: Address | None,
    output: Path,
    kind: str,
    paper: Paper,
    every_round: bool,
    **asked: str,
) -> None:
    form_of(output)
    for option in ctx.command.params:
        given = ctx.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if given and option.name in (*asked, "every_round") and option.name not in KINDS[kind].options:
            kinds = ", ".join(name for name, each in KINDS.items() if option.name in each.options)
            message = _("{option} does not apply to --kind {kind}: it is for {kinds}")
            raise click.UsageError(message.format(option=option.opts[0], kind=kind, kinds=kinds))
    if kind in ("player", "slip") and not asked[kind]:
        raise click.UsageError(_("--kind {kind} needs --{kind}").format(kind=kind))
    with open_books(database, server) as books:
        if output.exists() and database.exists() and output.samefile(database):
            raise Refusal(_("The report would overwrite the records: choose another --output"))
        document = _request(books, kind, every_round, asked).document(books)
    save(document, output, paper)


def _request(books: "Books", kind: str, every_round: bool, asked: dict[str, str]) -> "ReportRequest":
    from tablemgr.reports import lookup, requests

    def day(name: str) -> date | None:
        return None if asked[name] is None else read_day(asked[name])

    def days() -> tuple[date, date]:
        """The days asked for. With none, from the latest that has a shift until today."""
        return day("first") or day("day") or lookup.latest_day(books), day("day") or lookup.today(books)

    match kind:
        case "shift":
            shift, value = books.find_shift(asked["shift"]), asked["counter_value"]
            if value is not None and shift.has_float:
                raise Refusal(_("That shift was played for money, so --counter-value does not apply"))
            return requests.ShiftReport(shift.id, every_round, None if value is None else read_amount(value))
        case "day" | "month" | "year":
            return requests.PeriodReport(kind, day("day") or lookup.latest_day(books))
        case "accounts":
            last = day("day") or (lookup.today(books) if day("first") else lookup.latest_day(books))
            return requests.AccountsSheet(day("first") or last, last)
        case "player":
            return requests.PlayerStatement(
                lookup.player(books, asked["player"]).id, day("first"), day("day")
            )
        case "exceptions":
            return requests.ExceptionReport(*days())
        case "identity":
            return requests.IdentityRegister(*days())
        case "protection":
            from tablemgr.protection.survey.reading import days_up_to

            first, last = days_up_to(day("day") or lookup.today(books))
            return requests.ProtectionReport(day("first") or first, last)
        case "rules":
            table = lookup.table(books, asked["table"])
            return requests.RuleCard(table.terms, table.name)
        case "keys":
            terms = lookup.table(books, asked["table"]).terms
            return requests.KeyCard(games.game(terms.game).key_help(terms.settings))
        case "slip":
            return requests.SlipReport(lookup.slip(books, asked["slip"]))
        case "slips":
            return requests.SlipRegister(*days())
        case "owed":
            return requests.OwedReport()
        case "roles":
            return requests.RolesReport()
        case "camera":
            return requests.CameraTrialReport(day("first"), day("day"))
    raise NotImplementedError(kind)
