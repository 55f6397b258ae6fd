"""Who sits where, and who deals."""

from msgspec import field
from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games.commands import Join, Leave, PassDeal
from tablemgr.games.vingt_et_un.rules import SEATS
from tablemgr.i18n import _
from tablemgr.money import quoted
from tablemgr.records import Record


class Seating(Record, frozen=True):
    seats: dict[int, str] = field(default_factory=dict)
    """Clockwise, so that each sits on the left of the one before."""
    dealer: str = ""
    dealt: int = 0
    """Rounds since this dealer took the deal."""

    def seat_of(self, bettor: str) -> int:
        for seat, sitter in self.seats.items():
            if sitter == bettor:
                return seat
        raise Refusal(_("{name} is not at the table").format(name=quoted(bettor)), "seat")

    @property
    def players(self) -> tuple[int, ...]:
        """The seats but the dealer's, from the dealer's left round to the pone."""
        if not self.dealer:
            return ()
        own = self.seat_of(self.dealer)
        return tuple(sorted(self.seats.keys() - {own}, key=lambda seat: (seat - own) % SEATS))

    @property
    def free_seat(self) -> int | None:
        """The seat after the last one taken, or else the first gap."""
        last = max(self.seats, default=0)
        return last + 1 if last < SEATS else min(set(range(1, SEATS)) - self.seats.keys(), default=None)

    def passed_to(self, bettor: str) -> "Seating":
        return Seating(self.seats, bettor)

    def passed_left(self) -> "Seating":
        return self.passed_to(self.seats[self.players[0]] if self.players else "")

    def after(self, command: Join | Leave | PassDeal) -> "Seating":
        if isinstance(command, Join):
            return self._joined(command.bettor, command.seat)
        seat = self.seat_of(command.bettor)
        if isinstance(command, PassDeal):
            return self.passed_to(command.bettor)
        seating = self.passed_left() if command.bettor == self.dealer else self
        return replace(seating, seats={key: sitter for key, sitter in self.seats.items() if key != seat})

    def _joined(self, bettor: str, seat: int) -> "Seating":
        """The seating with a newcomer. Whoever has that seat moves along, as far as the next empty one."""
        if bettor in self.seats.values():
            raise Refusal(_("{name} is already at the table").format(name=quoted(bettor)), "seat")
        if len(self.seats) == SEATS:
            raise Refusal(_("The table seats at most {count} people").format(count=SEATS), "seat")
        if not 1 <= seat <= SEATS:
            message = _("There is no seat {seat}: they are numbered from 1 to {count}")
            raise Refusal(message.format(seat=seat, count=SEATS), "seat")
        seats, moving = dict(self.seats), bettor
        while moving:
            seats[seat], moving = moving, seats.get(seat, "")
            seat = seat % SEATS + 1
        return Seating(dict(sorted(seats.items())), self.dealer or bettor, self.dealt)
