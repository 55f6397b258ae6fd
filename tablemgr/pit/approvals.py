"""What is done away from the table: approvals, the count room's counts, amendments and notes."""

from typing import get_args

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.i18n import _, labelled
from tablemgr.journal.schema import notes
from tablemgr.money import MAX_AMOUNT, Cents, quoted
from tablemgr.pit.access import Permission, PitPart
from tablemgr.pit.float import no_float
from tablemgr.store import banknotes, checks, count_room, events
from tablemgr.store.books import Books, NotFound
from tablemgr.store.casebook import made_by_ruling
from tablemgr.store.rows import ExceptionRow, FloatAccount, ShiftRow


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

    def count_drop(
        self, shift_id: str, amount: Cents, by_note: events.Chips | None = None, blind: bool = False
    ) -> None:
        """Enters the whole drop. `by_note` is the banknotes among it. With `blind`, a dealer counted it."""
        self._access.require(Permission.SUPERVISE)
        account, house = self._closed_account(shift_id), self._books.house()
        self._access.require_to_count(shift := self._books.shift(shift_id))
        if account.counted_drop is not None:
            raise Refusal(_("That shift's drop has been counted: amend it to change the figure"), "drop")
        checks.amount(amount, least=0)
        by_note = None if by_note is None else banknotes.checked(by_note, house.currency, amount)
        author, counter = self._access.require_counter(shift, blind)
        if any(each.figure == "counted_drop" for each in self._books.amendments(shift_id)):
            again = _("Entered again after a drop was not approved")
            found = banknotes.banknotes_text(by_note, amount)
            reason = labelled(again, found) if found else again
            self._save_amendment(shift_id, events.Amended("counted_drop", None, amount), reason, author)
            return
        event = events.DropCounted(amount, banknotes=by_note, counter=counter)
        if house.needs_explanation(account.unexplained_drop(amount)):
            event = replace(event, buy_ins=account.buy_ins, approver=self._approver_at_hand(author))
        self._writer.save([event], author, shift_id)

    def count_tips(self, shift_id: str, amount: Cents, blind: bool = False) -> None:
        """Enters the tip box. More than was keyed is usual, so only a shortfall is an exception."""
        self._access.require(Permission.SUPERVISE)
        keyed = self._closed_account(shift_id).tips
        self._access.require_to_count(shift := self._books.shift(shift_id))
        if count_room.tips_counted(self._books, shift_id):
            raise Refusal(
                _("That shift's tip box has been counted: amend the tips to change the figure"), "tips"
            )
        short = self._books.house().needs_explanation(min(checks.amount(amount, least=0) - keyed, 0))
        author, counter = self._access.require_counter(shift, blind)
        approver = self._approver_at_hand(author) if short else ""
        with self._writer.transaction():
            event = events.TipsCounted(amount, keyed, short, counter, approver=approver)
            self._writer.save([event], author, shift_id)
            # An earlier amendment stands until another.
            if (standing := self._books.account(shift_id).tips) != amount:
                self._save_amendment(shift_id, events.Amended("tips", standing, amount), _("Tip box"), author)

    def _approver_at_hand(self, author: str) -> str:
        """A dealer's count is approved only later, since nobody has yet seen how it compares."""
        return self._access.approver_if_present() if author == self._access.require().id else ""

    def _save_amendment(self, shift_id: str, event: events.Amended, reason: str, author: str) -> None:
        event = replace(event, approver=self._approver_at_hand(author))
        self._writer.save_with_note(event, reason, author, shift_id)

    def amend(self, shift_id: str, figure: events.Figure, value: Cents, reason: str) -> None:
        """Gives a closed shift's figure a new value. The signed one stays, beside the date and reason."""
        user = self._access.require(Permission.SUPERVISE)
        if figure not in get_args(events.Figure):
            raise Refusal(_("A shift has no figure called {name}").format(name=quoted(figure)), "figure")
        before = getattr(self._closed_account(shift_id), figure)
        if figure == "game" and self._books.shift(shift_id).books_only:
            raise Refusal(_("A books-only shift has no win by wagers"), "figure")
        if figure == "counted_drop" or (figure == "tips" and count_room.tips_counted(self._books, shift_id)):
            self._access.require_to_count(self._books.shift(shift_id))
        checks.amount(value, least=-MAX_AMOUNT if figure in ("game", "outside") else 0)
        if value == before:
            raise Refusal(_("That is the figure already"), "amount")
        self._save_amendment(shift_id, events.Amended(figure, before, value), checks.reason(reason), user.id)

    def _closed_account(self, shift_id: str) -> FloatAccount:
        shift = self._books.shift(shift_id)
        if not shift.has_float:
            raise no_float()
        if shift.closed_at is None:
            raise Refusal(_("That shift is still open"), "shift")
        return self._books.account(shift_id)

    def add_note(self, shift_id: str, text: str, round: int | None = None) -> str:
        """Adds a note to a shift or one of its rounds, and returns the note's id."""
        user = self._access.require(Permission.DEAL)
        if not (text := checks.note(text)):
            raise Refusal(_("The note is empty"), "note")
        self._books.check_round(shift_id, round)
        with self._writer.transaction():
            note_id = self._writer.keep_note(text)
            self._writer.save([events.Noted(round, note=note_id)], user.id, shift_id)
        return note_id

    def correct_note(self, note_id: str, text: str) -> None:
        """Replaces a note, or erases it if `text` is empty. The old words go: they may name somebody."""
        user, text = self._access.require(Permission.MANAGE), checks.note(text)
        with self._writer.transaction() as connection:
            if not connection.execute(notes.update().where(notes.c.id == note_id).values(text=text)).rowcount:
                raise NotFound(_("There is no such note"))
            event = events.NoteChanged(note_id, erased=not text)
            self._writer.save([event], user.id, self._books.shift_of_note(note_id))
        self._writer.database.scrub()
