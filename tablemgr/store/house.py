"""The house's settings, and its clock."""

import re
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from tablemgr.errors import Refusal
from tablemgr.games.state import Terms
from tablemgr.i18n import Display, _
from tablemgr.money import MAX_AMOUNT, Cents, cut, quoted, read_amount, show
from tablemgr.records import Record
from tablemgr.regions import REGIONS
from tablemgr.store import checks

MOST_PICTURE_DAYS = 730
USUAL_IDENTITY_THRESHOLD = 2000_00
USUAL_IDLE_LOCK, LONGEST_IDLE_LOCK = 10, 240  # minutes


class House(Record, frozen=True):
    name: str
    zone: str
    currency: str
    chips: tuple[Cents, ...]
    language: str = "en"
    day_starts: int = 6
    """The hour at which the gaming day starts."""
    one_person: bool = False
    """A supervisor may sign alone and approve their own entries. Reports say so."""
    variance_threshold: Cents = 25_00
    """A closer further over or short than this needs an explanation."""
    fill_warning: int = 30
    """A fill is due when the float is below this percentage of the opener. 0 never warns."""
    suits_required: bool = False
    sample: bool = False
    """Made-up records. It is set when the house is, and never changes."""
    large_payout: Cents = 1000_00
    """The Pit screen tells of a bettor who wins this much in one round. 0 never tells."""
    region: str = ""
    """Whose way of writing numbers and CSV is used. Empty follows the language."""
    picture_days: int = 30
    """How long a camera's pictures of cards are kept."""
    identity_threshold: Cents = 0
    """The cash in, or chips out, in a gaming day at which a person's identity is checked. 0 never asks."""
    idle_lock: int = 0
    """The minutes without a key or a touch after which a screen locks. 0 never locks."""
    protection_alerts: bool = False
    """The Pit screen tells when somebody with a finding of game protection is at a table."""

    @property
    def display(self) -> Display:
        return Display(self.language, self.currency, self.region)

    def fill_due(self, opener: Cents | None, expected: Cents | None) -> bool:
        if opener is None or expected is None:
            return False
        return self.fill_warning > 0 and expected * 100 < opener * self.fill_warning

    def needs_explanation(self, variance: Cents | None) -> bool:
        return abs(variance or 0) > self.variance_threshold

    def local(self, at: datetime) -> datetime:
        return at.astimezone(time_zone(self.zone))

    def gaming_day(self, at: datetime) -> date:
        # By the wall clock, so that the day turns at the same hour when the clocks change.
        return (self.local(at).replace(tzinfo=None) - timedelta(hours=self.day_starts)).date()

    def start_of(self, day: date) -> datetime:
        return datetime.combine(day, time(self.day_starts), time_zone(self.zone)).astimezone(UTC)

    def end_of(self, day: date) -> datetime:
        return self.start_of(day + timedelta(days=1))

    def check(self) -> None:
        """Refuses a setting that is not valid. The refusal's `rule` names the field."""
        checks.name(self.name)
        if not zone_named(self.zone):
            message = _("{text} is not a time zone such as Europe/Rome")
            raise Refusal(message.format(text=quoted(self.zone)), "zone")
        if not re.fullmatch("[A-Z]{3}", self.currency):
            message = _("{text} is not a currency code such as EUR")
            raise Refusal(message.format(text=quoted(self.currency)), "currency")
        if not self.chips or len(set(self.chips)) < len(self.chips):
            raise Refusal(_("List each of the house's chips once"), "chips")
        for chip in self.chips:
            checks.amount(chip, "chips")
        checks.language(self.language)
        if self.region and self.region not in REGIONS:
            message = _("{text} is not a region such as CH")
            raise Refusal(message.format(text=quoted(self.region)), "region")
        if not 0 <= self.day_starts <= 23:
            raise Refusal(_("The gaming day starts at an hour from 0 to 23"), "day_starts")
        if not 0 <= self.variance_threshold <= MAX_AMOUNT:
            raise Refusal(_("The over or short that needs explaining is 0 or more"), "variance_threshold")
        if not 0 <= self.large_payout <= MAX_AMOUNT:
            raise Refusal(_("A large payout is 0 or more"), "large_payout")
        checks.amount(self.identity_threshold, "identity_threshold", least=0)
        if not 0 <= self.fill_warning <= 100:
            raise Refusal(_("The fill warning is a percentage from 0 to 100"), "fill_warning")
        if not 0 <= self.idle_lock <= LONGEST_IDLE_LOCK:
            message = _("An idle screen locks after 1 to {most} minutes, or with 0 never")
            raise Refusal(message.format(most=LONGEST_IDLE_LOCK), "idle_lock")
        if not 1 <= self.picture_days <= MOST_PICTURE_DAYS:
            message = _("Pictures are kept for 1 to {most} days")
            raise Refusal(message.format(most=MOST_PICTURE_DAYS), "picture_days")


def unpayable(terms: Terms, house: House) -> str:
    """A warning if the rules round winnings to an amount that the house's chips cannot make."""
    chip = read_amount(terms.settings.get("smallest_chip", "0"))
    if cut(chip, house.chips) is not None:
        return ""
    message = _(
        "The house's chips cannot make {chip}, so some payouts cannot be cut: change one or the other."
    )
    return message.format(chip=show(chip))


def time_zone(name: str) -> ZoneInfo:
    """A stored zone. Windows opens one in any letter case, so it may have stored `europe/rome`."""
    try:
        return ZoneInfo(name)
    except KeyError:
        return ZoneInfo(zone_named(name) or name)


def zone_named(text: str) -> str | None:
    """A time zone's name as every system spells it, from the name in any letter case."""
    return _zones().get(text.lower())


@cache
def _zones() -> dict[str, str]:
    # Debian lists `localtime`, which is another zone on each computer.
    return {zone.lower(): zone for zone in available_timezones() - {"localtime"}}


def local_zone() -> str:
    """A time zone that keeps this computer's time. On Windows it may be a neighbouring country's."""
    import tzlocal

    try:
        return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        return "UTC"
