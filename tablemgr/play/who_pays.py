"""Payouts where a player is the bank, as sentences that name both people: `Enzo pays Dora 20`."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from tablemgr.games.view import Stage
from tablemgr.i18n import N_, _
from tablemgr.money import Cents, figure
from tablemgr.play.payouts import Move, Payout

_BY_VERB = {
    "settle": N_("{payer} pays {payee} {amount}"),
    "more": N_("{payer} pays {payee} {amount} more"),
    "back": N_("{payer} gives {payee} back {amount}"),
}


def pays_text(payer: str, payee: str, amount: Cents) -> str:
    return _(_BY_VERB["settle"]).format(payer=payer, payee=payee, amount=figure(amount))


class Parties(NamedTuple):
    """The two sides of a wager, by name."""

    player: str
    bank: str
    reader: Literal["", "player", "bank"] = ""
    """The side that is spoken to as “you”, in practice."""
    write: Callable[[Cents], str] = figure

    def sentence(self, stage: Stage, move: Move) -> str:
        if stage == "waiting":
            return _("{name} waits").format(name=self.player)
        if not move.amount:
            text = _("You pay nothing") if self.reader == "player" else _("{name} pays nothing")
            return text.format(name=self.player)
        done = stage == "done"
        if not self.reader:
            text = _("{payer} paid {payee} {amount}") if done else _(_BY_VERB[move.verb])
        elif (self.reader == "player") == (move.amount > 0):
            text = _("You won {amount} from {payer}") if done else _("You win {amount} from {payer}")
        else:
            text = _("You paid {payee} {amount}") if done else _("You pay {payee} {amount}")
        return self._filled(text, move.amount)

    def if_moved(self, payout: Payout) -> tuple[tuple[str, str], ...]:
        """Like `Payout.if_moved`, with the names."""
        return tuple(
            (
                self._filled(_("If {payer} paid {amount}:"), net),
                ", ".join(self.sentence("due", move) for move in moves) or _("Nothing more"),
            )
            for net, moves in payout.moves_from_listed
        )

    def _filled(self, text: str, to_player: int) -> str:
        payer, payee = (self.bank, self.player) if to_player > 0 else (self.player, self.bank)
        return text.format(payer=payer, payee=payee, amount=self.write(abs(to_player)))
