"""Who is signed in, what they may do, and who else must sign."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

from tablemgr.errors import Refusal, TablemgrError
from tablemgr.i18n import N_, _
from tablemgr.pit import pins
from tablemgr.store.blind import counts_blind, who_took_part
from tablemgr.store.books import Books
from tablemgr.store.events import CounterKind, Role, SignedIn
from tablemgr.store.rows import ShiftRow, Staff
from tablemgr.store.writer import Writer


class Permission(Enum):
    """What a role allows."""

    REVIEW = auto()
    """To look at rounds, cases and players."""
    DEAL = auto()
    REPORTS = auto()
    """Reports show the expected float, so a dealer who counts may not see them."""
    SUPERVISE = auto()
    MANAGE = auto()
    AUDIT = auto()
    """To sign a day off. Nobody who can change the books has it."""


_OF_SUPERVISORS = {Permission.REVIEW, Permission.DEAL, Permission.REPORTS, Permission.SUPERVISE}
_GRANTED: dict[Role, set[Permission]] = {
    "trainee": set(),
    "dealer": {Permission.REVIEW, Permission.DEAL},
    "supervisor": _OF_SUPERVISORS,
    "manager": _OF_SUPERVISORS | {Permission.MANAGE},
    "auditor": {Permission.REVIEW, Permission.REPORTS, Permission.AUDIT},
}
_NEEDS = {
    Permission.REVIEW: N_("{name} is a trainee, and cannot work at a live table"),
    Permission.DEAL: N_("{name} is a trainee, and cannot work at a live table"),
    Permission.REPORTS: N_("Reports are for supervisors and managers, and {name} is neither"),
    Permission.SUPERVISE: N_("That is for a supervisor or a manager, and {name} is neither"),
    Permission.MANAGE: N_("That is for a manager, and {name} is not one"),
    Permission.AUDIT: N_("Only an auditor signs a day off, and {name} is not one"),
}


class NotSignedIn(TablemgrError):
    pass


class NotAllowed(Refusal):
    pass


class NeedsApproval(TablemgrError):
    """One of the `signers` must sign first. Nothing was saved: repeat the call in `Access.approved_by`."""

    def __init__(self, message: str, signers: list[Staff]) -> None:
        super().__init__(message)
        self.signers = signers


class NeedsReason(TablemgrError):
    """Nothing was saved: ask why, and make the call that takes a reason."""


def holds(person: Staff, permission: Permission) -> bool:
    return person.active and permission in _GRANTED[person.role]


def check(person: Staff, permission: Permission | None = None) -> Staff:
    if not person.active:
        raise NotAllowed(_("{name} is no longer on the staff").format(name=person.name), "permission")
    if permission and not holds(person, permission):
        reads_only = _("{name} is an auditor, who reads the records and changes nothing")
        message = reads_only if holds(person, Permission.AUDIT) else _(_NEEDS[permission])
        raise NotAllowed(message.format(name=person.name), "permission")
    return person


def check_may_read(books: Books, staff_id: str, shift: ShiftRow) -> None:
    if counts_blind(books, staff_id, shift, books.house()):
        message = _(
            "Until this shift closes, its report and expected float are kept from whoever dealt in it"
        )
        raise NotAllowed(message, "permission")


class Access:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._books = writer.books
        self._user: Staff | None = None
        self._second: Staff | None = None

    @property
    def user(self) -> Staff | None:
        return self._user

    @property
    def language(self) -> str:
        if self._user and self._user.language:
            return self._user.language
        return self._books.house().language if self._books.is_set_up else "en"

    def identify(self, staff_id: str, pin: str) -> Staff:
        person = check(self._books.person(staff_id))
        pins.check(self._writer.database, staff_id, pin, self._writer.journal.clock())
        return person

    def sign_in(self, staff_id: str, pin: str) -> Staff:
        person = self.identify(staff_id, pin)
        self._writer.save([SignedIn()], person.id)
        self._user = person
        return person

    def lock(self) -> None:
        self._user = None

    def refresh(self) -> None:
        """Reads the user's record again, and signs them out if they have been deactivated."""
        if self._user:
            person = self._books.person(self._user.id)
            self._user = person if person.active else None

    def may(self, permission: Permission) -> bool:
        return self._user is not None and holds(self._user, permission)

    @property
    def reads_only(self) -> bool:
        """Whether the user is an auditor, to whom a screen offers nothing that changes the records."""
        return self.may(Permission.AUDIT)

    def require(self, permission: Permission | None = None) -> Staff:
        """The signed-in user, who must hold the permission if one is named."""
        if self._user is None:
            raise NotSignedIn(_("Sign in first"))
        return check(self._user, permission)

    def _reads(self, person: Staff | None, shift: ShiftRow) -> bool:
        if person is None or not holds(person, Permission.REPORTS):
            return False
        return not counts_blind(self._books, person.id, shift, self._books.house())

    def may_read(self, shift: ShiftRow) -> bool:
        """Whether the user may see the shift's report, expected float and over or short."""
        return self._reads(self._user, shift)

    @property
    def reader(self) -> str:
        """The user's id, for reads that keep back what they dealt. Empty where nothing is ever kept back."""
        return "" if self._user is None or self._books.house().one_person else self._user.id

    def has_witness(self, shift: ShiftRow) -> bool:
        """Whether the user, or whoever is signing beside them, may see the shift's over or short."""
        return self.may_read(shift) or self._reads(self._second, shift)

    def require_to_read(self, shift: ShiftRow) -> None:
        check_may_read(self._books, self.require(Permission.REPORTS).id, shift)

    def counters(self, shift: ShiftRow) -> list[Staff]:
        """The staff who neither dealt in a shift nor signed its close."""
        parties = who_took_part(self._books, shift)
        return [one for one in self._books.staff() if holds(one, Permission.DEAL) and one.id not in parties]

    def blind_counters(self, shift: ShiftRow) -> list[Staff]:
        """The shift's `counters` who cannot open reports, and so cannot read its buy-ins."""
        return [one for one in self.counters(shift) if not holds(one, Permission.REPORTS)]

    def may_count(self, shift: ShiftRow) -> bool:
        """Whether the user may take the count of a closed shift's boxes, or amend it.

        One who took part in the shift may only if every supervisor did. See `require_counter`.
        """
        if not self.may(Permission.SUPERVISE):
            return False
        if self._books.house().one_person:
            return True
        others = [one.id for one in self.counters(shift) if holds(one, Permission.SUPERVISE)]
        return not others or self.require().id in others

    def require_to_count(self, shift: ShiftRow) -> Staff:
        user = self.require(Permission.SUPERVISE)
        if not self.may_count(shift):
            message = _(
                "{name} dealt in this shift or signed its close, so another supervisor must count its boxes"
            )
            raise NotAllowed(message.format(name=user.name), "permission")
        return user

    def counter_kind(self, shift: ShiftRow, blind: bool = False) -> CounterKind:
        """Who would count at the user's screen. With `blind` it is a dealer, if there is one who may."""
        if self._books.house().one_person:
            return ""
        took_part = self.require().id in who_took_part(self._books, shift)
        if (blind or took_part) and self.blind_counters(shift):
            return "blind"
        return "party" if took_part else "reader"

    def require_counter(self, shift: ShiftRow, blind: bool) -> tuple[str, CounterKind]:
        """Whose entry the count of a box is. A dealer who counts at the user's screen signs for it."""
        user, kind = self.require_to_count(shift), self.counter_kind(shift, blind)
        if kind != "blind":
            return user.id, kind
        message, dealers = _("The dealer who counted this box signs for it"), self.blind_counters(shift)
        return self._require_one_of(dealers, message), kind

    @contextmanager
    def approved_by(self, staff_id: str, pin: str) -> Iterator[Staff]:
        """A second person signs what is done inside, and the user stays signed in."""
        self.require()
        earlier, self._second = self._second, self.identify(staff_id, pin)
        try:
            yield self._second
        finally:
            self._second = earlier

    # Signatures. Each `require_` returns the id to record as the approver, or raises.

    def require_supervisor(self) -> str:
        """A dealer needs a supervisor's approval. A supervisor acts alone, with no approver."""
        user = self.require(Permission.DEAL)
        if holds(user, Permission.SUPERVISE):
            return ""
        return self._require_other_than(user.id, Permission.SUPERVISE, _("A supervisor must approve this"))

    def require_supervisor_or_queue(self) -> str:
        """A dealer needs a supervisor now. A supervisor goes ahead, and waits for another's approval."""
        return self.require_supervisor() or self.approver_if_present()

    def require_second_signer(self) -> str:
        """Two people, one of them a supervisor, must sign for chips. In a one-person house, one will do."""
        user = self.require(Permission.DEAL)
        if not holds(user, Permission.SUPERVISE):
            return self.require_supervisor()
        if self._second is None and self._books.house().one_person:
            return user.id
        return self._require_other_than(user.id, Permission.DEAL, _("A second person must sign for this"))

    def require_approver_of(self, author: str) -> str:
        """A supervisor must approve the entry, and outside a one-person house not its own author."""
        user = self.require(Permission.DEAL)
        if self._second is None and self.may_approve(author):
            return user.id
        return self._require_other_than(
            author, Permission.SUPERVISE, _("A supervisor who did not key this must approve it")
        )

    def witnesses(self, shift: ShiftRow) -> list[Staff]:
        """The supervisors who have not dealt in the shift."""
        supervisors = (each for each in self._books.staff() if holds(each, Permission.SUPERVISE))
        return [each for each in supervisors if self._reads(each, shift)]

    def require_witness(self, shift: ShiftRow) -> str:
        """A supervisor who has not dealt in the shift must sign. If the user is one, they act alone.

        If every supervisor has dealt, any will do, and `has_witness` still keeps the result from them.
        """
        self.require(Permission.DEAL)
        if self.may_read(shift):
            return ""
        if not (witnesses := self.witnesses(shift)):
            return self.require_supervisor()
        message = _("A supervisor who did not deal in this shift must approve this")
        return self._require_one_of(witnesses, message)

    def require_answerer_of(self, author: str) -> str:
        """As `require_approver_of`, but the house's only supervisor answers their own beside a dealer."""
        user, staff = self.require(Permission.DEAL), self._books.staff()
        supervisors = [each.id for each in staff if holds(each, Permission.SUPERVISE)]
        if supervisors != [author] or user.id != author or self._books.house().one_person:
            return self.require_approver_of(author)
        message = _("There is no other supervisor, so a dealer signs beside you")
        return self._require_other_than(author, Permission.DEAL, message)

    def _require_one_of(self, signers: list[Staff], message: str) -> str:
        if self._second is None:
            raise NeedsApproval(message, signers)
        if self._second not in signers:
            raise NotAllowed(message, "approval")
        return self._second.id

    def is_present(self, staff_id: str) -> bool:
        """Whether that person is signed in, or is signing beside the user."""
        return any(each and each.id == staff_id for each in (self._user, self._second))

    def may_approve(self, author: str) -> bool:
        """Whether the user can approve that author's entry without anybody else's PIN."""
        if self._user is None or not holds(self._user, Permission.SUPERVISE):
            return False
        return self._user.id != author or self._books.house().one_person

    def approver_if_present(self) -> str:
        """The approver of the user's entry if one is at hand, or else empty. The table never waits for it."""
        author = self.require().id
        return self.require_approver_of(author) if self._second or self.may_approve(author) else ""

    def _require_other_than(self, author: str, permission: Permission, message: str) -> str:
        if self._second is None:
            signers = [each for each in self._books.staff() if each.id != author and holds(each, permission)]
            if not signers:
                message = _(
                    "Somebody else must sign for this, and nobody on the staff can. "
                    "A manager can add someone, or say in the settings that this is a one-person house."
                )
                raise NotAllowed(message, "approval")
            raise NeedsApproval(message, signers)
        if self._second.id == author and not self._books.house().one_person:
            raise NotAllowed(_("Nobody approves their own entry"), "approval")
        return check(self._second, permission).id


class PitPart:
    """The base of the classes that write for `Pit`, which share its writer and its signed-in user."""

    def __init__(self, writer: Writer, access: Access) -> None:
        self._writer = writer
        self._books = writer.books
        self._access = access
