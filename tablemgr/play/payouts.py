"""Which chips the dealer must move now, and which have moved, at each step of a round.

It follows from the journal alone, so it is the same after a restart. Whether chips moved on a key that was
then undone cannot be known, so each figure that such a key listed is kept until the wager is done.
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
from tablemgr.games.view import TO_MOVE, Stage, Verb
from tablemgr.games.words import pay_or_take
from tablemgr.i18n import N_, _
from tablemgr.money import Cents, figure
from tablemgr.play.events import Played
from tablemgr.play.keyed_round import Step, Visit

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
    listed: frozenset[Cents] = frozenset()
    """The results listed before an undo. The chips may stand at any of them, or not have moved."""

    @property
    def moves(self) -> tuple[Move, ...]:
        earlier, net = self.earlier, self.net
        if not earlier:
            return (Move("settle", net),)
        if earlier * net < 0:
            return Move("back", -earlier), Move("settle", net)
        return (Move("more" if abs(net) > abs(earlier) else "back", net - earlier),)

    @property
    def if_moved(self) -> tuple[tuple[str, str], ...]:
        """For each result at which the chips may already stand: that condition, and what to do then."""
        return tuple(_if_at(net, moves) for net, moves in self.moves_from_listed)

    @property
    def moves_from_listed(self) -> list[tuple[Cents, list[Move]]]:
        listed = sorted(self.listed, reverse=True) if self.stage == "changed" else ()
        return [
            (net, [move for move in self._replace(earlier=net).moves if move.amount]) for net in listed if net
        ]


def _if_at(net: Cents, moves: list[Move]) -> tuple[str, str]:
    condition = _("If you paid {amount}:") if net > 0 else _("If you took {amount}:")
    return condition.format(amount=figure(abs(net))), ", ".join(move.text for move in moves) or _(
        "Nothing more"
    )


WagerKey: TypeAlias = tuple[int, int, str, str]
Payouts: TypeAlias = Mapping[WagerKey, Payout]

_known: WeakKeyDictionary[Visit, Payouts] = WeakKeyDictionary()


def payouts_at(visit: Visit) -> Payouts:
    """Every wager that has fallen due by that visit. One that changes nothing gives the same object."""
    unknown = []
    payouts: Payouts = {}
    for earlier in visit.back():
        if earlier in _known:
            payouts = _known[earlier]
            break
        unknown.append(earlier)
    for later in reversed(unknown):
        try:
            if later.before and later.step.before is not later.before.step:
                after = _after_undo(payouts, later)
            else:
                after = _after_key(payouts, later.step)
        except Refusal:  # a stored step that today's rules refuse
            after = payouts
        payouts = _known[later] = payouts if after == payouts else after
    return payouts


def newly_due(visit: Visit) -> list[Payout]:
    """What that visit made due, corrected or changed, highest box first."""
    before = payouts_at(visit.before) if visit.before else {}
    fresh = (
        payout
        for key, payout in payouts_at(visit).items()
        if payout.stage in TO_MOVE - {"earlier"}
        and (key not in before or before[key].net != payout.net or before[key].stage == "waiting")
    )
    return sorted(fresh, key=lambda payout: (-payout.wager.box, payout.wager.position))


def aged(payouts: Payouts) -> Payouts:
    """The payouts at a later moment, when the dealer may or may not have moved their chips."""
    return {key: _aged(payout) for key, payout in payouts.items()}


def _aged(payout: Payout) -> Payout:
    if payout.stage == "changed":
        return payout._replace(listed=payout.listed | {payout.net})
    return payout._replace(stage="earlier") if payout.stage in ("due", "correction") else payout


def all_due(wagers: Iterable[Wager]) -> Payouts:
    """The decided ones of these wagers, as if no chip had moved."""
    return {wager.key: Payout(wager, wager.net) for wager in wagers if wager.net is not None}


def _after_key(before: Payouts, step: Step) -> Payouts:
    state = step.state
    payable = games.game(step.opening.terms.game).payable(state)
    if not (before or payable):
        return before
    due = {wager.key: wager for wager in payable}
    if due == {key: payout.stage == "done" and payout.wager for key, payout in before.items()}:
        return before  # as after most cards
    commands = step.event.commands if isinstance(step.event, Played) else ()
    dealers_draw = state.turn == DEALER and any(
        isinstance(command, c.Deal) and command.at == DEALER for command in commands
    )
    at_end = state.complete or dealers_draw
    # The Enter that ends a bust or a blackjack belongs to the moment at which it fell due.
    if commands and all(isinstance(command, c.Acknowledge) for command in commands):
        if _brought_into_line(before, due, step, at_end) == before:
            return before
    elif any(_moves_play_on(command, step) for command in commands):
        before = dict(_marked_done(before))
    return _brought_into_line(aged(before), due, step, at_end)


def _brought_into_line(before: Payouts, due: Mapping[WagerKey, Wager], step: Step, at_end: bool) -> Payouts:
    wagers = due if before.keys() <= due.keys() else {wager.key: wager for wager in step.result.wagers}
    after = {}
    for key, old in before.items():
        if old.listed:
            after[key] = _revised_after_undo(old, due.get(key), step, at_end)
        elif new := _revised(old, wagers.get(key), step, at_end):
            after[key] = new
    for key, wager in due.items():
        if key not in after:
            after[key] = Payout(wager, wager.net or 0, at_end=at_end)
    return after


def _moves_play_on(command: c.AnyCommand, step: Step) -> bool:
    """Whether it is a card, a decision or the bank's show. Enter may be pressed before any chip has moved."""
    if isinstance(command, c.Show):
        return command.bettor == step.result.bank and not (step.before and step.before.state.complete)
    if isinstance(command, c.ThrowIn):
        return command.spot == DEALER
    return isinstance(command, c.Deal | c.Double | c.Split | c.Surrender)


def _marked_done(payouts: Payouts) -> Iterator[tuple[WagerKey, Payout]]:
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
            return Payout(wager, old.net, "earlier", old.earlier, at_end)
        return old if wager == old.wager else old._replace(wager=wager)
    if old.wager.net is None:
        return old
    if step.held or (old.at_end and not step.state.complete):
        # The keys still to come may well give the same result again.
        return old if old.stage == "done" else old._replace(stage="waiting")
    undecided = wager or _undecided(old.wager)
    return Payout(undecided, 0, "correction", old.net, step.state.complete) if old.net else None


def _undecided(wager: Wager) -> Wager:
    return replace(wager, net=None, reason="")


def _after_undo(now: Payouts, visit: Visit) -> Payouts:
    """The list as it last stood at that step, with whatever it has asked for since."""
    last = next((each for each in visit.back() if each.step is visit.step and each is not visit), None)
    then, after = _known[last] if last else {}, {}
    for key, latest in {**then, **now}.items():
        old = then.get(key)
        figures = _figures(latest) | _figures(old or latest)
        if old and key in now and _ask_alike(old, latest):
            after[key] = _aged(old)
        elif old and old.stage != "waiting" and old.wager.net is not None:
            after[key] = _listed_again(old.wager, figures, old.at_end)
        elif visit.step.state.complete:
            after[key] = _listed_again(_undecided(latest.wager), figures, at_end=True)
        else:
            after[key] = Payout(_undecided(latest.wager), 0, "waiting", listed=figures)
    return after


def _ask_alike(one: Payout, other: Payout) -> bool:
    """Whether the two tell the dealer to move the same chips."""
    return (one.net, one.earlier, one.listed) == (other.net, other.earlier, other.listed) and (
        one.stage != "done" or other.stage == "done"
    )


def _figures(payout: Payout) -> frozenset[Cents]:
    """Each result at which the wager's chips may stand, if they have moved."""
    if payout.listed and payout.stage == "waiting":
        return payout.listed
    return payout.listed | {payout.net, payout.earlier or payout.net}


def _listed_again(wager: Wager, figures: frozenset[Cents], at_end: bool) -> Payout:
    net = wager.net or 0
    if figures == {net}:
        return Payout(wager, net, "earlier", None, at_end, figures)
    if any(figures):
        return Payout(wager, net, "changed", None, at_end, figures)
    return Payout(wager, net, at_end=at_end)  # it was a push, so no chip has moved


def _revised_after_undo(old: Payout, due: Wager | None, step: Step, at_end: bool) -> Payout:
    """A payout that an undo has touched. It asks for nothing until its wager is due or the round is over."""
    if due is None and not step.state.complete:
        return Payout(_undecided(old.wager), 0, "waiting", listed=_figures(old))
    wager = due or _undecided(old.wager)
    if old.stage != "waiting" and old.net == (wager.net or 0):
        return old._replace(wager=wager)
    return _listed_again(wager, _figures(old), at_end)
