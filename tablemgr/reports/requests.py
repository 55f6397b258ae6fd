"""The reports that can be asked for. A request pickles, so the window can hand it to another process.

The pages that need `protection` or `review` are imported only when asked for, as those are slow to load.
"""

from datetime import date
from pathlib import Path

from tablemgr import i18n
from tablemgr.games.prompt import KeyHelp
from tablemgr.games.state import Terms
from tablemgr.journal.address import Address
from tablemgr.money import Cents
from tablemgr.pit.access import check_may_read
from tablemgr.records import Record
from tablemgr.reports.days import check_order
from tablemgr.reports.document import Document, Letterhead
from tablemgr.reports.figures.period import Span
from tablemgr.reports.pages import (
    accounts_sheet,
    audit,
    exceptions,
    identity,
    key_card,
    owed,
    period,
    player,
    roles,
    rule_card,
    shift,
    slip,
    slip_register,
)
from tablemgr.reports.pages.common import letterhead
from tablemgr.reports.render import Paper, render
from tablemgr.store.books import Books
from tablemgr.store.house import local_zone


class ReportRequest(Record, frozen=True):
    def document(self, books: Books) -> Document:
        """The report, from one snapshot of the records and in the house's language."""
        with books.snapshot():
            house = books.house()
            with i18n.using(*house.display):
                return self.compose(books)

    def compose(self, books: Books) -> Document:
        raise NotImplementedError

    def without_books(self) -> Document:
        """The report made without records, as only a rule card or a key card can be."""
        raise NotImplementedError


class ShiftReport(ReportRequest, frozen=True):
    shift: str
    every_round: bool = False
    counter_value: Cents | None = None
    """Where a player is the bank: what the company agreed that a counter is worth."""
    reader: str = ""
    """Who asks for an open shift's report. Only the books that hold the shift know whether they dealt."""

    def compose(self, books: Books) -> Document:
        if self.reader:
            check_may_read(books, self.reader, books.shift(self.shift))
        return shift.shift_report(
            books, self.shift, every_round=self.every_round, counter_value=self.counter_value
        )


class PeriodReport(ReportRequest, frozen=True):
    span: Span
    day: date

    def compose(self, books: Books) -> Document:
        report = period.period_report(books, self.span, self.day)
        return audit.with_audit(report, books, self.day) if self.span == "day" else report


class AccountsSheet(ReportRequest, frozen=True):
    first_day: date
    last_day: date

    def compose(self, books: Books) -> Document:
        return accounts_sheet.accounts_sheet(books, self.first_day, self.last_day)


class PlayerStatement(ReportRequest, frozen=True):
    player: str
    first_day: date | None = None
    last_day: date | None = None
    reader: str = ""

    def compose(self, books: Books) -> Document:
        return player.player_statement(books, self.player, self.first_day, self.last_day, self.reader)


class ExceptionReport(ReportRequest, frozen=True):
    first_day: date
    last_day: date

    def compose(self, books: Books) -> Document:
        return exceptions.exception_report(books, self.first_day, self.last_day)


class IdentityRegister(ReportRequest, frozen=True):
    first_day: date
    last_day: date

    def compose(self, books: Books) -> Document:
        return identity.identity_register(books, self.first_day, self.last_day)


class ProtectionReport(ReportRequest, frozen=True):
    first_day: date
    last_day: date
    reader: str = ""

    def document(self, books: Books) -> Document:
        """The survey takes a snapshot for each shift, as it may have minutes of work."""
        from tablemgr.protection.survey.reading import survey
        from tablemgr.reports.pages.protection import protection_report

        check_order(self.first_day, self.last_day)
        with i18n.using(*books.house().display):
            found = survey(books, self.first_day, self.last_day, self.reader)
            with books.snapshot():
                return protection_report(books, found)


class RolesReport(ReportRequest, frozen=True):
    def compose(self, books: Books) -> Document:
        return roles.roles_report(books)


class SlipReport(ReportRequest, frozen=True):
    movement: str

    def compose(self, books: Books) -> Document:
        return slip.slip(books, self.movement)


class SlipRegister(ReportRequest, frozen=True):
    first_day: date
    last_day: date

    def compose(self, books: Books) -> Document:
        return slip_register.slip_register(books, self.first_day, self.last_day)


class OwedReport(ReportRequest, frozen=True):
    def compose(self, books: Books) -> Document:
        return owed.owed_report(books)


class Evidence(ReportRequest, frozen=True):
    shift: str
    round: int
    bettor: str = ""
    """Whose copy it is. With none it is the house's."""

    def compose(self, books: Books) -> Document:
        from tablemgr.reports.pages.evidence import evidence

        return evidence(books, self.shift, self.round, self.bettor)


class CameraTrialReport(ReportRequest, frozen=True):
    first_day: date | None = None
    last_day: date | None = None

    def compose(self, books: Books) -> Document:
        from tablemgr.reports.pages.camera_trial import trial_report

        return trial_report(books, self.first_day, self.last_day)


class RuleCard(ReportRequest, frozen=True):
    terms: Terms
    table_name: str = ""
    draft: bool = False
    """The rules are being edited, and are not in force."""

    def compose(self, books: Books) -> Document:
        return rule_card.rule_card(letterhead(books.house()), self.terms, self.table_name, self.draft)

    def without_books(self) -> Document:
        return rule_card.rule_card(_no_house(), self.terms, self.table_name, self.draft)


class KeyCard(ReportRequest, frozen=True):
    own: KeyHelp = ()
    """A table's own keys, where they are not those of the usual blackjack."""

    def compose(self, books: Books) -> Document:
        return key_card.key_card(letterhead(books.house()), self.own)

    def without_books(self) -> Document:
        return key_card.key_card(_no_house(), self.own)


def _no_house() -> Letterhead:
    display = i18n.display()
    return Letterhead("", local_zone(), display.language, display.currency, region=display.region)


def prepare(database: Path | Address | None, request: ReportRequest, paper: Paper) -> tuple[Document, bytes]:
    """The document and its PDF."""
    if database is None:
        document = request.without_books()
    else:
        with Books.open(database) as books:
            document = request.document(books)
    return document, render(document, "pdf", paper)
