"""One evening: who is at the table, their rounds of either game, and one score."""

from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from tablemgr import games
from tablemgr.errors import Refusal
from tablemgr.evening.log import CounterValued, EveningEntry, EveningLog, GuestNamed, UnreadableEvening
from tablemgr.games.commands import Join
from tablemgr.games.state import Terms
from tablemgr.games.vingt_et_un.rules import SEATS
from tablemgr.i18n import _
from tablemgr.money import Cents, quoted
from tablemgr.play.events import Opened, Played, RoundEvent
from tablemgr.play.keypad import new_bettor
from tablemgr.play.table import Table

LONGEST_NAME = 24


def checked_name(typed: str, seated: Collection[str]) -> str:
    """The name tidied. The score goes by name, so no two people at the table may share one."""
    name = " ".join(typed.split())
    if not name:
        raise Refusal(_("Type a name first"), "name")
    if not any(map(str.isalpha, name)):  # such as the table's keys, typed without looking up
        raise Refusal(_("A name needs at least one letter"), "name")
    if name.casefold() in map(str.casefold, seated):
        message = _("{name} is already at the table. Add an initial to tell the two apart.")
        raise Refusal(message.format(name=quoted(name)), "name")
    return name


def check_room(seated: Collection[str]) -> None:
    if len(seated) >= SEATS:
        raise Refusal(_("The table seats at most {count} people").format(count=SEATS), "seat")


class Evening:
    def __init__(self, log: EveningLog) -> None:
        self._log = log
        self._names: dict[str, str] = {}
        self.counter_value: Cents | None = None
        entries = log.read()
        self._follow(entries)
        try:
            self.table = Table.resume([one for one in entries if isinstance(one, RoundEvent)], self._record)
            # Rounds are replayed, and names looked up, only when they are first asked for.
            self.table.shown.step.result, self.table.state, self.totals  # noqa: B018
        except (Refusal, LookupError, ValueError) as error:
            raise UnreadableEvening(log.path) from error

    @classmethod
    def latest(cls, records: Path) -> "Evening | None":
        """The evening last played on this computer, at the key where it stopped."""
        log = EveningLog.latest(records)
        return cls(log) if log else None

    @classmethod
    def begin(cls, records: Path, terms: Terms, names: Sequence[str]) -> "Evening":
        """A new evening, with those people clockwise from its first dealer."""
        if len(names) < 2:
            raise Refusal(_("A round needs at least two people"), "players")
        guests = [GuestNamed(new_bettor(), name) for name in names]
        seats = {seat: guest.bettor for seat, guest in enumerate(guests, 1)}
        opening = replace(games.game(terms.game).first_opening(terms), seats=seats, dealer=seats[1])
        return cls(EveningLog.create(records, [*guests, Opened(1, opening)]))

    def _record(self, entries: Sequence[EveningEntry]) -> None:
        self._log.append(entries)
        self._follow(entries)

    def _follow(self, entries: Sequence[EveningEntry]) -> None:
        for entry in entries:
            if isinstance(entry, GuestNamed):
                self._names[entry.bettor] = entry.name
            elif isinstance(entry, CounterValued):
                self.counter_value = entry.value
            elif isinstance(entry, Played):
                for join in (command for command in entry.commands if isinstance(command, Join)):
                    self._names.setdefault(join.bettor, "")

    @property
    def arrivals(self) -> int:
        """How many times a newcomer has taken a seat."""
        return len(self._names)

    def is_named(self, bettor: str) -> bool:
        return bool(self._names.get(bettor))

    def name_of(self, bettor: str) -> str:
        """Someone with no name is numbered by arrival, since two of them may have had one seat."""
        return self._names[bettor] or _("Player {seat}").format(seat=list(self._names).index(bettor) + 1)

    @property
    def seated(self) -> list[str]:
        """The names, clockwise."""
        return [self.name_of(bettor) for _seat, _position, bettor in self.table.seated()]

    def name(self, bettor: str, typed: str) -> None:
        """Names or renames someone. The name of one who has left brings their score back with it."""
        name = checked_name(typed, [other for other in self.seated if other != self.name_of(bettor)])
        others = (known for one, known in self._names.items() if one != bettor)
        self._record([GuestNamed(bettor, next((n for n in others if n.casefold() == name.casefold()), name))])

    def value_counter(self, value: Cents | None) -> None:
        if value != self.counter_value:
            self._record([CounterValued(value)])

    def change_terms(self, terms: Terms) -> None:
        if terms != self.table.terms:
            self.table.set_terms(terms)

    @property
    def totals(self) -> dict[str, Cents]:
        """Each person's counters over both games, the winner first. One who left with none is left out."""
        seated, totals = self.seated, Counter[str]()
        totals.update(dict.fromkeys(seated, 0))
        for bettor, total in self.table.score.totals.items():
            totals[self.name_of(bettor)] += total
        return {name: total for name, total in totals.most_common() if total or name in seated}
