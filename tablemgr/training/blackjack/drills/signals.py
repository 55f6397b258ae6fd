"""Players' hand signals: what each means, and whether the rules allow it."""

from functools import partial

from msgspec.structs import replace

from tablemgr.games import commands as c
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.words import hand_name
from tablemgr.games.commands import AnyCommand
from tablemgr.games.view import Names
from tablemgr.i18n import N_, _
from tablemgr.training.blackjack import player_requests, round_questions
from tablemgr.training.blackjack.chip_felt import GESTURES, ChipFelt, HandSignal, StakeView
from tablemgr.training.blackjack.masked_view import masked
from tablemgr.training.blackjack.situations import Situation, find_hand, own_name
from tablemgr.training.session.forms import NO, Pick
from tablemgr.training.session.question import Question

REFUSE = "0"
HOW_TO_ANSWER = N_("Answer each signal with its key. Press 0 to refuse what the rules do not allow.")
_SIGNALS: dict[type, tuple[HandSignal, str, str]] = {
    c.Deal: ("hit", "1", N_("Hit")),
    c.Stand: ("stand", "2", N_("Stand")),
    c.Double: ("double", "3", N_("Double")),
    c.Split: ("split", "4", N_("Split")),
    c.Surrender: ("surrender", "5", N_("Surrender")),
}
"""Each decision's signal, and the key and the label of its answer."""


def legend() -> ChipFelt:
    meanings = tuple((signal, f"{key} · {_(label)}") for signal, key, label in _SIGNALS.values())
    return ChipFelt((), (), "", legend=meanings)


def is_signalled(state: BlackjackRound, command: AnyCommand) -> bool:
    """Whether it is a player's decision. A split hand's second card, and a double's, come unasked."""
    if state.phase != "playing" or state.turn is None or type(command) not in _SIGNALS:
        return False
    return state.hand(state.turn).may_decide


def signal_question(state: BlackjackRound, command: AnyCommand, names: Names) -> Question:
    """The hand in turn signals that decision. Only the picture says which it is."""
    spot = state.turn
    assert spot is not None
    signal, answer, _label = _SIGNALS[type(command)]
    hand, added = hand_name(state, spot), None
    if isinstance(command, c.Stand):
        working: tuple[str, ...] = (_("{hand} wants no more cards.").format(hand=hand),)
    else:
        working = (player_requests.request(state, command, names)[2],)
    if not isinstance(command, c.Stand | c.Deal):
        ruling = round_questions.permission(state, command, names)
        answer, working = REFUSE if ruling.answer == NO else answer, (*working, *ruling.working)
    if isinstance(command, c.Double | c.Split):
        added = StakeView(_("Added"), (state.bets_on(spot.box)[0].amount,))
    felt = partial(masked, state, names, spot, offered=added)
    options = (*((key, _(label)) for _signal, key, label in _SIGNALS.values()), (REFUSE, _("Refuse it")))
    return Question(
        _("{hand} signals. What do you do?").format(hand=hand),
        Pick(options),
        answer,
        (_(GESTURES[signal]), *working),
        replace(felt(), signal=signal),
        state,
        command,
        (_(HOW_TO_ANSWER),),
        revealed=replace(felt(totals=True, counted=True), signal=signal),
    )


def read_signal(situation: Situation, kind: str) -> list[Question]:
    """The cards are no clue to the signal, as players do not all play by the book."""
    value = situation.random.randint(2, 9)
    any_two = find_hand(situation.random, lambda total, soft, held: len(held) == 2 and total < 19)
    situation.one_hand(
        (value, value) if situation.random.random() < (0.7 if kind == "split" else 0.3) else any_two
    )
    decision = next(decision for decision, (signal, *_answer) in _SIGNALS.items() if signal == kind)
    command = c.Deal(situation.card()) if decision is c.Deal else decision()
    return [signal_question(situation.state, command, own_name)]
