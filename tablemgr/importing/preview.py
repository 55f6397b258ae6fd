"""Compares a list with the records: who is new, who is known already, and whose details would change."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, TypeAlias

from sqlalchemy import select

from tablemgr.i18n import N_, _, labelled, ngettext
from tablemgr.importing import listing
from tablemgr.importing.headings import ListKind
from tablemgr.importing.listing import ListedPerson, PeopleList
from tablemgr.journal import schema
from tablemgr.journal.columns import new_id
from tablemgr.pit.imports import Changes, StaffChange, last_arrival
from tablemgr.records import Record
from tablemgr.regions import number_text
from tablemgr.store import derived
from tablemgr.store.books import Books
from tablemgr.store.checks import folded
from tablemgr.store.rows import Player, Staff
from tablemgr.store.text.words import ROLES

RowStatus: TypeAlias = Literal["wrong", "changed", "new", "known"]
STATUSES: dict[RowStatus, str] = {
    "wrong": N_("Wrong"),
    "changed": N_("Changed"),
    "new": N_("New"),
    "known": N_("Already known"),
}
"""In the order of the preview."""


class PreviewRow(Record, frozen=True, gc=False):
    person: ListedPerson
    status: RowStatus
    remark: str = ""


class ImportPreview(Record, frozen=True):
    listing: PeopleList
    rows: list[PreviewRow]
    counts: dict[RowStatus, int]
    changes: Changes
    erased: int
    """How many players have been erased. No row can be matched with them, as nothing of them is kept."""

    def check(self) -> None:
        self.listing.refuse([(row.person, row.remark) for row in self.rows if row.status == "wrong"])

    def summary(self) -> str:
        counted = (
            labelled(_(word), number_text(self.counts[each]))
            for each, word in STATUSES.items()
            if each in self.counts
        )
        return " · ".join(counted)

    def outcome(self) -> str:
        return _("The list is imported. {summary}.").format(summary=self.summary())

    def erasure_warning(self) -> str:
        if not (self.erased and "new" in self.counts):
            return ""
        return ngettext(
            "{count} player has been erased, and cannot be recognised. "
            "If the file still has them, they come back as new.",
            "{count} players have been erased, and cannot be recognised. "
            "If the file still has them, they come back as new.",
            self.erased,
        ).format(count=self.erased)

    def pin_advice(self) -> str:
        if not (self.listing.kind == "staff" and "new" in self.counts):
            return ""
        return _(
            "New staff have no PIN, and cannot sign in yet. A manager chooses each in Settings, under Staff, "
            "and presses New PIN."
        )


def of_file(records: Path, path: Path, kind: ListKind, sheet: str = "") -> ImportPreview:
    """It only reads the records, so it can run in another process."""
    listed = listing.read(path, kind, sheet)
    with Books.open(records) as books:
        return compare(books, listed)


def compare(books: Books, listed: PeopleList) -> ImportPreview:
    with books.snapshot():
        changes = Changes(last_arrival(books.database), [], [], [])
        if listed.kind == "players":
            known = _KnownPlayers(books, listed.people, changes)
            rows, erased = list(map(known.compare, listed.people)), known.erased
        else:
            rows, erased = list(_compare_staff(books, listed.people, changes)), 0
    rows += [PreviewRow(person, "wrong", cause) for person, cause in listed.faults]
    order = list(STATUSES)
    rows.sort(key=lambda row: (order.index(row.status), row.person.number))
    return ImportPreview(listed, rows, dict(Counter(row.status for row in rows)), changes, erased)


class _KnownPlayers:
    """Matches by card and, failing that, by name. A merged duplicate's name and card still count."""

    def __init__(self, books: Books, listed: list[ListedPerson], changes: Changes) -> None:
        self._changes = changes
        with books.snapshot() as connection:
            columns = (schema.players.c[name] for name in Player.__struct_fields__)
            self._players = {row.id: Player(*row) for row in connection.execute(select(*columns))}
            self._kept: dict[str, str] = dict(connection.execute(derived.duplicates.select()).all())
        self.erased = sum(each.erased and each.id not in self._kept for each in self._players.values())
        self._by_card: dict[str, list[Player]] = defaultdict(list)
        self._by_name: dict[str, list[Player]] = defaultdict(list)
        for player in self._players.values():
            if not player.erased:
                self._by_card[player.card.casefold()].append(player)
                self._by_name[folded(player.name)].append(player)
        self._names = {person.number: folded(person.name) for person in listed}
        self._cards_listed = {person.card.casefold() for person in listed}
        self._with_card = Counter(self._names[person.number] for person in listed if person.card)

    def compare(self, person: ListedPerson) -> PreviewRow:
        name = self._names[person.number]
        namesakes = self._by_name.get(name, []) if name else []
        if not person.card:
            if namesakes:
                return self._known(person, namesakes)
            if self._with_card[name]:
                return PreviewRow(person, "known", _("Another row has this name, with a card"))
            return self._new(person)
        if holders := self._by_card.get(person.card.casefold()):
            return self._by_holder(person, holders, [each for each in holders if each in namesakes])
        # Opening a list in a spreadsheet and saving it again drops the zeros.
        digits = person.card.lstrip("0")
        for each in namesakes:
            if (
                each.card
                and each.card.lstrip("0") == digits
                and each.card.casefold() not in self._cards_listed
            ):
                return PreviewRow(person, "known", _("Their card stays {card}").format(card=each.card))
        cardless = [each for each in namesakes if not each.card and each.id not in self._kept]
        if len(cardless) == 1 == self._with_card[name]:
            return self._changed(person, cardless[0], cardless[0].name, _("Had no card"))
        return self._new(person, _("Another player has this name") if namesakes else "")

    def _by_holder(self, person: ListedPerson, holders: list[Player], same: list[Player]) -> PreviewRow:
        own = [each for each in holders if each.id not in self._kept]
        if same or not person.name or not own:
            return self._known(person, same or holders)
        was = _("Was {name}").format(name=own[0].name) if own[0].name else _("Had no name")
        return self._changed(person, own[0], person.name, was)

    def _known(self, person: ListedPerson, matches: list[Player]) -> PreviewRow:
        if any(each.id not in self._kept for each in matches):
            return PreviewRow(person, "known")
        kept = self._players[self._kept[matches[0].id]]
        return PreviewRow(person, "known", _("Merged into {name}").format(name=kept.label))

    def _new(self, person: ListedPerson, remark: str = "") -> PreviewRow:
        self._changes.add(Player(new_id(), person.name, person.card, erased=False))
        return PreviewRow(person, "new", remark)

    def _changed(self, person: ListedPerson, player: Player, name: str, remark: str) -> PreviewRow:
        self._changes.correct(Player(player.id, name, player.card or person.card, erased=False))
        return PreviewRow(person, "changed", remark)


def _compare_staff(books: Books, listed: list[ListedPerson], changes: Changes) -> Iterator[PreviewRow]:
    """Matches by name. An empty role or licence changes nothing, and a leaver is not brought back."""
    staff, licences = sorted(books.staff(), key=lambda each: each.active), books.licences()
    exact, loose = {each.name.casefold(): each for each in staff}, {folded(each.name): each for each in staff}
    holders = {licences[each.id].casefold(): each for each in staff if each.id in licences}
    names = {person.name.casefold() for person in listed}
    for person in listed:
        known = exact.get(person.name.casefold())
        if not known and (alike := loose.get(folded(person.name))) and alike.name.casefold() not in names:
            known = alike
        holder = holders.get(person.licence.casefold())
        if known and not known.active:
            yield PreviewRow(person, "known", _("Deactivated, and stays so"))
        elif holder and holder.active and holder != known:
            message = _("Licence {number} belongs to {name}")
            yield PreviewRow(person, "wrong", message.format(number=person.licence, name=holder.name))
        elif known is None:
            changes.staff.append(StaffChange("", person.name, person.role or "dealer", person.licence))
            yield PreviewRow(person, "new", "" if person.role else _("No role is given: added as a dealer"))
        else:
            yield _compare_person(person, known, licences.get(known.id, ""), changes)


def _compare_person(person: ListedPerson, known: Staff, licence: str, changes: Changes) -> PreviewRow:
    wanted = StaffChange(known.id, known.name, person.role or known.role, person.licence or licence)
    if known.role == "manager" != wanted.role:
        message = _("{name} is a manager, whose role an import does not change: do that under Staff")
        return PreviewRow(person, "wrong", message.format(name=known.name))
    before = [_("Role was {role}").format(role=_(ROLES[known.role]))] if wanted.role != known.role else []
    if wanted.licence != licence:
        before += [_("Licence was {number}").format(number=licence) if licence else _("Had no licence")]
    if before:
        changes.staff.append(wanted)
    return PreviewRow(person, "changed" if before else "known", " · ".join(before))
