"""The sample house while it is being made: its records, its people, and a clock that can be set."""

from contextlib import AbstractContextManager
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

from tablemgr.demo.people import OTHER_GAMES_DEALERS, PLAYERS, STAFF
from tablemgr.money import USUAL_CHIPS
from tablemgr.pit.gateway import Pit
from tablemgr.store.events import Role
from tablemgr.store.house import USUAL_IDENTITY_THRESHOLD, USUAL_IDLE_LOCK, House
from tablemgr.store.rows import Player, Staff

HOUSE = House(
    "Casinò delle Alpi",
    "Europe/Rome",
    "EUR",
    USUAL_CHIPS,
    sample=True,
    idle_lock=USUAL_IDLE_LOCK,
    identity_threshold=USUAL_IDENTITY_THRESHOLD,
)
PINS = {person.role: person.pin for person in STAFF}


class SampleHouse:
    def __init__(self, path: Path, seed: int) -> None:
        self.random = Random(seed)
        self.now = datetime.now(UTC)
        self.today = HOUSE.gaming_day(self.now)
        self.pit = Pit.open(path, lambda: self.now)

    def go_to(self, day: date, hour: int) -> None:
        self.now = datetime.combine(day, time(hour), ZoneInfo(HOUSE.zone)).astimezone(UTC)

    def wait(self, least: float, most: float) -> None:
        """Moves the clock on by a random number of seconds between these."""
        self.now += timedelta(seconds=self.random.uniform(least, most))

    def staff(self, role: Role) -> list[Staff]:
        return [person for person in self.pit.books.staff(active_only=True) if person.role == role]

    def dealers(self, *, blackjack: bool) -> list[Staff]:
        return [one for one in self.staff("dealer") if (one.name not in OTHER_GAMES_DEALERS) == blackjack]

    def regulars(self) -> list[Player]:
        """Those who play, unlike the excluded player and the duplicate that is left to merge."""
        return [player for player in self.pit.books.players(limit=None) if player.name in PLAYERS]

    def sign_in(self, role: Role) -> Staff:
        return self.pit.access.sign_in(self.staff(role)[0].id, PINS[role])

    def approved(self, role: Role = "supervisor") -> AbstractContextManager[Staff]:
        return self.pit.access.approved_by(self.staff(role)[0].id, PINS[role])
