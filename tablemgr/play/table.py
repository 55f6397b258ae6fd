"""One table's rounds through a shift. A change takes effect only once it has been recorded."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from tablemgr import games
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.base import Game, Round
from tablemgr.games.commands import AnyCommand, Script
from tablemgr.games.dialogue import Mend
from tablemgr.games.shoe import SHOE_RULE
from tablemgr.games.state import Opening, Terms
from tablemgr.i18n import _
from tablemgr.play import mending
from tablemgr.play.events import (
    AnyRoundEvent,
    Flagged,
    FlagKind,
    Mended,
    Opened,
    Played,
    Redone,
    Settled,
    Undone,
    Unsettled,
)
from tablemgr.play.keyed_round import KeyedRound, Step
from tablemgr.play.reach import RoundsInReach
from tablemgr.play.running_score import RunningScore

Recorder: TypeAlias = Callable[[Sequence[AnyRoundEvent]], object]
Guard: TypeAlias = Callable[[KeyedRound, KeyedRound], object]
"""Given a round before and after a change, it raises `Refusal` to forbid the change."""


def flag_for(command: AnyCommand) -> FlagKind | None:
    """The exception that a command raises. A `remedy` needs a supervisor's approval before it is recorded."""
    if command.cause or isinstance(command, c.Remedy):
        return "remedy"
    if isinstance(command, c.Void):
        return "void"
    if not command.waive:
        return None
    is_stake = isinstance(command, c.Bet | c.SideBet | c.Insure | c.Stake | c.Start)
    return "override" if is_stake or set(command.waive) == {SHOE_RULE} else "remedy"


class _Change:
    """The events of one key, and the rounds as they will be once those are stored."""

    def __init__(self, rounds: RoundsInReach) -> None:
        self.rounds = rounds
        self.events: list[AnyRoundEvent] = []

    def add(self, event: AnyRoundEvent, state: Round | None = None) -> None:
        self.rounds = self.rounds.after(event, state)
        self.events.append(event)

    def play(self, keyed: KeyedRound, commands: Script) -> Script:
        own = mending.apply_all(keyed.state, commands)
        rest = mending.refit(own.state, keyed.step.held)
        if keyed is not self.rounds.get(keyed.number):
            self.add(Opened(keyed.number, keyed.opening))
        self.add(Played(keyed.number, own.fitted + rest.fitted, rest.held), rest.state)
        if rest.dropped:
            self.add(Flagged(keyed.number, "mend", before=rest.dropped))
        return rest.dropped

    def flag(self, number: int, commands: Script) -> None:
        for command in commands:
            if kind := flag_for(command):
                self.add(Flagged(number, kind, after=(command,)))

    def settle(self, number: int) -> bool:
        """Brings the shown settlement into line with the round. True if that replaced or withdrew one."""
        keyed = self.rounds[number]
        if keyed.result == (result := keyed.step.result if keyed.state.complete else None):
            return False
        self.add(Unsettled(keyed.number) if result is None else Settled(keyed.number, result))
        return keyed.result is not None

    def key_again(self) -> Script:
        """Carries the next round's bet changes over a change to the round before it, once that is over."""
        rounds = self.rounds
        if rounds.coming is None or rounds.recorded_coming or rounds.current() is rounds.last:
            return ()
        lost: Script = ()
        for commands in rounds.coming.step.entries():
            try:
                self.play(self.rounds.current(), commands)
            except Refusal:
                lost += commands
        return lost


class Table:
    def __init__(self, rounds: RoundsInReach, record: Recorder | None) -> None:
        self.score = RunningScore()
        """Of the rounds that this table has seen. A host that resumes only the latest supplies the rest."""
        self._record = record
        self.guard: Guard | None = None
        self._take(rounds)

    @classmethod
    def begin(cls, opening: Opening, record: Recorder | None = None) -> "Table":
        event = Opened(1, opening)
        if record:
            record([event])
        return cls.resume([event], record)

    @classmethod
    def resume(cls, events: Iterable[AnyRoundEvent], record: Recorder | None = None) -> "Table":
        """The table as left by the events of the shift's rounds in reach, in journal order."""
        rounds, events = RoundsInReach(), list(events)
        for event in events:
            rounds = rounds.after(event)
        table = cls(rounds, record)
        table.score.follow(events)
        return table

    def _take(self, rounds: RoundsInReach) -> None:
        self._rounds = rounds
        self.keyed = rounds.current()
        """The round that takes keys."""

    def _commit(self, change: _Change, record: Recorder | None = None) -> None:
        number = change.events[0].round
        if self.guard and (before := self._rounds.get(number)):
            self.guard(before, change.rounds[number])
        if record := record or self._record:
            record(change.events)
        self._take(change.rounds)
        self.score.follow(change.events)

    # Where the table stands

    @property
    def game(self) -> Game[Any]:
        return self.keyed.game

    @property
    def terms(self) -> Terms:
        return self.keyed.opening.terms

    @property
    def state(self) -> Round:
        return self.keyed.state

    @property
    def number(self) -> int:
        return self.keyed.number

    @property
    def between_rounds(self) -> bool:
        return not self.state.started or self.state.complete

    @property
    def shown(self) -> KeyedRound:
        """The round whose cards are on the felt: the last one stays there until the next has a card."""
        last = self._rounds.last
        return last if last and last.opening.terms.game == self.terms.game else self.keyed

    @property
    def mendable(self) -> KeyedRound | None:
        """The round on the felt, unless a change of rules or limits has closed it."""
        last = self._rounds.last
        return last if last and last.opening.terms == self.terms else None

    def next_opening(self) -> Opening:
        """The seats, bets and shoe that carry over to the next shift."""
        self.check_between_rounds()
        return self.state.next_opening(self.terms)

    def seated(self) -> list[tuple[int, int, str]]:
        """Box, position and bettor of everyone at the table."""
        opening = self.state.next_opening(self.terms)
        seats = [(seat, 1, bettor) for seat, bettor in opening.seats.items()]
        return seats or [(bet.box, bet.position, bet.bettor) for bet in opening.bets]

    def check_between_rounds(self) -> None:
        if not self.between_rounds:
            raise Refusal(_("A round is in play: finish or void it first"), "round")

    # Changes. Each returns any later keys that no longer fit.

    def play(self, *commands: AnyCommand) -> Script:
        return self._play_on(self.keyed, commands)

    def intervene(self, *commands: AnyCommand) -> Script:
        """Plays a void or a remedy on the round on the felt, even if that has settled."""
        return self._play_on(self.mendable or self.keyed, commands)

    def _play_on(self, keyed: KeyedRound, commands: Script) -> Script:
        change = _Change(self._rounds)
        dropped = change.play(keyed, commands)
        change.flag(keyed.number, commands)
        change.settle(keyed.number)
        dropped += change.key_again()
        self._commit(change)
        return dropped

    def mend(self, mend: Mend) -> Script:
        if (keyed := self.mendable) is None:
            raise Refusal(_("There is no round to mend"), "mend")
        source = (keyed.step.before if isinstance(mend, mending.Reread) else None) or keyed.step
        fit = mending.mended(keyed.opening, source.script, mend, source.held)
        if (fit.fitted, fit.held) == (keyed.script, keyed.step.held):
            raise Refusal(_("That changes nothing"), "mend")
        change = _Change(self._rounds)
        change.add(Mended(keyed.number, fit.fitted, fit.held), fit.state)
        replaced = source.script[mend.index : mend.index + mend.removes]
        own = fit.fitted[mend.index : mend.index + len(mend.commands)]
        change.add(Flagged(keyed.number, "mend", mend.was + replaced + fit.dropped, own))
        change.flag(keyed.number, own)
        change.settle(keyed.number)
        dropped = fit.dropped + change.key_again()
        self._commit(change)
        return dropped

    def discard(self, cards: Script) -> None:
        """Records, with the round on the felt, that these cards passed a reader and count for nothing."""
        change = _Change(self._rounds)
        change.add(Flagged(self.shown.number, "discard", before=cards))
        self._commit(change)

    @property
    def undoable(self) -> KeyedRound | None:
        """The round whose latest step an undo would take back."""
        if self.keyed.step.before:
            return self.keyed
        last = self.mendable
        return last if last and last.step.before else None

    @property
    def redoable(self) -> KeyedRound | None:
        return next((keyed for keyed in (self._rounds.last, self.keyed) if keyed and keyed.undone), None)

    def undo(self) -> Step:
        """Takes back the latest step, and returns it."""
        if (keyed := self.undoable) is None:
            raise Refusal(_("There is nothing to undo"), "undo")
        change = _Change(self._rounds)
        change.add(Undone(keyed.number))
        taken = keyed.step.event.commands if isinstance(keyed.step.event, Played) else ()
        if change.settle(keyed.number):
            change.add(Flagged(keyed.number, "reopened", before=taken))
        elif any(flag_for(command) == "remedy" for command in taken):
            change.add(Flagged(keyed.number, "mend", before=taken))
        self._commit(change)
        return keyed.step

    def redo(self) -> Step:
        if (keyed := self.redoable) is None:
            raise Refusal(_("There is nothing to redo"), "redo")
        change = _Change(self._rounds)
        change.add(Redone(keyed.number))
        change.settle(keyed.number)
        self._commit(change)
        return keyed.undone[-1]

    def set_terms(self, terms: Terms, record: Recorder | None = None) -> None:
        """Opens the next round under new terms, after which the one before cannot be undone.

        Standing bets stay, to be checked when dealing starts. `record` replaces the table's own recorder
        for this change, so that a caller can save its events together with it.
        """
        self.check_between_rounds()
        game = games.game(terms.game)
        if game is self.game:
            opening = self.state.next_opening(terms)
        else:
            opening = game.opening_after_another_game(self.state.next_opening(self.terms), terms)
        change = _Change(self._rounds)
        change.add(Opened(self.number + self.state.complete, opening))
        self._commit(change, record)
