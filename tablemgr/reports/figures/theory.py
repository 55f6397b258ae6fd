"""What the odds say that some wagers should have won the house, each under its own round's rules."""

from collections.abc import Callable, Sequence

from tablemgr.money import Cents
from tablemgr.odds import Expectation, Odds, expectation, remembered_odds
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.records import Record
from tablemgr.reports.figures.wagers import SettledWager, at_risk, grouped
from tablemgr.store.books import Books
from tablemgr.store.events import TermsSet

ROUNDS_FOR_A_RANGE = 30
"""With fewer, results are too far from a bell curve for the range to mean what it says."""


class Theory(Record, frozen=True):
    """The house's expected and actual win on some rounds' wagers."""

    rounds: int
    expected: Expectation
    actual: Cents
    kinds: frozenset[str] = frozenset()
    """The kinds of wager among them."""

    @property
    def win(self) -> Cents:
        return self.expected.theoretical_win

    @property
    def luck(self) -> tuple[Cents, Cents] | None:
        return self.expected.luck_range() if self.rounds >= ROUNDS_FOR_A_RANGE else None

    @property
    def within_luck(self) -> bool | None:
        return self.expected.explains(self.actual) if self.luck else None


class TheoryCalculator:
    """Works out the `Theory` of any wagers, and remembers each shift's odds between calls."""

    def __init__(self, books: Books) -> None:
        self._books = books
        self._shifts: dict[str, Callable[[int], Odds | None]] = {}

    def of(self, placed: Sequence[SettledWager]) -> Theory:
        """The theory of these wagers. Those of one round are taken together, as they share its cards."""
        placed = at_risk(placed)
        rounds, expected = grouped(placed, lambda wager: (wager.shift, wager.round)), Expectation()
        for (shift, number), wagers in rounds.items():
            if shift not in self._shifts:
                self._shifts[shift] = self._odds_by_round(shift, number)
            if odds := self._shifts[shift](number):
                expected += expectation(odds, wagers)
        kinds = frozenset(wager.kind for wager in placed)
        return Theory(len(rounds), expected, -sum(wager.net for wager in placed), kinds)

    def _odds_by_round(self, shift: str, any_round: int) -> Callable[[int], Odds | None]:
        books = self._books
        changes = books.events_of_kind(shift, TermsSet)
        if all(change.before and change.before.settings == change.terms.settings for change in changes):
            odds = remembered_odds(KeyedRound.fold(books.round_events(shift, any_round)).opening.terms)
            return lambda _number: odds
        return {keyed.number: remembered_odds(keyed.opening.terms) for keyed in books.keyed_rounds(shift)}.get
