"""The people whom a file lists. It needs no records."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tablemgr.errors import Refusal, Unreadable
from tablemgr.i18n import _, labelled, ngettext
from tablemgr.importing import sheets
from tablemgr.importing.headings import Field, KnownHeading, ListKind, headings, is_about, role_called
from tablemgr.importing.sheets import DateText, Sheet
from tablemgr.money import quoted
from tablemgr.records import Record
from tablemgr.store import checks
from tablemgr.store.events import Role
from tablemgr.store.text.words import ROLES

_ABOVE_HEADINGS = 50
"""The most rows, blank ones apart, that may stand above the headings."""
_SHOWN_FAULTS = 20
_RULED_LINE = "-=_*`+| \ufeff\u200b"
"""The characters with which a printout draws a line across its table."""
_CELL_ERROR = re.compile(r"#(N/[AD]|[A-Z]{3,7}[!?]|DIV/0!|#+)")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_GUARDED = re.compile(r"""="(.*)"|'(\d+)|(\d+)\.0""")
"""How programs keep a spreadsheet from dropping zeros, and a whole number written as a float."""
_NO_NUMBER = re.compile(r"[-\u2013—]+|n[/.][ad]\.?|null|none", re.IGNORECASE)
_FOOT = re.compile(
    r"(grand )?(total[ei]?|totaux)\b([\d\s:.,]|players|giocatori|joueurs|des)*"
    r"|(page|pagina) \d+( ?(of|di|sur|/) ?\d+)?"
    r"|(printed|exported|stampato|esportato|imprimé|exporté)( on| il| le|:)? \d.*"
    r"|\(?\d+ (rows?|records?|righe|lignes)\b.*",
    re.IGNORECASE,
)


class ListedPerson(Record, frozen=True, gc=False):
    number: int
    """Of the line or row."""
    name: str
    card: str = ""
    role: Role | None = None
    licence: str = ""


class PeopleList(Record, frozen=True):
    kind: ListKind
    sheet: str
    """Empty for a CSV file."""
    sheets: list[str]
    """All those that have the headings."""
    used: list[str]
    ignored: list[str]
    people: list[ListedPerson]
    repeats: list[int]
    """The rows that say just what an earlier one does."""
    faults: list[tuple[ListedPerson, str]]
    """Each wrong row as it is written, and the cause."""

    def place(self, number: int) -> str:
        return sheets.place(self.sheet, number)

    def remarks(self) -> list[str]:
        """Which sheet and columns were read, and what was left out."""
        parts = [labelled(_("Sheet"), self.sheet)] if self.sheet else []
        parts += [labelled(_("Columns read"), ", ".join(self.used))]
        parts += [labelled(_("Columns left out"), ", ".join(self.ignored))] if self.ignored else []
        others = [title for title in self.sheets if title != self.sheet]
        parts += [labelled(_("Sheets left out"), ", ".join(others))] if others else []
        repeats = ", ".join(map(str, self.repeats[:_SHOWN_FAULTS])) + "…" * (
            len(self.repeats) > _SHOWN_FAULTS
        )
        return [" · ".join(parts), *([labelled(_("Repeated rows, left out"), repeats)] if repeats else [])]

    def refuse(self, faults: Sequence[tuple[ListedPerson, str]]) -> None:
        """Raises an error that names the bad rows, if there are any."""
        if faults:
            lines = [labelled(self.place(row.number), cause) for row, cause in faults[:_SHOWN_FAULTS]]
            raise Unreadable("\n".join([*lines, faults_text(len(faults))]))


def faults_text(count: int) -> str:
    return ngettext(
        "Nothing is imported, as {count} row is wrong. Correct the file, and import it again.",
        "Nothing is imported, as {count} rows are wrong. Correct the file, and import it again.",
        count,
    ).format(count=count)


class _Header(NamedTuple):
    sheet: Sheet
    number: int
    cells: list[str]
    headings: list[KnownHeading]

    def merit(self) -> tuple[int, ...]:
        """A title may hold a heading's word too, but the true headings hold more of them, or surer ones."""
        fields = {heading.field for heading in self.headings}
        return len(fields), -self.headings[0].rank, sum(map(bool, self.cells)), len(self.cells)


def read(path: Path, kind: ListKind, sheet: str = "") -> PeopleList:
    """Raises `Unreadable` for a file that is no list. Bad rows are in the result's `faults`."""
    found = sheets.read(path)
    headers = [header for each in found if (header := _header(each, kind))]
    if sheet and found[0].title and sheet not in (titles := [each.title for each in found]):
        message = _("There is no sheet called {name}. The sheets are: {sheets}")
        raise Unreadable(message.format(name=quoted(sheet), sheets=", ".join(titles)))
    if not (wanted := [each for each in headers if not sheet or each.sheet.title in (sheet, "")]):
        example = _("Name, Card number") if kind == "players" else _("Name, Role, Licence number")
        message = _(
            "No headings were found. Above the list, put a row that names its columns, such as: {example}"
        )
        raise Unreadable(message.format(example=example))
    wanted.sort(
        key=lambda each: (not each.sheet.hidden, is_about(each.sheet.title, kind), each.merit()), reverse=True
    )
    titles = [each.sheet.title for each in headers if each.sheet.title]
    for header in wanted if titles else wanted[:1]:
        listing = _ListReader(header, kind).listing(titles)
        if listing.people or listing.faults:
            return listing
    raise Unreadable(_("The list has headings, but nobody under them"))


def _header(sheet: Sheet, kind: ListKind) -> _Header | None:
    found = []
    with suppress(Unreadable):  # the separator may be the wrong one
        for number, cells in islice((row for row in sheet.rows() if any(row[1])), _ABOVE_HEADINGS):
            known = headings(cells, kind)
            if any(heading.field not in ("number", "role", "licence") for heading in known):
                found.append(_Header(sheet, number, cells, known))
    return max(found, key=_Header.merit, default=None)


class _ListReader:
    def __init__(self, header: _Header, kind: ListKind) -> None:
        self._header, self._kind, self._title = header, kind, header.sheet.title
        best: dict[Field, KnownHeading] = {}
        for heading in header.headings:
            if heading.field == "person" and best.keys() & {"full", "first", "last", "name"}:
                continue
            if heading.field == "number":
                if "card" not in best and not self._counts_rows(heading.column):
                    best["card"] = heading
                continue
            first = best.setdefault(heading.field, heading)
            if first != heading and first.rank == heading.rank:
                message = _("The columns {one} and {other} mean the same: rename the one that is not wanted")
                one, other = (quoted(header.cells[each.column]) for each in (first, heading))
                cause = message.format(one=one, other=other)
                raise Unreadable(labelled(sheets.place(self._title, header.number), cause))
        self._columns = {field: heading.column for field, heading in best.items()}
        # No card is kept for staff, so theirs is only shown, and can make no row wrong.
        self._staff_card = self._columns.pop("card", None) if kind == "staff" else None
        self._heading_row = _loosely(header.cells)
        self._holders: dict[str, ListedPerson] = {}

    def _counts_rows(self, column: int) -> bool:
        """Taken for cards, the numbers 1, 2, 3 of a second list would rename the players of the first."""
        return any(
            cells[column].strip(" .") == "1" for _at, cells in self._header.sheet.rows() if cells[column:]
        )

    def listing(self, titles: list[str]) -> PeopleList:
        header, people, repeats, faults, seen = self._header, [], [], [], set()
        for number, cells in header.sheet.rows():
            if number <= header.number or self._is_no_person(cells):
                continue
            try:
                person = self._person(number, cells)
                key = checks.folded(person.name), person.card.casefold(), person.role, person.licence
                if key in seen:
                    repeats.append(number)
                    continue
                self._check_against_earlier(person)
            except (Refusal, Unreadable) as error:
                faults.append((self._as_written(number, cells), str(error)))
            else:
                seen.add(key)
                people.append(person)
        named = {at: _brief(text, 30) for at, text in enumerate(header.cells) if text.strip()}
        used = [named.pop(at) for at in sorted(self._columns.values())]
        return PeopleList(
            self._kind, self._title, titles, used, list(named.values()), people, repeats, faults
        )

    def _is_no_person(self, cells: list[str]) -> bool:
        """A blank or ruled row, the headings again on a new page, or a total or other footer."""
        first = next((cell.strip() for cell in cells if cell.strip().strip(_RULED_LINE)), "")
        return not first or _loosely(cells) == self._heading_row or bool(_FOOT.fullmatch(first))

    def _person(self, number: int, cells: list[str]) -> ListedPerson:
        if not self._title and any(cell.strip() for cell in cells[len(self._header.cells) :]):
            raise Unreadable(
                _("It has more fields than there are headings: put quotes around a name with a separator")
            )
        texts = {field: _checked(cells[at]) for field, at in self._columns.items() if at < len(cells)}
        name = checks.name(_whole_name(texts), optional=self._kind == "players")
        card, licence = _number(texts.get("card", "")), _number(texts.get("licence", ""))
        if not name and not card:
            raise Unreadable(_("Give a name or a card number"))
        if (at := self._staff_card) is not None and at < len(cells):
            card = _unguarded(cells[at].strip())
        role = role_called(called) if (called := texts.get("role", "")) else None
        if called and not role:
            message = _("There is no role called {name}. The roles are: {roles}")
            raise Unreadable(message.format(name=quoted(called), roles=", ".join(map(_, ROLES.values()))))
        return ListedPerson(number, name, card, role, licence)

    def _as_written(self, number: int, cells: list[str]) -> ListedPerson:
        """A wrong row, unchecked but on one short line, so that the preview can say whose it is."""
        texts = {field: _brief(cells[at]) for field, at in self._columns.items() if at < len(cells)}
        name, role = _brief(_whole_name(texts)), role_called(texts.get("role", ""))
        return ListedPerson(number, name, texts.get("card", ""), role, texts.get("licence", ""))

    def _check_against_earlier(self, person: ListedPerson) -> None:
        """A card or a licence has one holder, and no two of the staff share a name."""
        own = ("name", person.name) if self._kind == "staff" else ("card", person.card)
        for field, text in (own, ("licence", person.licence)):
            other = self._holders.setdefault(f"{field} {text.casefold()}", person)
            if text and other is not person:
                if field == "name":
                    message = _("{text} is listed twice, with other details ({place})")
                else:
                    message = _("The number {text} is also given to {name} ({place})")
                place = sheets.place(self._title, other.number).lower()
                raise Unreadable(message.format(text=text, name=other.name or other.card, place=place))


def _brief(text: str, longest: int = checks.LONGEST_NAME) -> str:
    text = " ".join(text.split())
    return f"{text[:longest]}…" if len(text) > longest else text


def _loosely(cells: list[str]) -> list[str]:
    return [cell.strip().casefold() for cell in cells]


def _whole_name(texts: Mapping[Field, str]) -> str:
    """Beside a first name, `name` is the surname, as in French. Beside a surname it is the first name."""
    first, name, last = texts.get("first", ""), texts.get("name", ""), texts.get("last", "")
    joined = f"{first} {last}" if first and last else f"{first} {name} {last}"
    return texts.get("full") or texts.get("person") or joined


def _checked(cell: str) -> str:
    text = cell.strip().strip("\ufeff\u200b")
    if isinstance(cell, DateText):
        raise Unreadable(
            _("{text} is a date: format its column as text, and type it again").format(text=text)
        )
    if _CELL_ERROR.fullmatch(text):
        raise Unreadable(_("{text} is a spreadsheet's error, and no name or number").format(text=text))
    return text


def _unguarded(text: str) -> str:
    if guarded := _GUARDED.fullmatch(text):
        return guarded[guarded.lastindex or 0]
    return "" if _NO_NUMBER.fullmatch(text) else text


def _number(text: str) -> str:
    text = _unguarded(text)
    if _ROUNDED.fullmatch(text):
        message = _(
            "A spreadsheet has rounded the number {text}: format its column as text, and type it again"
        )
        raise Unreadable(message.format(text=text))
    if len(text) > checks.LONGEST_NAME:
        raise Unreadable(_("A number has at most {most} characters").format(most=checks.LONGEST_NAME))
    return text and checks.name(text, optional=True)
