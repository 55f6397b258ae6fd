"""Which chips the dealer must move now, and which have moved, at each step of a round.

It follows from the steps alone, so it is the same after a restart, and undo brings back the earlier list.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from tablemgr import games
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.commands import DEALER
from tablemgr.games.state import Wager
from tablemgr.games.view import Stage, Verb
from tablemgr.games.words import pay_or_take
from tablemgr.i18n import N_, _
from tablemgr.money import Cents, figure
from tablemgr.play.events import Played
from tablemgr.play.keyed_round import Step

_TO_BETTOR = {"settle": N_("Pay {amount}"), "more": N_("Pay {amount} more"), "back": N_("Give back {amount}")}
_FROM_BETTOR = {
    "settle": N_("Take {amount}"),
    "more": N_("Take {amount} more"),
    "back": N_("Take back {amount}"),
}


class Move(NamedTuple):
    """One movement of chips: to the bettor if the amount is above 0."""

    verb: Verb
    amount: Cents

    @property
    def text(self) -> str:
        """`Pay 15`, `Push`, `Take 10 more`, `Give back 25`."""
        return pay_or_take(self.amount) if self.verb == "settle" else self.worded(figure)

    def worded(self, write: Callable[[Cents], str]) -> str:
        """The words for any move but a push, with the amount as `write` gives it."""
        texts = _TO_BETTOR if self.amount > 0 else _FROM_BETTOR
        return _(texts[self.verb]).format(amount=write(abs(self.amount)))


class Payout(NamedTuple):
    """What the dealer has been told about one wager."""

    wager: Wager
    net: Cents
    """What it comes to: 0 once a mend has put it back in play or out of the round."""
    stage: Stage = "due"
    earlier: Cents | None = None
    """What the dealer was told before its result changed, until the difference has moved too."""
    at_end: bool = False
    """It fell due with the dealer's own draw or the round's end, so no later card says that it was paid."""

    @property
    def moves(self) -> tuple[Move, ...]:
        earlier, net = self.earlier, self.net
        if not earlier:
            return (Move("settle", net),)
        if earlier * net < 0:
            return Move("back", -earlier), Move("settle", net)
        return (Move("more" if abs(net) > abs(earlier) else "back", net - earlier),)


Payouts: TypeAlias = Mapping[tuple[int, int, str, str], Payout]
"""By `Wager.key`."""

_known: WeakKeyDictionary[Step, Payouts] = WeakKeyDictionary()


def payouts_at(step: Step) -> Payouts:
    """Every wager that has fallen due by that step. A step that changes nothing gives the same object."""
    unknown = []
    payouts: Payouts = {}
    for earlier in step.back():
        if earlier in _known:
            payouts = _known[earlier]
            break
        unknown.append(earlier)
    for later in reversed(unknown):
        try:
            after = _after(payouts, later)
        except Refusal:  # a stored step that today's rules refuse
            after = payouts
        payouts = _known[later] = payouts if after == payouts else after
    return payouts


def newly_due(step: Step) -> list[Payout]:
    """What that step made due or corrected, highest box first."""
    before = payouts_at(step.before) if step.before else {}
    fresh = (
        payout
        for key, payout in payouts_at(step).items()
        if payout.stage in ("due", "correction") and (key not in before or before[key].net != payout.net)
    )
    return sorted(fresh, key=lambda payout: (-payout.wager.box, payout.wager.position))


def all_due(wagers: Iterable[Wager]) -> Payouts:
    """The decided ones of these wagers, as if no chip had moved."""
    return {wager.key: Payout(wager, wager.net) for wager in wagers if wager.net is not None}


def _after(before: Payouts, step: Step) -> Payouts:
    state = step.state
    payable = games.game(step.opening.terms.game).payable(state)
    if not (before or payable):
        return before
    commands = step.event.commands if isinstance(step.event, Played) else ()
    dealers_draw = state.turn == DEALER and any(
        isinstance(command, c.Deal) and command.at == DEALER for command in commands
    )
    at_end = state.complete or dealers_draw
    if any(_moves_play_on(command, step) for command in commands):
        before = dict(_marked_done(before))
    wagers = {wager.key: wager for wager in step.result.wagers} if before else {}
    after = {key: new for key, old in before.items() if (new := _revised(old, wagers.get(key), step, at_end))}
    for wager in payable:
        if (key := wager.key) not in after:
            after[key] = Payout(wager, wager.net or 0, at_end=at_end)
    return after


def _moves_play_on(command: c.AnyCommand, step: Step) -> bool:
    """Whether it is a card, a decision or the bank's show. Enter may be pressed before any chip has moved."""
    if isinstance(command, c.Show):
        return command.bettor == step.result.bank and not (step.before and step.before.state.complete)
    return isinstance(command, c.Deal | c.Double | c.Split | c.Surrender)


def _marked_done(payouts: Payouts) -> Iterator[tuple[tuple[int, int, str, str], Payout]]:
    for key, payout in payouts.items():
        if payout.at_end or payout.stage in ("done", "waiting"):
            yield key, payout
        elif payout.wager.net is not None:
            yield key, Payout(payout.wager, payout.net, "done")


def _revised(old: Payout, wager: Wager | None, step: Step, at_end: bool) -> Payout | None:
    """A payout brought into line with its wager, which a mend may have put back in play or taken out."""
    if wager is not None and wager.net is not None:
        if wager.net != old.net:
            return Payout(wager, wager.net, "correction", old.net, at_end)
        if old.stage == "waiting":
            return Payout(wager, old.net, "due" if old.earlier is None else "correction", old.earlier, at_end)
        return old if wager == old.wager else old._replace(wager=wager)
    if old.wager.net is None:
        return old
    if step.held or (old.at_end and not step.state.complete):
        # The keys still to come may well give the same result again.
        return old if old.stage == "done" else old._replace(stage="waiting")
    undecided = wager or replace(old.wager, net=None, reason="")
    return Payout(undecided, 0, "correction", old.net, step.state.complete) if old.net else None
