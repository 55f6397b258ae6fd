"""The score at a table where a player is the bank. It is in counters, and always sums to zero."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, select

from tablemgr import games
from tablemgr.games.words import nobody
from tablemgr.money import Cents
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.play.running_score import RunningScore
from tablemgr.records import Record
from tablemgr.reports.figures.wagers import SettledWager, grouped, settled_wagers
from tablemgr.store.books import Books
from tablemgr.store.derived import rounds, wagers


class ScoredRound(NamedTuple):
    number: int
    dealer: str
    nets: dict[str, Cents]


class Payment(NamedTuple):
    payer: str
    payee: str
    counters: Cents


class Score(Record, frozen=True):
    """Each round's results, by names that no two people share."""

    rounds: list[ScoredRound]

    @property
    def totals(self) -> dict[str, Cents]:
        """Each person's total, the winner first."""
        return dict(self.running[-1].most_common()) if self.rounds else {}

    @property
    def running(self) -> list[Counter[str]]:
        """Everyone's score after each of `rounds`."""
        running = [Counter[str]()]
        for line in self.rounds:
            running.append(running[-1].copy())
            running[-1].update(line.nets)
        return running[1:]

    def rounds_played(self, name: str) -> int:
        return sum(name in line.nets for line in self.rounds)

    def rounds_dealt(self, name: str) -> int:
        return sum(name == line.dealer for line in self.rounds)


def in_money(counters: Cents, value: Cents) -> Cents:
    return counters * value // 100


def _settled_rounds(
    connection: Connection, shift_id: str
) -> tuple[dict[int, list[SettledWager]], dict[int, str]]:
    """Each round's wagers, and each round's bank."""
    placed = grouped(settled_wagers(connection, wagers.c.shift == shift_id), lambda wager: wager.round)
    query = select(rounds.c.number, rounds.c.bank).where(rounds.c.shift == shift_id)
    return placed, {number: bank for number, bank in connection.execute(query) if number in placed}


def _nets(staked: list[SettledWager], bank: str, name: Callable[[str], str]) -> dict[str, Cents]:
    nets: Counter[str] = Counter({name(bank): 0})
    for wager in staked:
        nets[name(wager.bettor)] += wager.net
        nets[name(bank)] -= wager.net
    return dict(nets)


def running_score(books: Books, shift_id: str) -> RunningScore:
    """The shift's score so far, for its felt."""
    with books.snapshot() as connection:
        placed, banks = _settled_rounds(connection, shift_id)
    return RunningScore({number: _nets(staked, banks[number], str) for number, staked in placed.items()})


def score_of(books: Books, shift_id: str) -> Score:
    with books.snapshot() as connection:
        placed, banks = _settled_rounds(connection, shift_id)
        seats: dict[str, int] = {}
        for number, staked in placed.items():
            seats.setdefault(banks[number], 0)
            seats |= {wager.bettor: wager.box for wager in staked}
        names = _names(books, shift_id, seats, banks)
    return Score(
        [
            ScoredRound(number, names[banks[number]], _nets(staked, banks[number], names.__getitem__))
            for number, staked in placed.items()
        ]
    )


def _names(books: Books, shift_id: str, seats: Mapping[str, int], banks: Mapping[int, str]) -> dict[str, str]:
    """A name for each bettor. Someone who left and came back is one person if named both times."""
    game, players = games.game(books.shift(shift_id).game), books.players_of(shift_id)
    labels: dict[str, str] = {}
    names = {}
    for bettor, seat in seats.items():
        player = players.get(bettor)
        person = player.id if player else bettor
        if person not in labels:
            if player:
                name = player.label
            else:
                name = game.bettor_name(
                    nobody, bettor, seat or _dealers_seat(books, shift_id, banks, bettor), 1
                )
            choices = (name, *(f"{name} ({copy})" for copy in range(2, len(seats) + 1)))
            labels[person] = next(choice for choice in choices if choice not in labels.values())
        names[bettor] = labels[person]
    return names


def _dealers_seat(books: Books, shift_id: str, banks: Mapping[int, str], bettor: str) -> int:
    """The seat of one who only ever dealt, and so has no wager to say where they sat."""
    number = next(number for number, bank in banks.items() if bank == bettor)
    state = KeyedRound.fold(books.round_events(shift_id, number, number)).state
    seats = state.next_opening(state.opening.terms).seats
    return next(seat for seat, sitter in seats.items() if sitter == bettor)


def payments(totals: Mapping[str, Cents]) -> list[Payment]:
    """Clears the score in fewer payments than there are people: equal and opposite scores first."""
    left = {name: total for name, total in totals.items() if total}
    made = []
    while left:
        payer, payee = next(
            ((one, other) for one in left for other in left if left[one] == -left[other] < 0),
            (min(left, key=left.__getitem__), max(left, key=left.__getitem__)),
        )
        amount = min(-left[payer], left[payee])
        made.append(Payment(payer, payee, amount))
        left[payer] += amount
        left[payee] -= amount
        left = {name: total for name, total in left.items() if total}
    return sorted(made)
