"""Signing a gaming day off, which is all that an auditor adds to the books."""

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.pit.access import NotAllowed, Permission, PitPart
from tablemgr.store import audit, checks, events
from tablemgr.store.audit import DayState


class Audit(PitPart):
    def check(self, seen: DayState) -> None:
        """Refuses a day that the user cannot sign off as it stands."""
        user = self._access.require(Permission.AUDIT)
        if not seen.shifts:
            raise Refusal(_("No shift was opened on that gaming day"), "day")
        if still_open := [shift.table_name for shift in seen.shifts if not shift.closed_at]:
            message = _("A day is signed off once its shifts have closed. Still open: {tables}")
            raise Refusal(message.format(tables=", ".join(still_open)), "shift")
        if user.id in seen.staff:
            message = _("{name} worked on that day's shifts, so another auditor must sign it off")
            raise NotAllowed(message.format(name=user.name), "permission")
        for last in audit.sign_offs(self._books, seen.day)[-1:]:
            if (last.heads, last.figures) == (seen.heads, seen.figures):
                raise Refusal(_("That day is signed off, and nothing has changed since"), "day")

    def sign_off(self, seen: DayState, remark: str = "") -> None:
        """Signs the day as the auditor saw it in the whole house's books. Anything more is an amendment."""
        user, remark = self._access.require(Permission.AUDIT), checks.note(remark)
        with self._writer.transaction():
            if audit.holds_whole_house(self._books) and seen != audit.day_state(self._books, seen.day):
                raise Refusal(_("That day has changed since it was shown: look at it again"), "day")
            self.check(seen)
            signed = events.DaySignedOff(seen.day, seen.heads, seen.figures, seen.seal)
            self._writer.save_with_note(signed, remark, user.id)
