"""What the pit records, beside a table's rounds. These are stored: names and defaults must never change.

People and notes appear only as ids. The shift that an event concerns is on its entry.
"""

from datetime import date, datetime
from typing import Literal, TypeAlias, assert_never

from tablemgr.games.commands import Script
from tablemgr.games.state import AwayBettor, Result, Terms
from tablemgr.money import Cents
from tablemgr.play.events import AnyRoundEvent, Flagged
from tablemgr.records import Event, Record
from tablemgr.store import checks
from tablemgr.store.house import House

Chips: TypeAlias = dict[Cents, int]
"""Denomination to count."""
Role: TypeAlias = Literal["trainee", "dealer", "supervisor", "manager", "auditor"]
CountKind: TypeAlias = Literal["opener", "spot", "closer"]
SlipKind: TypeAlias = Literal["fill", "credit"]
AdjustmentKind: TypeAlias = Literal["mispay", "repayment", "recovery", "payment"]
Figure: TypeAlias = Literal[
    "opener", "fills", "credits", "buy_ins", "tips", "game", "outside", "closer", "counted_drop"
]
DayFigures: TypeAlias = dict[str, dict[Figure, Cents | None]]
"""Each shift's figures, by its id. A shift that is open, or has no float, has none."""
Heads: TypeAlias = dict[str, int]
"""Stream to the number of an entry."""
CaseStatus: TypeAlias = Literal["open", "surveillance", "withdrawn", "ruled"]
Verdict: TypeAlias = Literal["stands", "corrected", "void", "payment"]
ReaderKind: TypeAlias = Literal["none", "serial", "angel-eye", "wedge", "camera"]
MarkKind: TypeAlias = Literal["", "watched", "excluded"]
"""The gravest last. Empty lifts a mark."""
CounterKind: TypeAlias = Literal["", "blind", "reader", "party"]
"""Who counted a box: one who cannot read the buy-ins, one who can, or one who dealt or signed the close.
Empty in a one-person house."""
Fault: TypeAlias = Literal["", "record", "payment"]
"""What was wrong. Only a wrong payment moves chips."""


class PitEvent(Event, frozen=True, kw_only=True):
    approver: str = ""
    """The second signer."""
    note: str = ""


# The house


class Revised(PitEvent, frozen=True, kw_only=True):
    """A change that two stations might make at once. The higher revision stands, whichever arrives first."""

    revision: int = 0


class HouseSet(Revised, frozen=True, tag="house.set"):
    house: House
    before: House | None = None


class TableSet(Revised, frozen=True, tag="table.set"):
    table: str
    name: str
    active: bool = True
    added: bool = False


class TermsSet(Revised, frozen=True, tag="table.terms"):
    table: str
    terms: Terms
    before: Terms | None = None


class BooksOnlySet(Revised, frozen=True, tag="table.books-only"):
    """How the table's shifts are kept from the next one on."""

    table: str
    game: str
    """As `books_only` stores it. Empty for card by card."""


class CameraSet(Revised, frozen=True, tag="table.camera"):
    """A station's camera goes live at a table, so that its cards count, or goes back on trial."""

    table: str
    station: str
    live: bool
    compared: int = 0
    """How many cards its trial had compared when it went live, and in how many it was at fault."""
    faults: int = 0


class ReaderSetup(Record, frozen=True):
    """Whatever decides which cards a reader gives."""

    kind: ReaderKind = "none"
    port: str = ""
    """For a camera, any video file that stands in for it."""
    linger: int | None = None
    """Milliseconds within which a repeated code is one card, if not the usual."""
    codes: int | None = None
    """How many are taught. None for a kind of reader that uses none."""
    digest: str = ""
    """Of the taught codes. They stay out of the records, since they would let a marked pack be read."""


class ReaderSet(PitEvent, frozen=True, tag="table.reader"):
    table: str
    station: str
    setup: ReaderSetup
    recoded: bool = False
    """The taught codes differ from those in the table's entry before."""
    found: bool = False
    """It was not chosen in Settings then, but came from the station's files or the command line."""


# Stations


class StationJoined(PitEvent, frozen=True, tag="station.joined"):
    number: int


class TableMoved(Revised, frozen=True, tag="table.moved"):
    """From here on nobody deals the table, until the stream that it was given to takes it."""

    table: str
    to: str
    station: int
    """The number of that stream's station."""


class TableTaken(PitEvent, frozen=True, tag="table.taken"):
    table: str
    move: str
    after: str = ""
    """The table's last entry, as far as the server knew."""


class TableLeft(PitEvent, frozen=True, tag="table.left"):
    """The station has learnt that the table was moved. What it says of it from here on, it says as a desk."""

    table: str


class StationLost(PitEvent, frozen=True, tag="station.lost"):
    """A stream's own file will not send what the server lacks of it, so other stations send their copies."""

    stream: str
    number: int
    """Of that stream's station."""


class EntriesLost(PitEvent, frozen=True, tag="station.entries-lost"):
    """At a start, the file lacked its stream's last entries, as it does when its write-ahead log is lost."""

    stream: str
    last: int
    count: int
    until: int
    """When the last of them was keyed, in milliseconds since 1970."""


class StationClockSetBack(PitEvent, frozen=True, tag="station.clock"):
    """Like `ClockSetBack`, at a station with no shift open, against the station's own entry before it."""

    seconds: int
    number: int = 0
    """Of the station. 0 without a server."""


class UnsentRuled(PitEvent, frozen=True, tag="table.unsent-ruled"):
    """Its note is the ruling on a station's entries that were set aside. They still count for nothing."""

    target: str
    """The last of them."""


# People


class StaffSet(PitEvent, frozen=True, tag="staff.set"):
    staff: str
    role: Role
    active: bool = True


class StaffRenamed(PitEvent, frozen=True, tag="staff.renamed"):
    staff: str


class LanguageChosen(PitEvent, frozen=True, tag="staff.language"):
    staff: str


class PinSet(PitEvent, frozen=True, tag="staff.pin"):
    staff: str
    recovered: bool = False
    """Set from the command line, by somebody who was not signed in."""


class LicenceSet(PitEvent, frozen=True, tag="staff.licence"):
    """Its note is the licence number. With none, they have no number."""

    staff: str


class SignedIn(PitEvent, frozen=True, tag="staff.signed-in"):
    pass


class PlayerChanged(PitEvent, frozen=True, tag="player.changed"):
    player: str
    change: Literal["added", "corrected", "erased"]


IMPORTED_AT_ONCE = 100
"""The most players in one entry. A station saves an entry's players between two keys."""


class PlayersImported(PitEvent, frozen=True, tag="player.imported"):
    players: tuple[str, ...]
    corrected: bool = False
    """They were known already, and the list changed their details."""


class PlayerMerged(PitEvent, frozen=True, tag="player.merged"):
    duplicate: str
    player: str
    """The one who is kept. Empty separates the duplicate again."""
    revision: int
    """One more than that of any merge that the station knew of."""


class PlayerMarked(PitEvent, frozen=True, tag="player.marked"):
    """Its note is the reason."""

    player: str
    kind: MarkKind
    revision: int
    """One more than that of any mark of theirs that the station knew of."""


class IdentityChecked(PitEvent, frozen=True, tag="player.identity"):
    """Its note is the reference of the check, or why none was made."""

    day: date
    subject: str
    """A player, an unnamed bettor, or a buy-in that is nobody's."""
    checked: bool


class BettorNamed(PitEvent, frozen=True, tag="bettor.named"):
    bettor: str
    player: str
    before: str = ""
    """The player from whom this takes wagers that were already settled."""
    mark: str = ""
    """The entry by which the player stood excluded or watched."""


# The shift


class ShiftOpened(PitEvent, frozen=True, tag="shift.opened"):
    table: str
    number: int
    day: date
    game: str
    has_float: bool
    dealer: str
    nth: int = 0
    """Counts the table's own shifts."""


class DealerChanged(PitEvent, frozen=True, tag="shift.dealer"):
    dealer: str
    unsigned: bool = False
    """The dealer named another without their PIN, and kept the keys."""


class NotKeyed(PitEvent, frozen=True, tag="shift.not-keyed"):
    round: int
    """The round that was open when this was said."""
    rounds: int


class BettorAway(PitEvent, frozen=True, tag="bettor.away"):
    """They stay at the table without a bet, until they play in this round or a later one, or leave."""

    who: AwayBettor
    round: int


class SupervisorCalled(PitEvent, frozen=True, tag="shift.call"):
    round: int


class ClockSetBack(PitEvent, frozen=True, tag="shift.clock"):
    seconds: int
    """How much earlier this entry's time is than that of the table's entry before it."""


class ShiftClosed(PitEvent, frozen=True, tag="shift.closed"):
    closer: Cents | None = None
    expected: Cents | None = None
    beyond_threshold: bool = False
    unseen: bool = False
    """Neither signer was allowed to see its over or short, so their signatures do not approve that."""
    opener: Cents | None = None
    """Only of a books-only shift, which has no `expected` to show that an opener was counted."""


# The float


class PlayBetween(Record, frozen=True):
    """What was keyed between two counts of a float."""

    rounds: tuple[int, ...]
    """Those played, changed or corrected."""
    movements: tuple[str, ...]
    """Those made or voided."""
    change: Cents
    """In the expected float."""


class Counted(PitEvent, frozen=True, tag="float.counted"):
    kind: CountKind
    chips: Chips
    expected: Cents | None = None
    """For an opener, the table's last closer. Otherwise the expected float."""
    moved: Cents = 0
    """What the float had gained since the shift opened, when the chips were counted."""
    carried: bool = False
    """The last closer served as this opener."""
    replaces: Cents | None = None
    """The opener that stood, if play had already begun on it."""
    earlier_variance: Cents | None = None
    """Of the count before this one, if a supervisor must see that this one takes its place."""
    between: PlayBetween | None = None
    unsigned: bool = False
    """An opener that no supervisor has signed beside the dealer."""


class BoughtIn(PitEvent, frozen=True, tag="float.buy-in"):
    amount: Cents
    bettor: str = ""


class SlipWritten(PitEvent, frozen=True, tag="float.slip"):
    kind: SlipKind
    slip: str
    chips: Chips


class Tipped(PitEvent, frozen=True, tag="float.tip"):
    amount: Cents


class ColouredUp(PitEvent, frozen=True, tag="float.colour-up"):
    """Chips changed for larger ones of the same value, so the expected float stays as it is."""

    amount: Cents
    bettor: str


class ChipsTaken(PitEvent, frozen=True, tag="float.chips-taken"):
    """A bettor left the table. The chips were already theirs, so the expected float stays as it is."""

    amount: Cents
    bettor: str


class WagerPayment(Record, frozen=True):
    """What one wager was due, and what it really got. Both are in the bettor's favour."""

    box: int
    hand: int
    kind: str
    due: Cents
    paid: Cents


class Adjusted(PitEvent, frozen=True, tag="float.adjusted"):
    """Chips that passed between the float and a bettor, other than as a round's settlement says."""

    kind: AdjustmentKind
    amount: Cents
    """In the bettor's favour."""
    bettor: str
    round_shift: str = ""
    round: int | None = None
    payment: WagerPayment | None = None
    """Of a mispay, where the wager is known."""
    ruling: str = ""
    """The entry of the ruling that found this mispay. Read it by `casebook.made_by_ruling`."""


class Voided(PitEvent, frozen=True, tag="float.voided"):
    target: str


# The office


class DropCounted(PitEvent, frozen=True, tag="office.drop"):
    amount: Cents
    buy_ins: Cents | None = None
    """As recorded, if the drop is further from them than the house lets pass."""
    banknotes: Chips | None = None
    """If it was counted by banknote. The rest of the amount is coins or the like."""
    counter: CounterKind = ""


class TipsCounted(PitEvent, frozen=True, tag="office.tips"):
    """The tip box. It stands in place of the tips that were keyed."""

    amount: Cents
    keyed: Cents
    short: bool = False
    """It is further below them than the house lets pass."""
    counter: CounterKind = ""


class DaySignedOff(PitEvent, frozen=True, tag="office.signed-off"):
    """Its author is an auditor. It is in no shift, so every station has it and no shift's seal changes."""

    day: date
    heads: Heads
    """The last entry of the day's shifts in each stream, as the auditor saw them."""
    figures: DayFigures
    seal: str


class Amended(PitEvent, frozen=True, tag="office.amended"):
    figure: Figure
    before: Cents | None
    after: Cents | None
    """None takes a counted drop back."""
    reverses: str = ""
    """The amendment or counted drop that was not approved."""
    ruling: str = ""
    """The entry of the ruling that made this amendment. Read it by `casebook.made_by_ruling`."""


class Approved(PitEvent, frozen=True, tag="office.approved"):
    target: str


class Declined(PitEvent, frozen=True, tag="office.declined"):
    """Its approver is the supervisor who would not approve the exception, and its note is why."""

    target: str


class Acknowledged(PitEvent, frozen=True, tag="office.acknowledged"):
    """A supervisor has seen an alert on the Pit screen. That approves nothing."""

    target: str


class Noted(PitEvent, frozen=True, tag="note.added"):
    round: int | None = None
    explains: str = ""
    """The exception whose reason this is, since a round's own events hold no notes."""


class NoteChanged(PitEvent, frozen=True, tag="note.changed"):
    target: str
    erased: bool = False


class RatedPlay(Record, frozen=True):
    """A player's stay at a books-only table, as the staff judged it."""

    player: str
    time_in: datetime
    average_bet: Cents
    time_out: datetime | None = None


class Rated(PitEvent, frozen=True, tag="rating.set"):
    play: RatedPlay
    target: str = ""
    """The entry that began the rating. Empty in that entry."""
    revision: int = 0
    """If two desks change a rating at once, the higher stands, whichever arrives first."""
    before: RatedPlay | None = None
    """Only of a mend."""
    void: bool = False
    late: bool = False
    """It was begun after the shift had closed."""


# Disputes. Their entries carry the disputed round's shift, whichever shift is open.


class CaseOpened(PitEvent, frozen=True, tag="case.opened"):
    """Its note is the claim."""

    number: int
    round: int
    bettor: str = ""
    footage: str = ""
    """A note's id: where surveillance keeps its recording."""


class CaseUpdated(PitEvent, frozen=True, tag="case.updated"):
    target: str
    round: int
    status: CaseStatus | None = None
    footage: str = ""


class Ruled(PitEvent, frozen=True, tag="case.ruled"):
    target: str
    round: int
    verdict: Verdict
    fault: Fault = ""
    script: Script = ()
    """The round as it really went, if the record had it wrong. It starts from the round's own opening."""
    result: Result | None = None
    """What that settles to. It counts in place of the settlement that was shown."""


# An event is in exactly one of these groups, or it cannot be saved or read.

ShiftEvent: TypeAlias = (
    ShiftOpened | DealerChanged | NotKeyed | SupervisorCalled | ShiftClosed | BettorNamed | TermsSet
    | BettorAway | ClockSetBack
)  # fmt: skip
FloatEvent: TypeAlias = (
    Counted | BoughtIn | SlipWritten | Tipped | ColouredUp | ChipsTaken | Adjusted | Voided
)
DeskEvent: TypeAlias = (
    DropCounted | Amended | Approved | Declined | Noted | NoteChanged | CaseOpened | CaseUpdated | Ruled
    | TipsCounted | Rated
)  # fmt: skip
"""What any station may record, usually about a shift."""
PeopleEvent: TypeAlias = (
    StaffSet | StaffRenamed | LanguageChosen | PinSet | SignedIn | PlayerChanged | LicenceSet | PlayerMerged
    | PlayerMarked | IdentityChecked | PlayersImported
)  # fmt: skip
HouseEvent: TypeAlias = (
    HouseSet | TableSet | StationJoined | TableMoved | TableTaken | TableLeft | UnsentRuled | Acknowledged
    | StationLost | EntriesLost | StationClockSetBack | CameraSet | ReaderSet | DaySignedOff
    | BooksOnlySet
)  # fmt: skip
"""Like a `PeopleEvent`, it belongs to no shift."""

TableEvent: TypeAlias = AnyRoundEvent | ShiftEvent | FloatEvent
"""What only the station that deals a table may record."""
AnyEvent: TypeAlias = TableEvent | DeskEvent | PeopleEvent | HouseEvent

RoutineEvent: TypeAlias = (
    ShiftOpened | BoughtIn | SlipWritten | Tipped | Approved | Declined | Noted
    | CaseOpened | CaseUpdated | LanguageChosen | SignedIn | TableTaken | TableLeft | Acknowledged
    | BettorAway | ColouredUp | ChipsTaken | DaySignedOff | IdentityChecked
)  # fmt: skip
"""What is never an exception."""
LISTED_ONLY = (
    "settings",
    "terms",
    "staff",
    "player",
    "note",
    "station",
    "reversal",
    "camera",
    "reader",
    "rating",
    "own-count",
)
"""The kinds of exception that never wait for approval."""


def exception_kind(event: AnyEvent) -> str:
    """The kind of exception under which the event is listed for a supervisor. Empty if it is not one."""
    if isinstance(event, (AnyRoundEvent, RoutineEvent)):
        return event.kind if isinstance(event, Flagged) else ""
    match event:
        case Adjusted():
            return event.kind
        case Counted():
            opener = checks.total(event.chips) - event.moved
            differs = event.kind == "opener" and event.expected not in (None, opener)
            if differs or event.replaces is not None or event.unsigned:
                return "opener"
            return "" if event.earlier_variance is None else "recount"
        case ShiftClosed():
            if event.closer is not None and event.expected is None and event.opener is None:
                return "opener"
            return "variance" if event.beyond_threshold else ""
        case DropCounted(buy_ins=int()):
            return "drop"
        case TipsCounted(short=True):
            return "tip-box"
        case DropCounted() | TipsCounted():
            return "own-count" if event.counter == "party" else ""
        case Amended():
            return "reversal" if event.reverses else "amendment"
        case HouseSet(before=None) | TermsSet(before=None) | PlayerChanged(change="added"):
            return ""
        case HouseSet() | TableSet():
            return "settings"
        case TermsSet() | BooksOnlySet():
            return "terms"
        case Rated():
            return "rating" if event.before or event.void or event.late else ""
        case PinSet(recovered=True):
            return "pin-recovered"
        case StaffSet() | StaffRenamed() | PinSet() | LicenceSet():
            return "staff"
        case PlayerChanged() | PlayerMerged() | PlayerMarked():
            return "player"
        case PlayersImported():
            return "player" if event.corrected else ""
        case BettorNamed():
            return "player" if event.before else ""
        case StationJoined() | StationLost() | TableMoved() | UnsentRuled():
            return "station"
        case CameraSet():
            return "camera"
        case ReaderSet():
            return "reader"
        case EntriesLost():
            return "lost"
        case NoteChanged():
            return "note"
        case DealerChanged():
            return "dealer" if event.unsigned else ""
        case NotKeyed():
            return "not-keyed"
        case SupervisorCalled():
            return "call"
        case ClockSetBack() | StationClockSetBack():
            return "clock"
        case Voided():
            return "voided"
        case Ruled():
            return "ruling"
    assert_never(event)
