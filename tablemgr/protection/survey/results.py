"""What a survey comes to. Its text is in the language in which it was made."""

from datetime import date, datetime
from typing import Literal, NamedTuple, TypeAlias

from tablemgr.money import Cents
from tablemgr.protection.chances import WORTH_A_LOOK
from tablemgr.protection.dealing.findings import DealingFindings
from tablemgr.protection.survey.play import PersonPlay
from tablemgr.records import Record
from tablemgr.store.rows import ShiftRow

ConcernKind: TypeAlias = Literal["pair", "counting", "dealer", "poor-play"]
"""What most deserves attention is first."""
_CLEAR_ALONE = WORTH_A_LOOK / 10
"""Stricter than a finding, or most periods would have an honest player who may count."""


class Surveyed(Record, frozen=True):
    """A player, or a bettor who was never named."""

    id: str
    name: str
    play: PersonPlay
    counting_chance: float | None = None
    """That luck makes any of those looked at seem as much like a counter. None unless they seem like one."""
    poor_chance: float | None = None
    """Likewise, for poor play."""

    @property
    def counts(self) -> bool:
        return self.counting_chance is not None and self.counting_chance < WORTH_A_LOOK

    @property
    def may_count(self) -> bool:
        """Whether they have no finding, though looked at alone they would clearly be a counter."""
        if self.counting_chance is None or self.counts or self.plays_poorly:
            return False
        return (self.play.counting.chance_of_luck or 0) < _CLEAR_ALONE

    @property
    def plays_poorly(self) -> bool:
        return self.poor_chance is not None and self.poor_chance < WORTH_A_LOOK


class Exhibit(NamedTuple):
    """A round that shows something or, with no number, a shift."""

    shift: ShiftRow
    round: int | None
    box: int
    what: str
    amount: Cents | None


class Concern(Record, frozen=True):
    """A finding of any kind: a reason to look."""

    kind: ConcernKind
    measure: str
    person: str
    """The id of the player or bettor, if it is about one."""
    dealer: str
    who: str
    title: str
    text: str
    chance: float
    """Of luck, allowing for how many were looked at."""
    exhibits: tuple[Exhibit, ...]

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.measure}:{self.person}:{self.dealer}"


class Survey(Record, frozen=True):
    first_day: date
    last_day: date
    made: datetime
    shifts: dict[str, ShiftRow]
    staff: dict[str, str]
    """Their names."""
    people: tuple[Surveyed, ...]
    """Those with a finding, those who only seem to count, and then the rest by what their errors cost."""
    passing: int
    """Unnamed bettors with too few rounds to judge, who are not among `people`."""
    judged: int
    """The people with a verdict on counting."""
    dealing: DealingFindings
    concerns: tuple[Concern, ...] = ()
    blind: int = 0
    """Open shifts that are left out, because the reader will count their floats."""
    unread: int = 0
    """The rounds of shifts that are left out because they have yet to be worked out."""

    @property
    def rounds(self) -> int:
        return sum(dealer.rounds for dealer in self.dealing.dealers)
