"""One round as it was keyed: its steps, those undone, and its settlement as shown."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from tablemgr import games
from tablemgr.games.base import Game, Round, run
from tablemgr.games.commands import Script
from tablemgr.games.state import Opening, Result, Wager
from tablemgr.money import Cents
from tablemgr.play.events import AnyRoundEvent, Mended, Opened, Played, Redone, Settled, Undone, Unsettled
from tablemgr.records import Record


def replay(opening: Opening, script: Script) -> Round:
    state: Round = games.game(opening.terms.game).open(opening)
    return run(state, script)


class Step:
    """The round after one undoable entry. Undo goes back to `before`, so no inverse can be wrong.

    The rules are asked for `state` only when it is wanted: a stored round's script reads even if today's
    rules would refuse it.
    """

    def __init__(
        self,
        opening: Opening,
        before: "Step | None" = None,
        event: Played | Mended | None = None,
        state: Round | None = None,
    ) -> None:
        self.opening, self.before, self.event, self._state = opening, before, event, state
        self.held: Script = event.held if event else ()
        self.script: Script = ()
        if isinstance(event, Mended):
            self.script = event.script
        elif before and event:
            self.script = before.script + event.commands

    @property
    def state(self) -> Round:
        if self._state is None:
            if isinstance(self.event, Played) and self.before and self.before._state is not None:
                self._state = run(self.before._state, self.event.commands)
            else:
                self._state = replay(self.opening, self.script)
        return self._state

    @cached_property
    def result(self) -> Result:
        return self.state.result()

    @cached_property
    def decided(self) -> frozenset[Wager]:
        return frozenset(wager for wager in self.result.wagers if wager.net is not None)

    def entries(self) -> list[Script]:
        """The script in the steps that keyed it. What a mend rewrote comes one command at a time."""
        entries: list[Script] = []
        for step in self.back():
            if not isinstance(step.event, Played):
                return [*((command,) for command in step.script), *reversed(entries)]
            entries.append(step.event.commands)
        raise AssertionError("A round's steps begin with its opening")

    def back(self) -> Iterator["Step"]:
        """This step and each before it, down to the opening."""
        step: Step | None = self
        while step:
            yield step
            step = step.before


class Visit:
    """One arrival at a step, by a key, an undo or a redo. Unlike steps, visits are never taken back."""

    def __init__(self, step: Step, before: "Visit | None" = None) -> None:
        self.step, self.before = step, before

    @classmethod
    def direct(cls, step: Step) -> "Visit":
        """The visit that the step would have had if nothing had been undone on the way."""
        first, *later = reversed(list(step.back()))
        visit = cls(first)
        for each in later:
            visit = cls(each, visit)
        return visit

    def back(self) -> Iterator["Visit"]:
        """This visit and each before it."""
        visit: Visit | None = self
        while visit:
            yield visit
            visit = visit.before


class KeyedRound(Record, frozen=True):
    number: int
    visit: Visit
    undone: tuple[Step, ...] = ()
    result: Result | None = None
    """The settlement as it was shown. None while the round is unsettled."""

    @classmethod
    def opened(cls, number: int, opening: Opening, replaced: "KeyedRound | None" = None) -> "KeyedRound":
        """A round with no step. One that opens again keeps the visits of the round that it has `replaced`."""
        return cls(number, Visit(Step(opening), replaced.visit if replaced else None))

    @classmethod
    def of(cls, number: int, opening: Opening, script: Script, result: Result | None = None) -> "KeyedRound":
        """A round that was written down rather than keyed: one step a command."""
        keyed = cls.fold([Opened(number, opening), *(Played(number, (command,)) for command in script)])
        return replace(keyed, result=result)

    @classmethod
    def fold(cls, events: Iterable[AnyRoundEvent]) -> "KeyedRound":
        """The round that these events, in journal order, leave behind."""
        keyed = None
        for event in events:
            if isinstance(event, Opened):
                keyed = cls.opened(event.round, event.opening)
            elif keyed is not None:
                keyed = keyed.after(event)
        if keyed is None:
            raise ValueError("A round's events begin with its opening")
        return keyed

    @property
    def step(self) -> Step:
        return self.visit.step

    @property
    def opening(self) -> Opening:
        return self.step.opening

    @property
    def game(self) -> Game[Any]:
        return games.game(self.opening.terms.game)

    @property
    def script(self) -> Script:
        return self.step.script

    @property
    def state(self) -> Round:
        """Where the script leads by today's rules, which may not be those that settled it."""
        return self.step.state

    @property
    def result_so_far(self) -> Result:
        """The settlement or, while the round is in play, what has been decided."""
        return self.result or self.step.result

    def most_lost(self) -> Cents:
        """The most that bettors have stood to have lost in the round, at steps since undone too."""
        steps = {visit.step for visit in self.visit.back()}
        return max(-sum(min(wager.net or 0, 0) for wager in step.decided) for step in steps)

    def as_stored(self) -> "KeyedRound":
        """The round, with whatever makes today's rules settle it as the release that dealt it did."""
        rulings = self.game.as_stored(self.state, self.result) if self.result else ()
        return self.after(Played(self.number, rulings)) if rulings else self

    def after(self, event: AnyRoundEvent, state: Round | None = None) -> "KeyedRound":
        """The round after one more event. `state`, if the caller has it, saves working it out again."""
        match event:
            case Played() | Mended():
                return self._at(Step(self.opening, self.step, event, state), ())
            case Undone() if self.step.before:
                return self._at(self.step.before, (*self.undone, self.step))
            case Redone() if self.undone:
                return self._at(self.undone[-1], self.undone[:-1])
            case Settled():
                return replace(self, result=event.result)
            case Unsettled():
                return replace(self, result=None)
            case Opened():
                return self.opened(event.round, event.opening, self)
        return self

    def _at(self, step: Step, undone: tuple[Step, ...]) -> "KeyedRound":
        return KeyedRound(self.number, Visit(step, self.visit), undone, self.result)
