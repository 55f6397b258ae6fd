"""What the books hand to their readers. People are staff ids, and a `note` is an id for `Books.note`."""

from datetime import date, datetime

from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.records import Record
from tablemgr.store.books_only import PREFIX
from tablemgr.store.events import (
    AnyEvent,
    CaseStatus,
    Chips,
    CountKind,
    Fault,
    Figure,
    MarkKind,
    Role,
    WagerPayment,
)


class Staff(Record, frozen=True):
    id: str
    name: str
    role: Role
    active: bool
    language: str
    """Empty for the house's."""


class Player(Record, frozen=True):
    id: str
    name: str
    card: str
    erased: bool

    @property
    def label(self) -> str:
        if self.erased:
            return _("Erased player {mark}").format(mark=self.id[:4])
        return self.name or self.card


class TableRow(Record, frozen=True):
    id: str
    name: str
    active: bool
    terms: Terms
    holder: str = ""
    """On a server, the stream that deals it."""
    moved_to: str = ""
    """The stream that it was last given to, which is the holder once it has caught up."""
    move: str = ""
    books_only: str = ""
    """The game of its next shift, if that is to be books-only. `terms` then wait for a keyed shift."""

    @property
    def has_rules(self) -> bool:
        """Whether `terms` are those of the game that is played, as they are not at a roulette table."""
        return self.books_only in ("", PREFIX + self.terms.game)


class ShiftRow(Record, frozen=True):
    id: str
    number: int
    """Counts on in each station's own series."""
    table_id: str
    table_name: str
    game: str
    """Show it by `books_only.game_title`: that of a books-only shift is not one of `games`."""
    has_float: bool
    day: date
    """The gaming day on which it opened."""
    dealer: str
    """The present or last one."""
    opened_at: datetime
    opened_by: str
    closed_at: datetime | None
    closed_by: str
    approver: str
    """Who signed the close as well."""
    note: str
    """The explanation of its over or short."""
    not_keyed: int
    """Rounds dealt but not keyed, which make the expected float unreliable."""
    nth: int = 0

    @property
    def books_only(self) -> bool:
        """Whether no card is keyed, so that it has a win by count, but no rounds and no expected float."""
        return self.game.startswith(PREFIX)

    @property
    def awaits_count(self) -> bool:
        """Whether its float is still to be counted blind, so that no paper or list may give it away."""
        return self.has_float and not self.closed_at and not self.books_only


class Signed(Record, frozen=True):
    """A row that one entry made."""

    id: str
    shift: str
    at: datetime
    keyed_by: str
    approver: str
    note: str


class Count(Signed, frozen=True):
    kind: CountKind
    chips: Chips
    total: Cents
    moved: Cents
    """What the float had gained since the shift opened. An opener counted late is `total - moved`."""
    expected: Cents | None
    """For an opener, the last closer. Otherwise the expected float. None if there was none."""
    carried: bool
    """The last closer served as this opener."""

    @property
    def variance(self) -> Cents | None:
        """Over if above 0, short if below."""
        if self.expected is None:
            return None
        return self.total - self.expected - (self.moved if self.kind == "opener" else 0)


AT_THE_TABLE = ("buy-in", "tip", "colour-up", "left")
"""The kinds of movement that a dealer records and voids alone."""


class Movement(Signed, frozen=True):
    kind: str
    """`buy-in`, `fill`, `credit`, `tip`, `colour-up`, `left` (with chips), or an `AdjustmentKind`."""
    amount: Cents
    float_change: Cents
    bettor_change: Cents
    """What it adds to the bettor's result."""
    bettor: str
    slip: str
    """A fill's or credit's serial number."""
    chips: Chips | None
    round_shift: str
    round: int | None
    voided_at: datetime | None
    """A voided movement keeps its figures, and counts for nothing."""
    voided_by: str
    void_approver: str
    void_note: str
    payment: WagerPayment | None = None


class Case(Signed, frozen=True):
    """`shift` is the disputed round's, and `note` is the claim."""

    number: int
    """Counts on in each station's own series."""
    round: int
    bettor: str
    status: CaseStatus
    footage: str
    ruling: str
    """A `Verdict`, once there is one."""
    fault: Fault
    ruled_at: datetime | None
    ruled_by: str
    ruling_approver: str
    ruling_note: str


class PlayerMark(Signed, frozen=True):
    """`note` is the reason."""

    player: str
    kind: MarkKind
    revision: int
    kept: str
    """The player whom it counts against: another, if this one was merged."""


class IdentityCheck(Signed, frozen=True):
    """`note` is the reference, or why no check was made."""

    checked: bool

    @property
    def supervisor(self) -> str:
        return self.approver or self.keyed_by


class Amendment(Signed, frozen=True):
    figure: Figure
    before: Cents | None
    after: Cents | None


class ExceptionRow(Signed, frozen=True):
    kind: str
    """A key of `words.EXCEPTION_KINDS`."""
    round: int | None
    waiting: bool
    """For a supervisor's approval. A change of settings is listed, but never waits."""
    approved_at: datetime | None
    declined_at: datetime | None
    """When a supervisor refused to approve it."""
    declined_by: str
    decline_note: str
    event: AnyEvent


class FloatAccount(Record, frozen=True):
    """A shift's float, and the play that moved it. What has not been counted is None."""

    opener: Cents | None
    fills: Cents
    credits: Cents
    buy_ins: Cents
    tips: Cents
    """The tip box. Until it is counted: those keyed, and bets for the dealer that won, with their stakes."""
    game: Cents
    """The house's win by wagers, as the rounds were settled."""
    outside: Cents
    """What the float gained by mispays, repayments, recoveries and management's payments."""
    closer: Cents | None
    counted_drop: Cents | None
    rounds: int
    """Settled, and not void. This and `wagered` always follow the latest ruling."""
    wagered: Cents
    """Every stake in those rounds, but for those that a dead hand returned."""
    books_only: bool = False
    """Play is unknown: `game`, `rounds` and `wagered` mean nothing, and `moved` leaves play out."""

    @property
    def moved(self) -> Cents:
        """What the float has gained since the shift opened."""
        return self.fills - self.credits - self.buy_ins + self.game + self.outside

    @property
    def expected(self) -> Cents | None:
        return None if self.opener is None or self.books_only else self.opener + self.moved

    @property
    def variance(self) -> Cents | None:
        """Over if above 0, short if below."""
        return None if self.closer is None or self.expected is None else self.closer - self.expected

    def unexplained_drop(self, drop: Cents) -> Cents:
        """A counted drop less the buy-ins. At a books-only table only some are keyed, so more is no fault."""
        return min(drop - self.buy_ins, 0) if self.books_only else drop - self.buy_ins
