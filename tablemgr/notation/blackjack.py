"""Blackjack's own statements."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from tablemgr import cards, money
from tablemgr.errors import Refusal, Unreadable
from tablemgr.games import commands as c
from tablemgr.games.base import with_waivers
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.commands import AnyCommand, Script
from tablemgr.games.side_bets import BONUS, SIDE_BETS
from tablemgr.games.state import TIP_BET, Opening, StandingBet
from tablemgr.games.words import kind_name
from tablemgr.i18n import _
from tablemgr.money import Cents, quoted
from tablemgr.notation.dialect import Dialect, Label, Reading, read_stake
from tablemgr.notation.text import Statement

_STAKES = (c.Bet, c.SideBet, c.Insure, c.EvenMoney)


def _table(reading: Reading) -> BlackjackRound:
    assert isinstance(reading.state, BlackjackRound)
    return reading.state


def _bet_of(reading: Reading, box: int, name: str) -> StandingBet:
    for bet in _table(reading).bets_on(box):
        if bet.bettor == name:
            return bet
    raise Refusal(_("{name} has no main bet on box {box}").format(name=quoted(name), box=box), "bet")


class BlackjackDialect(Dialect):
    def read(self, words: Statement) -> Callable[[Reading], None] | None:
        if kind := _side_bet_named(words):
            return partial(
                _side_bet, kind, words.number(_("a box's number")), words.name(), read_stake(words)
            )
        match words.keyword:
            case "bet" | "insure" | "even-money":
                box, name = words.number(_("a box's number")), words.name()
                if words.keyword == "even-money":
                    return lambda reading: reading.do(c.EvenMoney(box, _bet_of(reading, box, name).position))
                if words.keyword == "insure":
                    return partial(_insure, box, name, read_stake(words) if words else None)
                return partial(_bet, box, name, read_stake(words))
            case "double" | "split":
                adding = []
                while words.keyword == "double" and words.skip("for"):
                    adding.append((words.name(), read_stake(words)))
                names = words.rest(words.name) if words.skip("except") else []
                return partial(_decide, c.Double() if words.keyword == "double" else c.Split(), adding, names)
            case "peek":
                word = words.word(_("“clear” or a card"))
                peek = c.Peek(None if word.lower() == "clear" else cards.read_card(word))
                return lambda reading: reading.do(peek)
            case "close-insurance":
                return lambda reading: reading.do(c.CloseInsurance())
            case "surrender":
                return lambda reading: reading.do(c.Surrender())
        return super().read(words)

    def do(self, reading: Reading, command: AnyCommand) -> None:
        if _table(reading).phase == "betting" and isinstance(command, c.Deal | c.Remedy):
            reading.do(c.Start())
        reading.do(command)

    def write(self, opening: Opening, script: Script, label: Label) -> Iterator[tuple[str, AnyCommand]]:
        state = BlackjackRound.open(replace(opening, bets=()))
        pending: tuple[str, AnyCommand] | None = None
        for command in _as_recorded(opening, script):
            command, after = with_waivers(state, command)
            assert isinstance(after, BlackjackRound)
            state = after
            if isinstance(command, c.Decline | c.DoubleFor) and pending:
                pending = _decision_statement(state, label), pending[1]
            elif not isinstance(command, c.Start):
                if pending:
                    yield pending
                pending = self._statement(command, state, label), command
        if pending:
            yield pending

    def _statement(self, command: AnyCommand, after: BlackjackRound, label: Label) -> str:
        if isinstance(command, c.Peek):
            return f"peek {command.card or 'clear'}"
        if not isinstance(command, _STAKES):
            return self.statement(command, label)
        name = label(after.bets[command.box, command.position].bettor)
        who = f"{_keyword(command)} {command.box} {name}"
        return who if isinstance(command, c.EvenMoney) else f"{who} {money.plain(command.amount or 0)}"


def _decision_statement(state: BlackjackRound, label: Label) -> str:
    """The double or split just made, with those who follow it for less or not at all."""
    assert state.turn is not None
    box, doubled = state.turn.box, state.decision == "double"
    words, declining = [str(state.decision)], []
    for position, stake in state.hand(state.turn).stakes.items():
        bet = state.bets[box, position]
        added = stake - bet.amount if doubled else state.hands[box][state.turn.hand].stakes.get(position, 0)
        if not added:
            declining.append(label(bet.bettor))
        elif added < bet.amount:
            words += "for", label(bet.bettor), money.plain(added)
    return " ".join([*words, "except", *declining] if declining else words)


def _keyword(stake: AnyCommand) -> str:
    """How a stake's statement begins. The Bonus has a keyword of its own, and other side bets share one."""
    if isinstance(stake, c.SideBet) and stake.kind != BONUS.name:
        return TIP_BET if stake.kind == TIP_BET else f"side {stake.kind}"
    return str(stake.__struct_config__.tag)


def _side_bet_named(words: Statement) -> str | None:
    if words.keyword == "side":
        names, word = [kind for kind in SIDE_BETS if kind != BONUS.name], words.word(_("a side bet's name"))
        if word.lower() not in names:
            message = _("There is no side bet called {name}: choose from {names}")
            raise Unreadable(message.format(name=quoted(word), names=", ".join(names)))
        return word.lower()
    return words.keyword if words.keyword in (BONUS.name, TIP_BET) else None


def _as_recorded(opening: Opening, script: Script) -> Iterator[AnyCommand]:
    """The commands with each stake said once, as it stood when betting or insurance closed."""
    state = BlackjackRound.open(opening)
    causes = {(_keyword(s), s.box, s.position): s.cause for s in script if isinstance(s, _STAKES)}

    def stakes() -> Iterator[AnyCommand]:
        for stake in _open_stakes(state):
            yield replace(stake, cause=causes.get((_keyword(stake), stake.box, stake.position), ""))

    for command in script:
        if isinstance(command, c.Start | c.CloseInsurance | c.Void):
            yield from stakes()
        against_ten = isinstance(command, c.EvenMoney) and state.phase != "insurance"
        if against_ten or not isinstance(command, (*_STAKES, c.Acknowledge)):
            yield command
        state = state.apply(command)
    yield from stakes()


def _open_stakes(state: BlackjackRound) -> Iterator[c.Bet | c.SideBet | c.EvenMoney | c.Insure]:
    for place, bet in state.bets.items():
        if state.phase == "betting":
            yield c.Bet(*place, bet.bettor, bet.amount)
            yield from (c.SideBet(*place, stake, kind) for kind, stake in bet.beside.items())
        elif state.phase == "insurance" and place in state.even_money:
            yield c.EvenMoney(*place)
        elif state.phase == "insurance" and place in state.insurance:
            yield c.Insure(*place, state.insurance[place])


def _bet(box: int, name: str, amount: Cents, reading: Reading) -> None:
    reading.do(c.Bet(box, len(_table(reading).bets_on(box)) + 1, name, amount))


def _side_bet(kind: str, box: int, name: str, amount: Cents, reading: Reading) -> None:
    bet = _bet_of(reading, box, name)
    if kind == TIP_BET and bet.tip and not reading.state.started:
        message = _("{name} already has a tip bet on box {box}")
        raise Refusal(message.format(name=quoted(name), box=box), "bet")
    if kind in bet.side_bets and not reading.state.started:
        message = _("{name} already has a {bet} on box {box}")
        raise Refusal(message.format(name=quoted(name), bet=kind_name(kind), box=box), "bet")
    reading.do(c.SideBet(box, bet.position, amount, kind))


def _insure(box: int, name: str, amount: Cents | None, reading: Reading) -> None:
    position = _bet_of(reading, box, name).position
    if (box, position) in _table(reading).insurance:
        raise Refusal(_("{name} is already insured on box {box}").format(name=quoted(name), box=box), "bet")
    reading.do(c.Insure(box, position, amount))


def _decide(
    decision: AnyCommand, adding: list[tuple[str, Cents]], declining: list[str], reading: Reading
) -> None:
    spot = reading.state.turn
    reading.do(decision)
    named = [name for name, _amount in adding] + declining
    for name, amount in adding:
        assert spot is not None
        if named.count(name) > 1:
            raise Refusal(_("{name} is named twice in this double").format(name=quoted(name)), "bet")
        reading.do(c.DoubleFor(_bet_of(reading, spot.box, name).position, amount))
    for name in declining:
        assert spot is not None
        reading.do(c.Decline(_bet_of(reading, spot.box, name).position))


DIALECT = BlackjackDialect
