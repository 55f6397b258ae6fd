"""A table's open shift: its rounds, its dealer, its limits and its close."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import select

from tablemgr import money
from tablemgr.errors import Refusal
from tablemgr.games import game
from tablemgr.games.commands import Script
from tablemgr.games.state import Opening, Terms
from tablemgr.i18n import _
from tablemgr.journal.errors import Damaged
from tablemgr.pit.access import Access, NeedsReason, Permission, PitPart, check
from tablemgr.pit.float import Float, standing_closer
from tablemgr.pit.people import TablePeople
from tablemgr.pit.players import PlayerRecords
from tablemgr.pit.shift_writer import ShiftWriter
from tablemgr.play.events import AnyRoundEvent, Flagged, Opened
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.play.keypad import new_bettor
from tablemgr.play.reach import first_in_reach
from tablemgr.play.table import Table
from tablemgr.store import casebook, checks, derived, events
from tablemgr.store.books import Books
from tablemgr.store.rows import Count, ShiftRow
from tablemgr.store.writer import Writer

MOST_NOT_KEYED = 1000


def latest_events(books: Books, shift_id: str) -> list[AnyRoundEvent]:
    """The events of the shift's rounds in reach, which are all that `Table.resume` needs."""
    last = books.last_round(shift_id)
    if not books.matches_hashes(shift_id, first_in_reach(last)):
        raise Damaged(books.database.path)
    return books.round_events(shift_id, first_in_reach(last), last)


def checked_terms(terms: Terms) -> Terms:
    """The terms as their game accepts them, less any kept minimums, which belong to one shift's bettors."""
    return game(terms.game).terms(terms.minimum, terms.maximum, terms.settings, terms.preset)


def _decided(keyed: KeyedRound) -> set[tuple[casebook.WagerKey, int, int | None]]:
    """The stake and the result of each wager that has been decided."""
    wagers = keyed.result_so_far.wagers
    return {(wager.key, wager.stake, wager.net) for wager in wagers if wager.net is not None}


class _Signature(NamedTuple):
    """A second signature on one closer, which holds while the signer reads its over or short."""

    closer: Count
    user: str
    approver: str
    seen: bool


class Shift(PitPart):
    def __init__(
        self,
        writer: Writer,
        access: Access,
        players: PlayerRecords,
        row: ShiftRow,
        opening: Opening | None = None,
    ) -> None:
        """With an opening it begins the first round. Without, it carries on from the last saved key."""
        super().__init__(writer, access)
        self.id, self.table_id, self.has_float = row.id, row.table_id, row.has_float
        self._players = players
        self._void_reason = ""
        self._signature: _Signature | None = None
        self.name_of = players.name_of
        self._entries = ShiftWriter(writer, access, row.id)
        self.books_only = row.books_only
        if self.books_only:
            # Its table stays between rounds and out of the records, as no key is accepted.
            terms = self._books.table(row.table_id).terms
            self.table = Table.resume([Opened(1, game(terms.game).first_opening(terms))], self._record)
        elif opening:
            self.table = Table.begin(opening, self._record)
        else:
            self.table = Table.resume(latest_events(self._books, self.id), self._record)
        self.table.guard = self._check_not_disputed
        self.held_cards: Callable[[], Script] = tuple
        """Cards from a reader that have no place yet. Closing discards them, on the record."""
        self.float = Float(writer, access, row, self._entries, self.table)
        self.people = TablePeople(writer, self._entries, self.table, self.float)

    @property
    def row(self) -> ShiftRow:
        return self._books.shift(self.id)

    def abandon(self) -> None:
        """Makes this object, its table and its float refuse any more entries."""
        self._entries.closed = True

    def _check_keyed(self) -> None:
        if self.books_only:
            raise Refusal(_("This shift is books only, so it has no rounds, rules or limits"), "books-only")

    def _record(self, happened: Sequence[AnyRoundEvent]) -> None:
        """Saves one key. The table changes only if this returns."""
        self._entries.require_author()
        self._check_keyed()
        if any(isinstance(event, Flagged) and event.kind == "void" for event in happened):
            self._record_void(happened)
            return
        remedies = [
            event.after for event in happened if isinstance(event, Flagged) and event.kind == "remedy"
        ]
        if not remedies:
            self._entries.save(*happened)
            return
        approver = self._access.require_supervisor_or_queue()
        with self._writer.transaction():
            for entry_id, event in zip(self._entries.save(*happened), happened, strict=True):
                # A remedy that mends the round is signed for once.
                if approver and isinstance(event, Flagged) and event.after in remedies:
                    self._entries.save(events.Approved(entry_id, approver=approver))

    def _record_void(self, happened: Sequence[AnyRoundEvent]) -> None:
        keyed, reason = self.table.mendable or self.table.keyed, self._void_reason
        if not reason and self.has_float and not self._books.house().one_person and keyed.most_lost():
            raise NeedsReason(_("This void gives back money that bettors had lost, so it needs a reason"))
        with self._writer.transaction():
            for entry_id, event in zip(self._entries.save(*happened), happened, strict=True):
                if reason and isinstance(event, Flagged) and event.kind == "void":
                    self._entries.save(
                        events.Noted(event.round, entry_id, note=self._writer.keep_note(reason))
                    )

    @contextmanager
    def voiding_because(self, reason: str) -> Iterator[None]:
        """Gives the reason for a void that is keyed inside."""
        self._void_reason = checks.reason(reason)
        try:
            yield
        finally:
            self._void_reason = ""

    def _check_not_disputed(self, before: KeyedRound, after: KeyedRound) -> None:
        """Refuses to change a settlement that has been ruled on, or a wager that has a mispay on it."""
        if before.result is None:
            if not before.state.started or before.step.decided <= after.step.decided:
                return
        elif after.result == before.result:
            return
        moved = _decided(before) - _decided(after)
        history = casebook.history(self._books, self.id, before.number)
        if history.corrections or (history.rulings and history.mispays):
            raise history.ruled_refusal()
        if boxes := [key[0] for key, _stake, _net in moved if key in history.mispaid()]:
            message = _("Box {box} has a mispay. Take it back first: . * {box}, the wager if asked, then 4")
            raise Refusal(message.format(box=min(boxes)), "disputed")

    def stale_notice(self) -> str:
        """A warning if a ruling has replaced the settlement that is still on the felt, or else empty."""
        keyed = self.table.shown
        if keyed.result is None or not casebook.is_corrected(self._books, self.id, keyed.number):
            return ""
        message = _("Round {number} was corrected by a ruling. The felt shows it as it was first settled.")
        return message.format(number=keyed.number)

    def name_bettor(self, bettor: str, player_id: str) -> None:
        """Ties all of a bettor's wagers, earlier ones too, to a player. An empty id removes the name."""
        player_id = player_id and self._books.kept_player(player_id).id
        event = events.BettorNamed(bettor, player_id, mark=self._players.mark_entry(player_id))
        author = self._entries.require_author()
        before, wagers = self._books.player_behind(bettor), derived.wagers.c
        with self._writer.transaction() as connection:
            played = connection.scalars(select(wagers.shift).where(wagers.bettor == bettor).distinct()).all()
            if before and before.id != player_id and played:
                # A bettor outlasts a hand-over, so closed shifts' results by player may change too.
                for shift_id in dict.fromkeys([*played, self.id]):
                    mark = event.mark if shift_id == self.id else ""
                    self._writer.save([replace(event, before=before.id, mark=mark)], author, shift_id)
            else:
                self._entries.save(event)
        self._players.forget_bettors()

    def bettor_for(self, player_id: str) -> str:
        """The bettor who stands for a player in a books-only shift, and is named now if there is none."""
        for event in self._books.events_of_kind(self.id, events.BettorNamed):
            if event.player == player_id:
                return event.bettor
        self.name_bettor(bettor := new_bettor(), player_id)
        return bettor

    def not_keyed(self, rounds: int) -> None:
        self._check_keyed()
        if not 1 <= rounds <= MOST_NOT_KEYED:
            raise Refusal(_("Give a number of rounds from 1 to {most}").format(most=MOST_NOT_KEYED), "rounds")
        self._entries.save(events.NotKeyed(self.table.number, rounds))

    def call_supervisor(self) -> None:
        """Flags the round on the felt: between rounds, the settled one, which a player would dispute."""
        self._check_keyed()
        self._entries.save(events.SupervisorCalled(self.table.shown.number))

    def set_dealer(self, staff_id: str) -> None:
        """Changes the dealer. A round that has started stays with the dealer who started it."""
        self._entries.require_author()
        if check(self._books.person(staff_id), Permission.DEAL).id != self.row.dealer:
            unsigned = self.hand_over_needs_pin() and not self._access.is_present(staff_id)
            self._entries.save(events.DealerChanged(staff_id, unsigned))

    def hand_over_needs_pin(self) -> bool:
        """Whether the user is the dealer, who could name another and deal on under that name."""
        return (
            self.has_float
            and self._access.require().id == self.row.dealer
            and not self._books.house().one_person
        )

    def change_dealer(self, staff_id: str, pin: str) -> None:
        """The new dealer signs in and takes the table, even from a locked screen."""
        check(self._books.person(staff_id), Permission.DEAL)
        self._access.sign_in(staff_id, pin)
        self.set_dealer(staff_id)

    def set_terms(self, terms: Terms, keep: Collection[str] = ()) -> None:
        """Changes the rules or limits. If the minimum rises, the bettors in `keep` stay on their own."""
        self._entries.require_author()
        self._check_keyed()
        self.table.check_between_rounds()
        before, terms = self.table.terms, checked_terms(terms)
        if terms.game != before.game:
            raise Refusal(_("Close the shift before changing the table's game"), "game")
        if terms.minimum <= before.minimum:
            keep = before.kept_minimums
        own = {bettor: before.kept_minimums.get(bettor, before.minimum) for bettor in keep}
        terms = replace(
            terms, kept_minimums={bettor: least for bettor, least in own.items() if least < terms.minimum}
        )
        if terms == before:
            return
        changed = events.TermsSet(self.table_id, terms, before, approver=self._access.require_supervisor())
        # The change and the round that it reopens are saved as one.
        self.table.set_terms(terms, lambda reopened: self._entries.save(changed, *reopened))

    def sign_closer(self) -> Count:
        """Takes the second signature for the close, and gives the closer as the signers may see it."""
        user, closer = self._entries.require_author(), standing_closer(self._books, self.id)
        approver = self._access.require_second_signer()
        self._signature = _Signature(closer, user, approver, self._access.has_witness(self.row))
        return self.float.standing_closer()

    def _closing(self, explanation: str) -> events.ShiftClosed:
        """The close of a float. Only those who may see its over or short learn that it needs explaining."""
        closer, signed = standing_closer(self._books, self.id), self._signature
        if signed and (signed.closer, signed.user) != (closer, self._entries.require_author()):
            signed = None
        beyond = self.float.needs_explanation(closer)
        seen = self._access.has_witness(self.row) or bool(signed and signed.seen)
        if beyond and seen and not explanation:
            variance = closer.variance or 0
            over = _("The float is {amount} over: explain it, or count again")
            short = _("The float is {amount} short: explain it, or count again")
            raise Refusal(
                (over if variance > 0 else short).format(amount=money.show(abs(variance))), "explanation"
            )
        approver = signed.approver if signed else self._access.require_second_signer()
        return events.ShiftClosed(
            closer.total, closer.expected, beyond, unseen=beyond and not seen, approver=approver
        )

    def close(self, explanation: str = "") -> ShiftRow:
        self._entries.require_author()
        self.table.check_between_rounds()
        explanation = checks.note(explanation)
        event = self._closing(explanation) if self.has_float else events.ShiftClosed()
        if self.books_only:
            event = replace(event, opener=self._books.account(self.id).opener)
        with self._writer.transaction():
            if held := self.held_cards():
                self.table.discard(held)
            self._entries.save(replace(event, note=self._writer.keep_note(explanation)))
        self.abandon()
        return self.row
