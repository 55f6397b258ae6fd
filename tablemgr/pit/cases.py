"""Cases, rulings and mispays. The original round always stays: these are later entries that cite it."""

from collections.abc import Iterator
from typing import get_args

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.pit.access import Permission, PitPart
from tablemgr.pit.float import Float
from tablemgr.pit.rulings import Effect, Ruling, check_bettor, effect_of
from tablemgr.pit.shift import Shift
from tablemgr.store import casebook, checks, derived, events
from tablemgr.store.casebook import RoundHistory, WagerKey
from tablemgr.store.entries import cite
from tablemgr.store.events import AnyEvent, CaseStatus
from tablemgr.store.rows import Case, FloatAccount


class Cases(PitPart):
    def open(self, shift_id: str, number: int, claim: str, bettor: str = "", footage: str = "") -> Case:
        user, claim, footage = self._access.require(Permission.DEAL), checks.note(claim), checks.note(footage)
        if not claim:
            raise Refusal(_("Write down the claim"), "note")
        history = casebook.history(self._books, shift_id, number)
        if bettor:
            check_bettor(history, bettor)
        with self._writer.transaction():
            serial = self._writer.membership.next_number(derived.cases)
            keep = self._writer.keep_note
            event = events.CaseOpened(serial, number, bettor, keep(footage), note=keep(claim))
            return casebook.case(self._books, cite(self._writer.save([event], user.id, shift_id)[0]))

    def update(
        self, case_id: str, note: str = "", status: CaseStatus | None = None, footage: str = ""
    ) -> Case:
        """Adds a note, a status or a surveillance reference. After a ruling, the status cannot change."""
        user, case = self._access.require(Permission.DEAL), casebook.case(self._books, case_id)
        note, footage = checks.note(note), checks.note(footage)
        footage = "" if footage == self._books.note(case.footage) else footage
        status = None if status == case.status else status
        if status:
            _check_not_ruled(case)
            if status == "ruled" or status not in get_args(CaseStatus):
                raise Refusal(_("Only a ruling makes a case ruled"), "status")
        if not (note or status or footage):
            raise Refusal(_("That changes nothing"), "case")
        approver = self._access.require_supervisor() if status == "withdrawn" else ""
        with self._writer.transaction():
            keep = self._writer.keep_note
            event = events.CaseUpdated(
                case_id, case.round, status, keep(footage), note=keep(note), approver=approver
            )
            self._writer.save([event], user.id, case.shift)
        return casebook.case(self._books, case_id)

    def rule(self, case_id: str, ruling: Ruling, reason: str, paying: Shift | None = None) -> Case:
        """Rules on a case. `paying` is the open shift whose float any chips now go into or out of."""
        user, case = self._access.require(Permission.DEAL), casebook.case(self._books, case_id)
        _check_not_ruled(case)
        history = casebook.history(self._books, case.shift, case.round)
        effect, reason = effect_of(history, ruling), checks.reason(reason)
        if ruling.verdict == "payment" or (effect.owed and ruling.pay_now):
            _open_float(paying)
        fault = ruling.fault if ruling.verdict in ("corrected", "void") else ""
        approver = self._access.require_supervisor_or_queue()
        with self._writer.transaction():
            signed = {"approver": approver, "note": self._writer.keep_note(reason)}
            ruled = events.Ruled(
                case_id, case.round, ruling.verdict, fault, effect.script, effect.result, **signed
            )
            before = self._books.account(case.shift)
            citing = {"ruling": cite(self._writer.save([ruled], user.id, case.shift)[0]), **signed}
            self._writer.save(list(_consequences(history, effect, before, citing)), user.id, case.shift)
            if ruling.verdict == "payment":
                _open_float(paying).adjust(
                    "payment", ruling.amount, ruling.bettor, reason, case.round, case.shift
                )
            for bettor, amount in effect.owed.items() if ruling.pay_now else ():
                _make_good(paying, history, bettor, amount, reason)
        return casebook.case(self._books, case_id)

    def open_and_rule(
        self, history: RoundHistory, claim: str, ruling: Ruling, reason: str, paying: Shift | None = None
    ) -> Case:
        """Opens a case and rules on it: both, or neither."""
        with self._writer.transaction():
            case = self.open(history.shift.id, history.keyed.number, claim, ruling.bettor)
            return self.rule(case.id, ruling, reason, paying)

    def mispay(
        self, shift: Shift, number: int, wager: WagerKey, paid: Cents | None, put_right: bool = False
    ) -> None:
        """Records a mispay noticed in the round's own shift. `paid` is in the bettor's favour.

        None takes back the wager's mispays, so that the round can be changed.
        """
        history = casebook.history(self._books, shift.id, number)
        if paid is None:
            self._take_back_mispays(shift, history, wager)
            return
        due = next((each.net for each in history.result.wagers if each.key == wager), None)
        if due is None:
            raise Refusal(_("That wager has not been decided"), "bet")
        if not (amount := paid - due - history.mispaid().get(wager, 0)):
            raise Refusal(_("That is what the record has already"), "amount")
        box, hand, bettor, kind = wager
        reason = _("Noticed at the table")
        with self._writer.transaction():
            payment = events.WagerPayment(box, hand, kind, due, paid)
            shift.float.adjust("mispay", amount, bettor, reason, number, payment=payment)
            if put_right:
                _make_good(shift, history, bettor, -amount, reason)

    def _take_back_mispays(self, shift: Shift, history: RoundHistory, wager: WagerKey) -> None:
        """Voids each mispay with the chips that put it right, since together they came to what was due."""
        if wager not in history.mispaid():
            raise Refusal(_("That wager has no mispay on record"), "bet")
        if history.rulings:
            raise history.ruled_refusal()
        made_good = [
            each
            for each in history.movements
            if each.kind in ("repayment", "recovery") and each.shift == shift.id
        ]
        reason = _("Taken back at the table")
        with self._writer.transaction():
            for mispay in history.mispays_on(wager):
                shift.float.void(mispay.id, reason)
                for each in made_good:
                    if (each.bettor, each.amount) == (mispay.bettor, -mispay.amount):
                        made_good.remove(each)
                        shift.float.void(each.id, reason)
                        break

    def make_good(
        self, shift_id: str, number: int, bettor: str, amount: Cents, reason: str, paying: Shift | None
    ) -> None:
        """Repays or recovers all or part of what a mispay left owing. `amount` has no sign."""
        history = casebook.history(self._books, shift_id, number)
        owed = history.owed().get(bettor, 0)
        if not owed:
            raise Refusal(_("Nothing is owed on that round"), "amount")
        if checks.amount(amount) > abs(owed):
            message = _("Only {amount} is owed")
            raise Refusal(message.format(amount=history.keyed.game.amount(abs(owed))), "amount")
        _make_good(paying, history, bettor, amount if owed > 0 else -amount, reason)


def _consequences(
    history: RoundHistory, effect: Effect, before: FloatAccount, citing: dict[str, str]
) -> Iterator[AnyEvent]:
    """The mispays that a ruling found and, if the round's shift is closed, the amendments to its figures."""
    shift, number = history.shift, history.keyed.number
    for each in effect.mispays:
        yield events.Adjusted("mispay", each.amount, each.bettor, shift.id, number, each.payment, **citing)
    if shift.closed_at and effect.game:
        yield events.Amended("game", before.game, before.game + effect.game, **citing)
    if shift.closed_at and effect.tips:
        yield events.Amended("tips", before.tips, before.tips + effect.tips, **citing)
    if shift.closed_at and (mispaid := sum(each.amount for each in effect.mispays)):
        yield events.Amended("outside", before.outside, before.outside - mispaid, **citing)


def _check_not_ruled(case: Case) -> None:
    if case.status == "ruled":
        message = _("Case {number} has its ruling. To go back on it, open another case on the round.")
        raise Refusal(message.format(number=case.number), "case")


def _open_float(paying: Shift | None) -> Float:
    if paying is None or not paying.has_float:
        raise Refusal(_("Chips can only move at a table with a float and an open shift"), "shift")
    return paying.float


def _make_good(paying: Shift | None, history: RoundHistory, bettor: str, amount: Cents, reason: str) -> None:
    about = history.keyed.number, history.shift.id
    _open_float(paying).adjust("repayment" if amount > 0 else "recovery", amount, bettor, reason, *about)
