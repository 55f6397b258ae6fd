"""A closed shift's figures: the count room's counts, and amendments."""

from typing import get_args

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.i18n import _, labelled
from tablemgr.money import MAX_AMOUNT, Cents, quoted
from tablemgr.pit.access import Permission, PitPart
from tablemgr.pit.float import no_float
from tablemgr.store import banknotes, checks, count_room, events
from tablemgr.store.rows import FloatAccount


class ClosedShifts(PitPart):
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
