"""What needs a supervisor. An alert is worked out from the books, and has the same id at every desk."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Literal, TypeAlias, get_args

from msgspec.structs import replace
from sqlalchemy import BigInteger, Text, bindparam, func, select

from tablemgr import money
from tablemgr.games.state import TIP_BET
from tablemgr.i18n import N_, _, labelled, ngettext
from tablemgr.money import Cents
from tablemgr.overview import attention
from tablemgr.records import Record
from tablemgr.store import derived, stations
from tablemgr.store.books import Books
from tablemgr.store.events import Counted
from tablemgr.store.house import House
from tablemgr.store.rows import Count, FloatAccount, ShiftRow, TableRow
from tablemgr.store.text import words
from tablemgr.store.text.exceptions import exception_text
from tablemgr.store.text.people import cash_text
from tablemgr.store.text.timeline import joined, verdict

Kind: TypeAlias = Literal[
    "excluded", "call", "unsent", "recount", "variance", "identity", "watched", "protection", "clock",
    "fill", "payout", "undo", "private",
]  # fmt: skip
"""The most urgent first."""
TITLES: dict[Kind, str] = {
    "excluded": N_("Excluded player"),
    "identity": N_("Identity to check"),
    "watched": N_("Watched player"),
    "protection": N_("Game protection"),
    "call": N_("Supervisor called"),
    "unsent": N_("Entries after a move"),
    "recount": N_("Play between counts"),
    "variance": N_("Over or short"),
    "clock": N_("Clock set back"),
    "fill": N_("Fill due"),
    "payout": N_("Large payout"),
    "undo": N_("Many undos"),
    "private": N_("For a supervisor"),
}
ABOUT_COUNTS: tuple[Kind, ...] = ("recount", "variance")
"""These would give an open shift's expected float away."""
UNDOS_IN_A_RUN = 6
ROUNDS_IN_A_RUN = 10

_exceptions, _counts, _wagers = derived.exceptions.c, derived.counts.c, derived.wagers.c
_SHIFTS = bindparam("shifts", type_=Text, expanding=True)
_WAITING = select(*(_exceptions[name] for name in ("id", "kind", "shift", "round", "at"))).where(
    _exceptions.shift.in_(_SHIFTS), _exceptions.kind.in_(("call", "clock")), _exceptions.waiting
)
_RECOUNTS = select(_exceptions.id).where(_exceptions.shift.in_(_SHIFTS), _exceptions.kind == "recount")
# A recount takes the place of the count before it.
_LAST = (
    select(func.max(_counts.arrival)).where(_counts.shift.in_(_SHIFTS)).group_by(_counts.shift, _counts.kind)
)
_STANDING = derived.counts.select().where(_counts.shift.in_(_SHIFTS), _counts.arrival.in_(_LAST))
_WON = func.sum(_wagers.net)
_PAYOUTS = (
    select(_wagers["round"], _WON)
    .where(_wagers.shift == bindparam("shift"), _wagers.kind != TIP_BET)
    .group_by(_wagers["round"], _wagers.bettor)
    .having(bindparam("least", type_=BigInteger) <= _WON)
    .order_by(_WON)
)


class Alert(Record, frozen=True):
    id: str
    """Stored by its acknowledgement, so the way in which each kind makes one must not change."""
    kind: Kind
    table_id: str
    table: str
    shift: str
    round: int | None
    at: datetime
    detail: str
    seen_by: str = ""
    """The name of whoever acknowledged it first."""
    seen_at: datetime | None = None

    @property
    def title(self) -> str:
        return _(TITLES[self.kind])


def _alert(shift: ShiftRow, alert_id: str, kind: Kind, number: int | None, at: datetime, text: str) -> Alert:
    where = "" if number is None else _("Round {number}").format(number=number)
    return Alert(alert_id, kind, shift.table_id, shift.table_name, shift.id, number, at, joined(text, where))


def calls_and_variances(books: Books, house: House, shifts: Sequence[ShiftRow]) -> Iterator[Alert]:
    """Alerts for unanswered calls, clocks set back and counts far over or short. They outlast a shift."""
    by_id = {shift.id: shift for shift in shifts}
    with books.snapshot() as connection:
        for entry_id, kind, shift_id, number, at in connection.execute(_WAITING, {"shifts": [*by_id]}).all():
            text = exception_text(books.exception(entry_id), books) if kind == "clock" else ""
            yield _alert(by_id[shift_id], entry_id, kind, number, at, text)
        standing = books.database.rows(Count, _STANDING, shifts=[*by_id])
    for count in standing:
        if house.needs_explanation(count.variance):
            text = _("{count}: {verdict}").format(
                count=_(words.COUNT_KINDS[count.kind]), verdict=verdict(count.variance)
            )
            yield _alert(by_id[count.shift], count.id, "variance", None, count.at, text)


def play_between_counts(books: Books, shifts: Sequence[ShiftRow]) -> Iterator[Alert]:
    """An alert for each recount that followed more play. No later count clears it."""
    by_id = {shift.id: shift for shift in shifts}
    with books.snapshot() as connection:
        recounts = [
            books.exception(each) for each in connection.scalars(_RECOUNTS, {"shifts": [*by_id]}).all()
        ]
    for row in recounts:
        if isinstance(row.event, Counted) and (play := row.event.between):
            text = labelled(_("Effect"), money.show(play.change, signed=True))
            only = play.rounds[0] if len(play.rounds) == 1 else None
            yield _alert(by_id[row.shift], row.id, "recount", only, row.at, text)


def due_fill(
    books: Books, house: House, shift: ShiftRow, account: FloatAccount, at: datetime
) -> Iterator[Alert]:
    """An alert if the float is low. Once acknowledged, it comes back only after a fill."""
    if house.fill_due(account.opener, account.expected):
        fills = sum(movement.kind == "fill" for movement in books.movements(shift.id))
        text = _("Below {share}% of the opener").format(share=house.fill_warning)
        yield _alert(shift, f"fill:{shift.id}:{fills}", "fill", None, at, text)


def large_payouts(books: Books, least: Cents, shift: ShiftRow, at: dict[int, datetime]) -> Iterator[Alert]:
    """An alert for each round that paid a bettor `least` or more in money. `at` gives their times."""
    if not (least and shift.has_float):
        return
    with books.snapshot():
        # In order, each round's largest is the one that stays.
        largest = dict(books.database.run(_PAYOUTS, {"shift": shift.id, "least": least}).fetchall())
    for round_number, amount in largest.items():
        alert_id = f"payout:{shift.id}:{round_number}:{amount}"
        yield _alert(shift, alert_id, "payout", round_number, at[round_number], money.show(amount))


def undo_runs(shift: ShiftRow, undos: Iterable[tuple[int, int, datetime]]) -> Iterator[Alert]:
    """An alert for each run of undos, given each round's number, undos and time. Runs do not overlap."""
    run: list[tuple[int, int]] = []
    for number, count, at in undos:
        run = [*(earlier for earlier in run if number - earlier[0] < ROUNDS_IN_A_RUN), (number, count)]
        if (total := sum(count for _number, count in run)) >= UNDOS_IN_A_RUN:
            span = number - run[0][0] + 1
            text = ngettext("{undos} in {rounds} round", "{undos} in {rounds} rounds", span)
            yield _alert(
                shift, f"undo:{shift.id}:{number}", "undo", number, at, text.format(undos=total, rounds=span)
            )
            run = []


def unsent(books: Books, tables: Iterable[TableRow], names: dict[str, str]) -> Iterator[Alert]:
    """An alert for each group of set-aside entries. A ruling acknowledges it, and it stays listed."""
    table_names = {table.id: table.name for table in tables}
    for group in stations.unsent(books):
        text = ngettext("{count} entry from {station}", "{count} entries from {station}", group.count)
        detail = joined(text.format(count=group.count, station=group.station), books.note(group.note))
        place, ruling = (group.table_id, table_names[group.table_id]), names.get(group.ruled_by, "")
        yield Alert(group.id, "unsent", *place, "", None, group.last_at, detail, ruling, group.ruled_at)


def about_people(books: Books, now: datetime, names: dict[str, str]) -> Iterator[Alert]:
    """Alerts for marked players, and for cash at the threshold, which only a recorded check acknowledges."""
    sightings, totals = attention.recent(books, now)
    for each in sightings:
        kind: Kind = "excluded" if each.mark.kind == "excluded" else "watched"
        yield _alert(
            each.shift, each.id, kind, None, each.at, joined(each.player.label, books.note(each.mark.note))
        )
    for total in totals:
        assert total.reached is not None
        last, detail = total.moved[-1], joined(total.who, cash_text(total))
        alert = Alert(
            total.id, "identity", last.table_id, last.table, last.shift, None, total.reached.at, detail
        )
        if check := total.check:
            alert = replace(alert, seen_by=names.get(check.supervisor, ""), seen_at=check.at)
        yield alert


def discreet(alert: Alert) -> Alert:
    """The alert as a passer-by may see it: one about a person says neither who nor why."""
    return (
        replace(alert, kind="private", detail="")
        if alert.kind in ("excluded", "watched", "identity", "protection")
        else alert
    )


def with_acknowledgements(books: Books, alerts: Collection[Alert], names: dict[str, str]) -> list[Alert]:
    """The alerts with who saw each: unseen ones by urgency and age, then the rest, last seen first."""
    made = derived.acknowledgements.c
    query = select(made.target, made.keyed_by, made.at).where(made.target.in_([each.id for each in alerts]))
    with books.snapshot() as connection:
        seen = {target: rest for target, *rest in connection.execute(query.order_by(made.arrival.desc()))}
    waiting, done = list[Alert](), list[Alert]()
    for alert in alerts:
        if alert.id in seen and alert.kind != "identity":
            alert = replace(alert, seen_by=names.get(seen[alert.id][0], ""), seen_at=seen[alert.id][1])
        (done if alert.seen_at else waiting).append(alert)
    waiting.sort(key=lambda alert: (get_args(Kind).index(alert.kind), alert.at, alert.id))
    return waiting + sorted(done, key=lambda alert: alert.seen_at or alert.at, reverse=True)
