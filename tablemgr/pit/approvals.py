"""Answers to exceptions and alerts."""

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.pit.access import Permission, PitPart
from tablemgr.store import checks, events
from tablemgr.store.books import Books
from tablemgr.store.casebook import made_by_ruling
from tablemgr.store.rows import ExceptionRow, ShiftRow


def taken_back(exception: ExceptionRow, books: Books) -> events.Figure | None:
    """The figure that declining the exception would restore. Only another ruling changes a ruling's."""
    by_ruling = made_by_ruling(books.database, exception.shift, exception.event)
    return None if by_ruling else _figure_set_by(exception)


def needs_explaining(exception: ExceptionRow) -> bool:
    """Whether it is an over or short that nobody at the close could see, and so nobody has explained."""
    return exception.waiting and exception.kind == "variance" and not exception.note


def _figure_set_by(exception: ExceptionRow) -> events.Figure | None:
    if isinstance(exception.event, events.Amended):
        return exception.event.figure
    return "counted_drop" if isinstance(exception.event, events.DropCounted) else None


def _value_without(refused: ExceptionRow, figure: events.Figure, books: Books) -> Cents | None:
    """The figure as it would be had nothing that is refused been entered. Other amendments stand."""
    rows = books.exceptions(refused.shift)
    changes = [row for row in rows if _figure_set_by(row) == figure and row.kind != "reversal"]
    value = changes[0].event.before if isinstance(changes[0].event, events.Amended) else None
    for row in changes:
        by_ruling = made_by_ruling(books.database, row.shift, row.event)
        stands = by_ruling or not (row.declined_at or row.id == refused.id)
        match row.event if stands else None:
            case events.DropCounted(amount=amount):
                value = amount
            case events.Amended(before=int(before), after=int(after)) if by_ruling:
                # A ruling adds to whatever stood. Any other amendment states the whole figure.
                value = (value or 0) + after - before
            case events.Amended() as amended:
                value = amended.after
    return value


class Approvals(PitPart):
    def _require_approver(self, exception: ExceptionRow) -> str:
        # A recovered PIN has no author, and its owner must not be the one to wave it through.
        author = exception.event.staff if isinstance(exception.event, events.PinSet) else exception.keyed_by
        if not exception.waiting:
            raise Refusal(_("That exception is not waiting for approval"), "approval")
        if exception.kind == "recount":
            self._check_seen(self._books.shift(exception.shift))
        return self._access.require_answerer_of(author)

    def _check_seen(self, shift: ShiftRow) -> None:
        """Nobody signs for a recount that they are not allowed to read."""
        if shift.awaits_count:
            self._access.require_to_read(shift)

    def approve(self, exception_id: str, note: str = "") -> None:
        user, exception = self._access.require(Permission.DEAL), self._books.exception(exception_id)
        note = checks.reason(note) if needs_explaining(exception) else checks.note(note)
        approver = self._require_approver(exception)
        self._writer.save_with_note(
            events.Approved(exception_id, approver=approver), note, user.id, exception.shift
        )

    def decline(self, exception_id: str, reason: str) -> None:
        """Refuses to approve it. An amendment or a counted drop is taken back; nothing else is undone."""
        user, exception = self._access.require(Permission.DEAL), self._books.exception(exception_id)
        reason, approver = checks.reason(reason), self._require_approver(exception)
        with self._writer.transaction():
            note = self._writer.keep_note(reason)
            saving: list[events.AnyEvent] = [events.Declined(exception_id, approver=approver, note=note)]
            if figure := taken_back(exception, self._books):
                before = getattr(self._books.account(exception.shift), figure)
                after = _value_without(exception, figure, self._books)
                if after != before:
                    second = "" if approver == user.id else approver
                    saving.append(
                        events.Amended(figure, before, after, exception_id, approver=second, note=note)
                    )
            self._writer.save(saving, user.id, exception.shift)

    def acknowledge(self, *alert_ids: str) -> None:
        """Marks alerts as seen. The entries are in no shift, so every desk has them and no seal changes."""
        user = self._access.require(Permission.SUPERVISE)
        self._writer.save([events.Acknowledged(alert_id) for alert_id in alert_ids], user.id)
