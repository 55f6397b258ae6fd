"""A shift's float: what moves it, and the counts."""

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.money import MAX_AMOUNT, Cents
from tablemgr.pit.access import Access, Permission, PitPart
from tablemgr.pit.shift_writer import ShiftWriter
from tablemgr.play.table import Table
from tablemgr.store import accounts, blind, checks, events
from tablemgr.store.books import Books
from tablemgr.store.events import AdjustmentKind, AnyEvent, Chips, CountKind, SlipKind
from tablemgr.store.membership import last_slip, slip_number
from tablemgr.store.rows import AT_THE_TABLE, Count, FloatAccount, Movement, ShiftRow
from tablemgr.store.writer import Writer


def no_float() -> Refusal:
    return Refusal(_("This table has no float, because the bank is a player"), "float")


def standing_closer(books: Books, shift_id: str) -> Count:
    """The latest closer, which must have been counted since chips last moved."""
    closers = [count for count in books.counts(shift_id) if count.kind == "closer"]
    account = books.account(shift_id)
    if not closers:
        raise Refusal(_("Count the closer first"), "closer")
    if closers[-1].moved != account.moved:
        raise Refusal(_("Chips have moved since the closer was counted: count it again"), "closer")
    # The opener may have been typed in since.
    return replace(closers[-1], expected=account.expected)


class Float(PitPart):
    """The chips of an open shift. Where a player holds the bank, every movement and count is refused."""

    def __init__(
        self, writer: Writer, access: Access, row: ShiftRow, entries: ShiftWriter, table: Table
    ) -> None:
        super().__init__(writer, access)
        self._shift_id, self._table_id, self._has_float = row.id, row.table_id, row.has_float
        self._entries, self._table = entries, table
        self.changes = 0
        """Counts the movements made and voided here, for whoever caches something about them."""

    def _check_float(self) -> None:
        self._entries.require_author()
        if not self._has_float:
            raise no_float()

    def _shift(self) -> ShiftRow:
        return self._books.shift(self._shift_id)

    def _account(self) -> FloatAccount:
        return self._books.account(self._shift_id)

    # Movements

    def _move(self, event: AnyEvent) -> Movement:
        self._check_float()
        self.changes += 1
        return self._books.movement(self._entries.save(event)[0])

    def buy_in(self, amount: Cents, bettor: str | None = None) -> Movement:
        return self._move(events.BoughtIn(checks.amount(amount), bettor or ""))

    def tip(self, amount: Cents) -> Movement:
        """Records a tip. Tips have their own box, and stay out of the float and the win."""
        return self._move(events.Tipped(checks.amount(amount)))

    def colour_up(self, amount: Cents, bettor: str) -> Movement:
        return self._move(events.ColouredUp(checks.amount(amount), bettor))

    def chips_taken(self, amount: Cents, bettor: str) -> Movement:
        """Records what a bettor leaves the table with, which may be nothing."""
        return self._move(events.ChipsTaken(amount and checks.amount(amount), bettor))

    def fill(self, chips: Chips) -> Movement:
        return self._slip("fill", chips)

    def credit(self, chips: Chips) -> Movement:
        return self._slip("credit", chips)

    def _slip(self, kind: SlipKind, chips: Chips) -> Movement:
        self._check_float()
        if not (chips := checks.chips(chips, self._books.house().chips)):
            raise Refusal(_("A slip needs at least one chip"), "chips")
        return self._move(
            events.SlipWritten(kind, self._next_slip(), chips, approver=self._access.require_second_signer())
        )

    def _next_slip(self) -> str:
        letters, number = last_slip(self._writer.database, self._writer.journal.stream).split("-")
        return slip_number(letters, int(number) + 1)

    def adjust(
        self,
        kind: AdjustmentKind,
        amount: Cents,
        bettor: str,
        reason: str,
        round: int | None = None,
        round_shift: str = "",
        payment: events.WagerPayment | None = None,
    ) -> Movement:
        """Records chips that moved in this shift outside a settlement, perhaps for an earlier shift's round.

        `amount` is in the bettor's favour: below 0 for a short payment or a recovery.
        """
        self._check_float()
        checks.amount(abs(amount))
        if kind != "mispay" and (amount < 0) != (kind == "recovery"):
            raise Refusal(
                _("A recovery takes chips from the bettor; a payment or repayment gives them"), "amount"
            )
        round_shift = round_shift or self._shift_id
        self._books.check_round(round_shift, round)
        reason = checks.reason(reason)
        if kind == "mispay":  # it has already happened, so recording it waits for nobody
            approver = self._access.approver_if_present()
        else:
            approver = self._access.require_supervisor_or_queue()
        with self._writer.transaction():
            note = self._writer.keep_note(reason)
            return self._move(
                events.Adjusted(
                    kind, amount, bettor, round_shift, round, payment, approver=approver, note=note
                )
            )

    def void(self, movement_id: str, reason: str) -> Movement:
        """Cancels a movement. It stays in the record, and a slip keeps its number."""
        self._check_float()
        movement = self._books.movement(movement_id)
        if movement.shift != self._shift_id:
            raise Refusal(
                _("That belongs to another shift. A closed shift is changed by an amendment."), "shift"
            )
        if movement.voided_at:
            raise Refusal(_("That is void already"), "void")
        reason = checks.reason(reason)
        if movement.slip:
            approver = self._access.require_second_signer()
        elif movement.kind in AT_THE_TABLE:
            approver = self._access.approver_if_present()
        else:
            approver = self._access.require_supervisor_or_queue()
        with self._writer.transaction():
            note = self._writer.keep_note(reason)
            self._entries.save(events.Voided(movement_id, approver=approver, note=note))
        self.changes += 1
        return self._books.movement(movement_id)

    # Counts

    def expected(self) -> Cents | None:
        """What the float should hold, or None until the opener is counted."""
        self._access.require_to_read(self._shift())
        return self._account().expected if self._has_float else None

    def fill_due(self) -> bool:
        """Whether the float is low. That gives no figure away, so the dealer may ask."""
        # It is asked after every round, and an open shift has no amendments to read.
        with self._books.snapshot() as connection:
            account = accounts.as_recorded(connection, self._shift_id)
        return self._books.house().fill_due(account.opener, account.expected)

    def count_opener(self, chips: Chips, as_it_stands: bool = True) -> Count:
        """Records the opener. Counted late, it is the float as it stands less what it has gained so far.

        For a count that was made before play and is only now typed in, `as_it_stands` is false.
        """
        self._check_float()
        chips, account = checks.chips(chips, self._books.house().chips), self._account()
        if as_it_stands := as_it_stands and not account.books_only:  # its play cannot be allowed for
            self._table.check_between_rounds()
        moved = account.moved if as_it_stands else 0
        if not 0 <= checks.total(chips) - moved <= MAX_AMOUNT:
            raise Refusal(_("That count does not fit the play so far: check it"), "chips")
        # A second opener in mid-shift could hide a shortage.
        played = self._table.number > 1 or not self._table.between_rounds
        replaces = account.opener if played or self._books.movements(self._shift_id) else None
        access = self._access
        # It also shows how the float stands against the last closer, as a spot count would.
        witness = "" if replaces is None else access.require_witness(self._shift())
        approver = witness or access.approver_if_present()
        closer = self._books.last_closer(self._table_id)
        expected = self._books.account(closer.shift).closer if closer else None
        witnessed = access.may(Permission.SUPERVISE) and access.require().id not in blind.who_dealt(
            self._books, self._shift_id
        )
        event = events.Counted("opener", chips, expected, moved, replaces=replaces, approver=approver)
        return self._save_count(replace(event, unsigned=not (approver or witnessed)))

    def carry_closer(self) -> None:
        """Takes the table's last closer, if it has one, as the opener."""
        if (closer := self._books.last_closer(self._table_id)) and self._account().opener is None:
            expected = self._books.account(closer.shift).closer
            self._entries.save(events.Counted("opener", closer.chips, expected, carried=True))

    def spot_count(self, chips: Chips) -> Count:
        """Records a mid-shift count. It needs a supervisor, and shows nobody who dealt how it compares."""
        event = self._blind_count("spot", chips)
        witness = self._access.require_witness(self._shift())
        return self._shown(self._save_count(self._as_recount(replace(event, approver=witness))))

    def count_closer(self, chips: Chips) -> Count:
        """Records the closer before its over or short is known. To recount, call it again."""
        return self._shown(self._save_count(self._as_recount(self._blind_count("closer", chips))))

    def _as_recount(self, event: events.Counted) -> events.Counted:
        """The count, marked as an exception if it must not quietly take the place of the one before."""
        counts = [count for count in self._books.counts(self._shift_id) if count.kind != "opener"]
        if not counts or event.expected is None:
            return event
        earlier, total = counts[-1], checks.total(event.chips)
        between = blind.play_since(self._books, earlier)
        if earlier.expected is None:  # the opener has been typed in since
            earlier = replace(earlier, expected=event.expected - event.moved + earlier.moved)
        if earlier.kind == "closer" and not self._books.house().one_person:
            # Whatever the variance was: if that decided it, the waiting approval would give it away.
            flagged = bool(between) or total != earlier.total
        else:
            flagged = self.needs_explanation(earlier) and total - event.expected != earlier.variance
        if not flagged:
            return event
        approver = self._access.approver_if_present() if self._access.has_witness(self._shift()) else ""
        return replace(event, earlier_variance=earlier.variance, between=between, approver=approver)

    def _shown(self, count: Count) -> Count:
        """The count, without what it was checked against unless somebody at hand may see that."""
        return count if self._access.has_witness(self._shift()) else replace(count, expected=None, moved=0)

    def is_blind(self) -> bool:
        """Whether there is an expected float that the user may not see."""
        return self._account().expected is not None and not self._access.may_read(self._shift())

    def standing_closer(self) -> Count:
        return self._shown(standing_closer(self._books, self._shift_id))

    def _blind_count(self, kind: CountKind, chips: Chips) -> events.Counted:
        self._check_float()
        self._table.check_between_rounds()
        chips, account = checks.chips(chips, self._books.house().chips), self._account()
        return events.Counted(kind, chips, account.expected, account.moved)

    def _save_count(self, event: events.Counted) -> Count:
        self._entries.save(event)
        return self._books.counts(self._shift_id)[-1]

    def needs_explanation(self, count: Count) -> bool:
        return self._books.house().needs_explanation(count.variance)
