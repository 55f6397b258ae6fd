"""The people at an open shift's table who have no bet: sitting out, waiting to bet, or gone."""

from collections.abc import Collection

from msgspec.structs import replace
from sqlalchemy import func, select

from tablemgr.errors import Refusal
from tablemgr.games.commands import Bet
from tablemgr.games.state import AwayBettor, StandingBet
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.pit.float import Float
from tablemgr.pit.shift_writer import ShiftWriter
from tablemgr.play.keypad import new_bettor
from tablemgr.play.table import Table
from tablemgr.store import checks, derived
from tablemgr.store.books import Books
from tablemgr.store.events import BettorAway
from tablemgr.store.rows import AT_THE_TABLE, Movement
from tablemgr.store.writer import Writer


def _notes(books: Books, shift_id: str) -> dict[str, BettorAway]:
    return {event.who.bettor: event for event in books.events_of_kind(shift_id, BettorAway)}


def _still_away(books: Books, shift_id: str, notes: list[BettorAway]) -> tuple[AwayBettor, ...]:
    """Those who have neither played nor left since their note, each with all that they have bought."""
    wagers = derived.wagers.c
    query = (
        select(wagers.bettor, func.max(wagers.round))
        .where(wagers.shift == shift_id, wagers.bettor.in_([note.who.bettor for note in notes]))
        .group_by(wagers.bettor)
    )
    with books.snapshot() as connection:
        last_played = dict(connection.execute(query).all())
        standing = [movement for movement in books.movements(shift_id) if not movement.voided_at]
    away = []
    for note in notes:
        who = note.who
        own = [movement for movement in standing if movement.bettor == who.bettor]
        if last_played.get(who.bettor, 0) >= note.round or any(each.kind == "left" for each in own):
            continue
        bought = who.bought + sum(each.amount for each in own if each.kind == "buy-in")
        if who.sitting_out or bought:
            away.append(replace(who, bought=bought))
    return tuple(away)


def _unseated(notes: dict[str, BettorAway], table: Table) -> list[BettorAway]:
    seated = {bettor for _box, _position, bettor in table.seated()}
    return [note for bettor, note in notes.items() if bettor not in seated]


def read_away(books: Books, shift_id: str, table: Table) -> tuple[AwayBettor, ...]:
    """Who is sitting out or waiting by a shift's records, given its table as it stands or was left."""
    return _still_away(books, shift_id, _unseated(_notes(books, shift_id), table))


class TablePeople:
    """Keeps track of those without a bet.

    A bettor is away while they have a note and no bet, so undoing a bet, or its removal, needs no entry here.
    """

    def __init__(self, writer: Writer, entries: ShiftWriter, table: Table, chips: Float) -> None:
        self._writer, self._books = writer, writer.books
        self._entries, self._table, self._float = entries, table, chips
        self._notes = _notes(self._books, entries.shift_id)
        self._away: tuple[AwayBettor, ...] = ()
        self._away_at: object = None

    def away(self) -> tuple[AwayBettor, ...]:
        """Who is sitting out or waiting to bet. It is cached, because the screen asks at every key."""
        if not self._notes:
            return ()
        notes = _unseated(self._notes, self._table)
        if (now := (notes, self._table.number, self._float.changes)) != self._away_at:
            self._away, self._away_at = _still_away(self._books, self._entries.shift_id, notes), now
        return self._away

    def note(self, *people: AwayBettor) -> None:
        """Records that they are at the table without a bet, from the round that takes keys."""
        notes = {who.bettor: BettorAway(who, self._table.number) for who in people}
        self._entries.save(*notes.values())
        self._notes |= notes

    def buy_in(self, amount: Cents, bettor: str | None = None, box: int = 0) -> Movement:
        """Records a buy-in. With no bettor, it is a newcomer's, who waits to bet, perhaps at an empty box."""
        if bettor:
            return self._float.buy_in(amount, bettor)
        bettor = new_bettor()
        with self._writer.transaction():
            movement = self._float.buy_in(amount, bettor)
            self.note(AwayBettor(bettor, (StandingBet(box, 1, bettor, 0),) if box else ()))
        return movement

    def sit_out(self, bettor: str) -> None:
        """Takes all of a bettor's bets off as one step for undo, and keeps their places."""
        if not (bets := self._bets_of(bettor)):
            raise Refusal(_("That person has no bet"), "bet")
        if not self._table.between_rounds:
            raise Refusal(_("That person has a bet in this round: finish it first"), "round")
        self.note(AwayBettor(bettor, bets))
        self._table.play(*(Bet(bet.box, bet.position, bettor, 0) for bet in bets))

    def leave(self, bettor: str, chips: Cents) -> Movement:
        """Records that someone has left with those chips. If that is voided, they are sitting out."""
        if chips:
            checks.amount(chips)
        if self._bets_of(bettor):
            self.sit_out(bettor)
        return self._float.chips_taken(chips, bettor)

    def undone_leaving(self) -> Movement | None:
        """The leaving of someone whose bet an undo has put back, which should now be taken back too."""
        if not (back := self._notes.keys() & {bettor for _box, _position, bettor in self._table.seated()}):
            return None
        return next((each for each in self._standing() if each.kind == "left" and each.bettor in back), None)

    def voided_leaving(self, bettors: Collection[str]) -> Movement | None:
        """The latest leaving of one of those who is now away, if it has been taken back."""
        away = {who.bettor for who in self.away() if who.bettor in bettors}
        movements = self._books.movements(self._entries.shift_id) if away else ()
        return next(
            (each for each in reversed(movements) if each.kind == "left" and each.bettor in away), None
        )

    def last_movement(self) -> Movement | None:
        """The latest buy-in, tip, colour-up or leaving that stands."""
        return next((each for each in reversed(self._standing()) if each.kind in AT_THE_TABLE), None)

    def take_back(self, movement_id: str) -> Movement:
        return self._float.void(movement_id, _("Taken back at the table"))

    def _standing(self) -> list[Movement]:
        return [each for each in self._books.movements(self._entries.shift_id) if not each.voided_at]

    def _bets_of(self, bettor: str) -> tuple[StandingBet, ...]:
        return tuple(
            bet for bet in self._table.state.next_opening(self._table.terms).bets if bet.bettor == bettor
        )
