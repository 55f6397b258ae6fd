"""Fitting later keys back into a round after an earlier one has changed. No card is ever invented."""

from operator import ne
from typing import NamedTuple

from msgspec.structs import replace

from tablemgr.cards import Card, is_exact
from tablemgr.errors import Refusal
from tablemgr.games.base import Round, allows
from tablemgr.games.commands import (
    Acknowledge,
    AnyCommand,
    CloseInsurance,
    Deal,
    DealTo,
    Peek,
    Script,
    Spot,
    Stand,
    Start,
)
from tablemgr.games.dialogue import Mend
from tablemgr.games.shoe import SUIT_RULE
from tablemgr.games.state import Opening
from tablemgr.play.events import Mended
from tablemgr.play.keyed_round import Step, replay

_BEFORE_PLAY = (CloseInsurance(), Peek())
"""What Enter means between the deal and the first hand. The up card decides which of them are due."""


class Reread(Mend, frozen=True):
    """The latest mend of an up card made again, taking the later Enters as keyed for the right card."""


class CardLackingSuit(NamedTuple):
    later: int
    """Its index among the commands that follow the mend."""
    spot: Spot
    card: Card


class Refit(NamedTuple):
    """What became of some commands when they were applied to a round."""

    state: Round
    fitted: Script
    held: Script = ()
    """These wait for a hand whose turn has not come: something must be keyed first."""
    dropped: Script = ()
    lacks_suit: CardLackingSuit | None = None
    """The first card that was dropped for want of its rank or suit."""


def apply_all(state: Round, commands: Script) -> Refit:
    """Applies the commands in order, and raises `Refusal` unless every one fits."""
    fitted = []
    for command in commands:
        fitted.append(state.routed(command))
        state = state.apply(fitted[-1])
    return Refit(state, tuple(fitted))


def mended(opening: Opening, script: Script, mend: Mend, held: Script = ()) -> Refit:
    """The whole script after a mend. The mend's own commands must fit; later ones are kept where they do."""
    head = script[: mend.index]
    own = apply_all(replay(opening, head), mend.commands)
    later = script[mend.index + mend.removes :] + held
    if exact := dict(mend.exact_cards):
        later = tuple(replace(each, card=exact[at]) if at in exact else each for at, each in enumerate(later))
    if isinstance(mend, Reread):
        rest = reroute(own.state, later, any_enter=True)
    else:
        rest = (reroute if mend.reroute else refit)(own.state, later)
    return rest._replace(fitted=head + own.fitted + rest.fitted)


def rereading(step: Step) -> Reread | None:
    """The other reading of a mend, if its card changed which Enters are due before the hands play.

    The keys cannot tell whether the dealer followed the screen's prompts or the real card.
    """
    if not isinstance(step.event, Mended) or (before := step.before) is None:
        return None
    changed = (pair for pair in enumerate(zip(before.script, step.script, strict=False)) if ne(*pair[1]))
    index, (old, new) = next(changed, (0, (None, None)))
    if not (isinstance(old, Deal) and isinstance(new, Deal)):
        return None
    head = replay(step.opening, before.script[:index])
    try:
        same = mended(step.opening, before.script, Mend(index, 1, (new,)), before.held)
        if (same.fitted, same.held) != (step.script, step.held):
            return None
        was, now = head.apply(old), head.apply(new)
        for command in before.script[index + 1 :] + before.held:
            if _due_before_play(was) != _due_before_play(now):
                return Reread(index, 1, (new,))
            was, now = was.apply(command), now.apply(command)
    except Refusal:
        pass
    return None


def _due_before_play(state: Round) -> AnyCommand | None:
    return next((command for command in _BEFORE_PLAY if allows(state, command)), None)


def refit(state: Round, commands: Script) -> Refit:
    """Applies later keys again, each to the hand that it was keyed for, holding or dropping the rest."""
    fitted: list[AnyCommand] = []
    dropped: list[AnyCommand] = []
    lacking = None
    for index, command in enumerate(commands):
        spot = command.at
        if spot is not None:
            # A hand that the mend ended early was passed at the table: its Enter need not be keyed now.
            while state.unacknowledged not in (None, spot) and spot == state.turn:
                fitted.append(state.routed(Acknowledge()))
                state = state.apply(fitted[-1])
            if spot not in (state.turn, state.unacknowledged) and _waits(state, command):
                return Refit(state, tuple(fitted), commands[index:], tuple(dropped), lacking)
        try:
            keyed = _as_keyed(state, command)
            if spot not in (None, keyed.at):
                raise Refusal("")
            state = state.apply(keyed)
            fitted.append(keyed)
        except Refusal as refusal:
            if isinstance(command, Start):
                raise
            lacking = lacking or _lacking(refusal, index, command, state)
            if spot is None and _deal_is_short(state, commands[index + 1 :]):
                return Refit(state, tuple(fitted), commands[index:], tuple(dropped), lacking)
            if not isinstance(command, Acknowledge):
                dropped.append(command)
    return Refit(state, tuple(fitted), (), tuple(dropped), lacking)


def _lacking(refusal: Refusal, index: int, command: AnyCommand, state: Round) -> CardLackingSuit | None:
    if refusal.rule != SUIT_RULE or not isinstance(command, Deal | DealTo):
        return None
    spot = command.spot if isinstance(command, DealTo) else state.turn
    return CardLackingSuit(index, spot, command.card) if spot and not is_exact(command.card) else None


def _waits(state: Round, command: AnyCommand) -> bool:
    assert command.at is not None
    # A blackjack's turn never comes, but its Enter does, after the hands before it.
    return state.may_come_to(command.at) or (isinstance(command, Acknowledge) and _is_ahead(state, command))


def _is_ahead(state: Round, command: AnyCommand) -> bool:
    return not state.complete and (state.turn is None or (command.at is not None and command.at > state.turn))


def _deal_is_short(state: Round, later: Script) -> bool:
    """Whether a hand is due a card that no later key gives it, so that the keyer must supply it first."""
    return (
        state.turn is not None and all(command.at != state.turn for command in later) and is_due_card(state)
    )


def is_due_card(state: Round) -> bool:
    return not allows(state, Stand())


def reroute(state: Round, commands: Script, *, any_enter: bool = False) -> Refit:
    """Applies later keys as if pressed again. The first refused is dropped, with all that follow it.

    With `any_enter`, each Enter ends a hand, closes insurance or answers the peek, whichever is due.
    """
    fitted: list[AnyCommand] = []
    for index, command in enumerate(commands):
        try:
            keyed = replace(command, at=None)
            if any_enter and (keyed in _BEFORE_PLAY or isinstance(keyed, Stand | Acknowledge)):
                keyed = _due_before_play(state) or Stand()
            keyed = _as_keyed(state, keyed)
            if state.unacknowledged and keyed.at and not isinstance(keyed, Acknowledge):
                raise Refusal("")
            state = state.apply(keyed)
            fitted.append(keyed)
        except Refusal as refusal:
            if isinstance(command, Start):
                raise
            return Refit(state, tuple(fitted), (), commands[index:], _lacking(refusal, index, command, state))
    return Refit(state, tuple(fitted))


def _as_keyed(state: Round, command: AnyCommand) -> AnyCommand:
    """The command that its key would now give: Enter stands or acknowledges, as the hand calls for."""
    if isinstance(command, Stand | Acknowledge):
        return state.routed(Acknowledge() if state.unacknowledged else Stand())
    return state.routed(command)
