"""Rating players at books-only tables: who played, from when to when, and for about how much."""

from datetime import datetime

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.pit.access import Permission, PitPart
from tablemgr.store import checks, ratings
from tablemgr.store.entries import cite
from tablemgr.store.events import Rated, RatedPlay
from tablemgr.store.ratings import Rating, to_the_minute
from tablemgr.store.rows import ShiftRow


class RatingRecords(PitPart):
    def now(self) -> datetime:
        return to_the_minute(self._writer.journal.clock())

    def begin(
        self,
        shift_id: str,
        player_id: str,
        average_bet: Cents,
        time_in: datetime | None = None,
        time_out: datetime | None = None,
    ) -> Rating:
        """Rates a player, from now unless a time is given. One added after the close is an exception."""
        shift = self._books.shift(shift_id)
        time_in = time_in or max(self.now(), to_the_minute(shift.opened_at))
        play = self._checked(shift, RatedPlay(player_id, time_in, average_bet, time_out))
        return self._save(shift, Rated(play, late=shift.closed_at is not None))

    def end(self, rating_id: str) -> Rating:
        """Records that the player has left the table just now."""
        rating = self._standing(rating_id)
        if not rating.is_open:
            raise Refusal(_("That rating has ended already"), "rating")
        play = replace(rating.play, time_out=max(self.now(), rating.time_in))
        return self._save(self._books.shift(rating.shift), Rated(play, rating.id, rating.revision + 1))

    def change(self, rating_id: str, play: RatedPlay) -> Rating:
        """Replaces a rating's details. That is a mend, unless it only ends an open one or changes its bet."""
        rating = self._standing(rating_id)
        shift = self._books.shift(rating.shift)
        play = self._checked(shift, play, rating)
        if play in (rating.play, replace(rating.play, time_out=rating.time_out)):
            return rating
        routine = rating.is_open and (play.player, play.time_in) == (rating.player, rating.time_in)
        before = None if routine else replace(rating.play, time_out=rating.time_out)
        return self._save(shift, Rated(play, rating.id, rating.revision + 1, before))

    def void(self, rating_id: str, reason: str) -> Rating:
        """Cancels a rating. It stays in the record, and counts for nothing."""
        rating, reason = self._standing(rating_id), checks.reason(reason)
        event = Rated(rating.play, rating.id, rating.revision + 1, void=True)
        return self._save(self._books.shift(rating.shift), event, reason)

    def carry_over(self, closed_id: str, shift_id: str) -> None:
        """Rates again, from the start of a table's next shift, those who were there when it closed."""
        staying = (each for each in ratings.of_shift(self._books, closed_id) if each.ended_by_close)
        # A player has two if their duplicate was rated too, and has been merged since.
        for player, bet in {each.player: each.average_bet for each in staying if not each.void}.items():
            self.begin(shift_id, player, bet)

    def _standing(self, rating_id: str) -> Rating:
        if (rating := ratings.one(self._books, rating_id)).void:
            raise Refusal(_("That is void already"), "void")
        return rating

    def _checked(self, shift: ShiftRow, play: RatedPlay, replacing: Rating | None = None) -> RatedPlay:
        if not shift.books_only:
            raise Refusal(_("This shift is keyed card by card, so its players need no rating"), "rating")
        player = self._books.kept_player(play.player)
        checks.amount(play.average_bet)
        time_in, time_out = to_the_minute(play.time_in), play.time_out and to_the_minute(play.time_out)
        first = to_the_minute(shift.opened_at)
        last = max(to_the_minute(shift.closed_at) if shift.closed_at else self.now(), first)
        if not all(first <= at <= last for at in (time_in, time_out or time_in)):
            local = self._books.house().local
            message = _("A rating lies within its shift: give times from {first} to {last}")
            raise Refusal(message.format(first=f"{local(first):%H:%M}", last=f"{local(last):%H:%M}"), "time")
        if time_out and time_out < time_in:
            raise Refusal(_("The time out is before the time in"), "time")
        for other in ratings.of_shift(self._books, shift.id):
            if other.void or other.player != player.id or (replacing and other.id == replacing.id):
                continue
            if (other.time_out is None or time_in < other.time_out) and (
                time_out is None or other.time_in < time_out
            ):
                message = _("{name} is already rated at this table for some of that time")
                raise Refusal(message.format(name=player.label), "rating")
        return RatedPlay(player.id, time_in, play.average_bet, time_out)

    def _save(self, shift: ShiftRow, event: Rated, reason: str = "") -> Rating:
        user = self._access.require(Permission.SUPERVISE if shift.closed_at else Permission.DEAL)
        entry = self._writer.save_with_note(event, reason, user.id, shift.id)
        return ratings.one(self._books, event.target or cite(entry))
