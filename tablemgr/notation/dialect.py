"""The statements of play that every game shares. A game's dialect adds its own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Protocol, TypeAlias

from msgspec.structs import replace

from tablemgr import cards, money
from tablemgr.cards import FACE_DOWN, Card
from tablemgr.errors import Refusal, Unreadable
from tablemgr.games import commands as c
from tablemgr.games.base import Round
from tablemgr.games.commands import DEALER, AnyCommand, Script, Spot
from tablemgr.games.state import Opening
from tablemgr.games.words import wager_kinds
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.notation.text import Statement, read_number

Label: TypeAlias = Callable[[str], str]
"""A bettor's name as one word of the notation."""


class Reading(Protocol):
    """The round being read."""

    @property
    def state(self) -> Round: ...

    def do(self, command: AnyCommand) -> None: ...


def read_card(words: Statement) -> Card:
    return cards.read_card(words.word(_("a card")))


def read_stake(words: Statement) -> Cents:
    # To the engine 0 removes a bet, which is not something that a record says.
    if not (amount := money.read_amount(words.word(_("an amount")))):
        raise Refusal(_("A stake is above 0"), "amount")
    return amount


def read_spot(words: Statement) -> Spot:
    what = _("a hand, such as 3, 3.2 or dealer")
    text = words.word(what)
    if text.lower() == "dealer":
        return DEALER
    box, dot, hand = text.partition(".")
    return Spot(read_number(box, what), read_number(hand, what) if dot else 1)


def spot_word(spot: Spot) -> str:
    return "dealer" if spot == DEALER else f"{spot.box}.{spot.hand}" if spot.hand > 1 else str(spot.box)


class Dialect(ABC):
    """Reads and writes one game's statements. Each file gets its own, which may remember the heading."""

    # Reading

    def read_heading(self, words: Statement) -> bool:
        """Takes a statement of the game's own that stands between rounds. False if it is not one."""
        return False

    def opening(self, opening: Opening) -> Opening:
        """What the next round opens with. Bets never carry over in the notation."""
        return replace(opening, bets=())

    def read(self, words: Statement) -> Callable[[Reading], None] | None:
        """Reads a statement of play whole, and gives what it does. None if there is no such statement."""
        commands = self._commands(words)
        if commands is None:
            return None

        def do(reading: Reading) -> None:
            for command in commands:
                self.do(reading, command)

        return do

    def do(self, reading: Reading, command: AnyCommand) -> None:
        reading.do(command)

    def _commands(self, words: Statement) -> list[AnyCommand] | None:
        match words.keyword:
            case "cards":
                return [c.Deal(card) for card in words.rest(lambda: read_card(words))]
            case "stand":
                return [c.Stand()]
            case "shuffle":
                return [c.Shuffle()]
            case "burn":
                return [
                    c.Burn(card) for card in (words.rest(lambda: read_card(words)) if words else [FACE_DOWN])
                ]
            case "void":
                return [c.Void()]
            case "deal-to":
                return [c.DealTo(read_spot(words), read_card(words))]
            case "defer":
                return [c.Defer(read_spot(words))]
            case "expose":
                return [c.Expose(read_card(words))]
            case "close-hand":
                return [c.CloseHand(read_spot(words))]
            case "kill-hand":
                return [c.KillHand(read_spot(words))]
            case "settle-by-hand":
                spot, name, kind = read_spot(words), words.name(), words.word(_("a kind of wager")).lower()
                if kind not in (kinds := wager_kinds()):
                    raise Unreadable(_("A kind of wager is one of {kinds}").format(kinds=", ".join(kinds)))
                return [
                    c.SettleByHand(spot, name, kind, money.read_signed_amount(words.word(_("an amount"))))
                ]
        return None

    # Writing

    def as_written(self, opening: Opening, script: Script) -> tuple[Opening, Script]:
        """The same round, with whatever the heading will say moved from the script to the opening."""
        return opening, script

    def needs_shuffle(self, opening: Opening, expected: Opening) -> bool:
        return expected.shoe.number != opening.shoe.number

    def write_heading(self, opening: Opening, expected: Opening | None, label: Label) -> Iterator[str]:
        """Statements that make a reader who would go on with `expected` open with `opening` instead."""
        return iter(())

    @abstractmethod
    def write(self, opening: Opening, script: Script, label: Label) -> Iterator[tuple[str, AnyCommand]]:
        """Each statement of a round, with the command whose waivers it needs."""

    def statement(self, command: AnyCommand, label: Label) -> str:
        match command:
            case c.Deal():
                return f"cards {command.card}"
            case c.Burn():
                return "burn" if command.card == FACE_DOWN else f"burn {command.card}"
            case c.DealTo():
                return f"deal-to {spot_word(command.spot)} {command.card}"
            case c.Expose():
                return f"expose {command.card}"
            case c.Defer() | c.CloseHand() | c.KillHand():
                return f"{command.__struct_config__.tag} {spot_word(command.spot)}"
            case c.SettleByHand():
                what = f"{label(command.bettor)} {command.kind} {money.plain(command.net)}"
                return f"settle-by-hand {spot_word(command.spot)} {what}"
        return str(command.__struct_config__.tag)
