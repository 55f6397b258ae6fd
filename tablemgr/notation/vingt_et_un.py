"""The round games' own statements."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from tablemgr import games, money
from tablemgr.cards import Card
from tablemgr.errors import Refusal, Unreadable
from tablemgr.games import commands as c
from tablemgr.games.base import Round, run, with_waivers
from tablemgr.games.commands import AnyCommand, Script
from tablemgr.games.shoe import SHOE_RULE, Shoe
from tablemgr.games.state import Opening
from tablemgr.games.vingt_et_un.round import VingtEtUnRound
from tablemgr.games.vingt_et_un.rules import FRENCH, SEATS
from tablemgr.games.vingt_et_un.seating import Seating
from tablemgr.i18n import _
from tablemgr.notation.dialect import Dialect, Label, Reading, read_card, read_spot, read_stake, spot_word
from tablemgr.notation.text import NotationError, Statement

Reseating: TypeAlias = c.Join | c.Leave | c.PassDeal


def _after(opening: Opening, *commands: AnyCommand) -> Opening:
    state: Round = games.game(opening.terms.game).open(opening)
    return run(state, commands).next_opening(opening.terms)


class VingtEtUnDialect(Dialect):
    def __init__(self) -> None:
        self._seating = Seating()
        """Who is at the table, so that a wrong name is refused on its own line."""
        self._players: list[str] = []
        """As the `players` statement gave them, until anything else is said of the seats."""
        self._changes: list[Callable[[Opening], Opening]] = []

    # Reading

    def read_heading(self, words: Statement) -> bool:
        match words.keyword:
            case "players":
                self._read_players(words)
                return True
            case "seats":
                self._read_seats(words)
            case "join":
                name = words.name()
                seat = words.number(_("a seat's number")) if words else self._seating.free_seat
                self._reseat(c.Join(name, SEATS if seat is None else seat))
            case "leave":
                self._reseat(c.Leave(words.name()))
            case "dealer":
                self._reseat(c.PassDeal(words.name()))
                dealt = words.number(_("the number of rounds already dealt")) if words else 0
                self._changes.append(partial(_having_dealt, dealt, words.line))
            case "gone":
                shoe = Shoe(1)
                for card in words.rest(lambda: read_card(words)) if words else ():
                    shoe = shoe.draw(card, (SHOE_RULE,))
                self._changes.append(lambda opening: replace(opening, shoe=shoe))
            case _:
                return False
        self._players = []
        return True

    def _read_players(self, words: Statement) -> None:
        if self._seating.seats:
            raise Unreadable(_("The players are named once: after that, they “join” and “leave”"))
        self._players = words.rest(words.name)
        if len(self._players) < 2:
            raise Refusal(_("A round needs at least two people"), "players")
        for seat, name in enumerate(self._players, 1):
            self._reseat(c.Join(name, seat))

    def _read_seats(self, words: Statement) -> None:
        seats = words.rest(lambda: words.number(_("a seat's number")))
        if len(seats) != len(self._players) or seats != sorted(set(seats)):
            raise Unreadable(_("“seats” follows “players”, with a number for each of them, in rising order"))
        for name in self._players:
            self._reseat(c.Leave(name))
        for seat, name in zip(seats, self._players, strict=True):
            self._reseat(c.Join(name, seat))

    def _reseat(self, command: Reseating) -> None:
        self._seating = self._seating.after(command)
        self._changes.append(lambda opening: _after(opening, command))

    def opening(self, opening: Opening) -> Opening:
        for change in self._changes:
            opening = change(opening)
        self._changes, self._players = [], []
        if not opening.seats:
            raise Unreadable(_("The players must be named before play, as in “players Dora Anna Bruno”"))
        if len(opening.seats) < 2:
            raise Refusal(_("A round needs at least two people"), "players")
        return replace(super().opening(opening), named=True)

    def _commands(self, words: Statement) -> list[AnyCommand] | None:
        match words.keyword:
            case "stake":
                name, amount = words.name(), read_stake(words)
                return [c.Stake(name, amount, words.word(_("a call")).lower() if words else "")]
            case "show":
                return [c.Show(words.name(), tuple(words.rest(lambda: read_card(words))))]
            case "overdrawn" | "throw-in":
                return [c.ThrowIn(read_spot(words), words.keyword == "overdrawn")]
            case "double":
                return [c.Double()]
            case "split":
                return [c.Split()]
        return super()._commands(words)

    def do(self, reading: Reading, command: AnyCommand) -> None:
        assert isinstance(reading.state, VingtEtUnRound)
        if reading.state.phase == "seating" and isinstance(command, c.Deal | c.Stake | c.Remedy):
            reading.do(c.Start())
        reading.do(command)

    # Writing

    def as_written(self, opening: Opening, script: Script) -> tuple[Opening, Script]:
        """The same round, with those who join and leave moved from the script to the opening."""
        moves = [index for index, command in enumerate(script, 1) if isinstance(command, Reseating)]
        return (_after(opening, *script[: moves[-1]]), script[moves[-1] :]) if moves else (opening, script)

    def write_heading(self, opening: Opening, expected: Opening | None, label: Label) -> Iterator[str]:
        seats = dict(sorted(opening.seats.items()))
        if expected is None:
            yield " ".join(["players", *map(label, seats.values())])
            if max(seats) > len(seats):
                yield " ".join(["seats", *map(str, seats)])
            expected = Opening(opening.terms, Shoe(1), seats=seats, dealer=seats[min(seats)])
        for move in _moves(expected, seats):
            expected = _after(expected, move)
            name = label(move.bettor)
            yield f"join {name} {move.seat}" if isinstance(move, c.Join) else f"leave {name}"
        if (expected.dealer, expected.dealt) != (opening.dealer, opening.dealt):
            expected = _after(expected, c.PassDeal(opening.dealer))
            yield f"dealer {label(opening.dealer)} {opening.dealt or ''}".rstrip()
        if expected.shoe.drawn != opening.shoe.drawn:
            gone: list[Card] = [card for card, count in opening.shoe.drawn.items() for _copy in range(count)]
            yield " ".join(["gone", *gone])

    def needs_shuffle(self, opening: Opening, expected: Opening) -> bool:
        """Never, since the heading says what is gone from the pack."""
        return False

    def write(self, opening: Opening, script: Script, label: Label) -> Iterator[tuple[str, AnyCommand]]:
        state: Round = games.game(opening.terms.game).open(opening)
        for keyed in script:
            # A mend may have taken away the need for a waiver.
            command, state = with_waivers(state, keyed)
            if isinstance(command, c.Stake):
                words = f"stake {label(command.bettor)} {money.plain(command.amount)} {command.call}"
                yield words.rstrip(), command
            elif isinstance(command, c.Show):
                yield " ".join(["show", label(command.bettor), *command.cards]), command
            elif isinstance(command, c.ThrowIn):
                yield f"{'overdrawn' if command.overdrawn else 'throw-in'} {spot_word(command.spot)}", command
            elif not isinstance(command, c.Start | c.Acknowledge):
                yield self.statement(command, label), command


def _having_dealt(dealt: int, line: int, opening: Opening) -> Opening:
    if opening.terms.game == "french" and dealt >= len(FRENCH):
        message = _("The deal passes after {count} rounds, so no dealer has dealt {dealt} already")
        raise NotationError(line, message.format(count=len(FRENCH), dealt=dealt))
    return replace(opening, dealt=dealt)


def _moves(opening: Opening, seats: dict[int, str]) -> list[c.Join | c.Leave]:
    """What turns the opening's seats into these. Whoever did not just move along leaves and joins again."""
    old = opening.seats
    moves: list[c.Join | c.Leave] = [c.Leave(one) for one in old.values() if one not in seats.values()]
    moves += [c.Join(one, seat) for seat, one in seats.items() if one not in old.values()]
    if _after(opening, *moves).seats == seats:
        return moves
    return [
        *(c.Leave(one) for seat, one in old.items() if seats.get(seat) != one),
        *(c.Join(one, seat) for seat, one in seats.items() if old.get(seat) != one),
    ]


DIALECT = VingtEtUnDialect
