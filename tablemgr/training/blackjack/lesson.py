"""The rounds of the chapter on the keys. One that this table's rules have no use for is left out."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple, TypeAlias

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.commands import DEALER, Script
from tablemgr.games.side_bets import BONUS
from tablemgr.i18n import N_, _
from tablemgr.training.blackjack.keying import Keying, KeyingSlip
from tablemgr.training.blackjack.situations import BLACKJACK, NoSuchSituation, Situation, Values
from tablemgr.training.session.classroom import Classroom

SetUp: TypeAlias = Callable[[Situation, str], Keying]


def _middle_box(situation: Situation) -> int:
    return (situation.rules.boxes + 1) // 2


def _stake(situation: Situation, times: int) -> int:
    least = situation.room.least_stake()
    return least * times if least * (times + 1) <= situation.room.terms.maximum else least


def _first_round(situation: Situation, closing: str) -> Keying:
    start, box = situation.state, _middle_box(situation)
    plans: dict[int, Values] = {DEALER.box: (7, 10), box: (5, 6, 9)}
    if box > 1:
        situation.bet(1, _stake(situation, 1))
        plans[1] = (10, 4, 8)
    situation.bet(box, _stake(situation, 2))
    situation.deal(plans)
    situation.play_out()
    return Keying(situation.room, start, situation.script, lesson=closing)


def _split(situation: Situation, closing: str) -> Keying:
    box = _middle_box(situation)
    situation.bet(box, _stake(situation, 2))
    start = situation.state
    with suppress(Refusal):
        situation.bet(box, _stake(situation, 1))
    situation.deal({box: (8, 8, 10, 9), DEALER.box: (7, 10)})
    situation.do(c.Split())
    with suppress(Refusal):
        situation.do(c.Decline(2))
    situation.draw()
    situation.do(c.Stand())
    situation.play_out()
    return Keying(situation.room, start, situation.script[1:], lesson=closing)


def _insurance(situation: Situation, closing: str) -> Keying:
    situation.bet(box := _middle_box(situation), _stake(situation, 2))
    start = situation.state
    situation.deal({box: (10, 9), DEALER.box: BLACKJACK})
    situation.do(c.Insure(box, 1))
    situation.play_out()
    return Keying(situation.room, start, situation.script[1:], lesson=closing)


def _bonus(situation: Situation, closing: str) -> Keying:
    situation.bet(box := _middle_box(situation), _stake(situation, 1))
    start = situation.state
    situation.do(c.SideBet(box, 1, situation.room.least_stake()))
    situation.deal({box: BLACKJACK, DEALER.box: (6,)})
    situation.play_out()
    return Keying(situation.room, start, situation.script[1:], lesson=closing)


def _side_bet(situation: Situation, closing: str) -> Keying:
    others = [side for side in situation.rules.offered if side.kind is not BONUS]
    if not others:
        raise NoSuchSituation
    side = max(others, key=lambda side: side.kind.needs_suits)
    situation.bet(box := _middle_box(situation), _stake(situation, 1))
    start = situation.state
    situation.do(c.SideBet(box, 1, situation.room.least_stake(), side.name))
    situation.deal(situation.plans_for(side, box, side.kind.wins[0]))
    situation.play_out()
    return Keying(situation.room, start, situation.script[1:], lesson=closing)


def _one_decision(own: Values, dealers: Values, decide: Callable[[Situation, int], Script]) -> SetUp:
    """A round that shows the keys for one decision, at a table that allows it."""

    def set_up(situation: Situation, closing: str) -> Keying:
        situation.bet(box := _middle_box(situation), _stake(situation, 2))
        start = situation.state
        situation.deal({box: own, DEALER.box: dealers})
        situation.do(*decide(situation, box))
        situation.play_out()
        return Keying(situation.room, start, situation.script[1:], lesson=closing)

    return set_up


def _for_less(situation: Situation, box: int) -> Script:
    if (least := situation.room.least_stake()) == situation.state.bets[box, 1].amount:
        raise NoSuchSituation
    return c.Double(), c.DoubleFor(1, least)


def _undo(situation: Situation, closing: str) -> Keying:
    situation.bet(box := _middle_box(situation), _stake(situation, 1))
    start = situation.state
    situation.deal({box: (6, 4), DEALER.box: (9, 9)})
    situation.do(c.Double())
    situation.draw(10)
    situation.play_out()
    return Keying(situation.room, start, situation.script[1:], KeyingSlip(3, situation.card(7), 4), closing)


class KeyedExample(NamedTuple):
    title: str
    set_up: SetUp
    closing: str


_EXAMPLES = (
    KeyedExample(
        N_("Bets and a round"),
        _first_round,
        N_("The list says what to pay and take, highest box first. Bets stay for the next round."),
    ),
    KeyedExample(
        N_("A split with a back bettor"),
        _split,
        N_("Each split hand is settled by itself, for each bettor who has a stake on it."),
    ),
    KeyedExample(
        N_("Insurance"),
        _insurance,
        N_("The dealer's blackjack takes the bet, and the insurance is paid at 2:1."),
    ),
    KeyedExample(
        N_("The Bonus"),
        _bonus,
        N_("A blackjack wins the Bonus too. The list shows which chips to cut for each payment."),
    ),
    KeyedExample(
        N_("Side bets"),
        _side_bet,
        N_("A side bet is settled by its own cards, whatever becomes of the main bet."),
    ),
    KeyedExample(
        N_("Surrender"),
        _one_decision((10, 6), (9, 10), lambda situation, box: (c.Surrender(),)),
        N_("Half of the bet goes back, whatever the dealer turns."),
    ),
    KeyedExample(
        N_("Even money against a ten"),
        _one_decision(BLACKJACK, (10, 9), lambda situation, box: (c.EvenMoney(box, 1),)),
        N_("The blackjack is paid 1:1 at once. Insurance does not open against a ten."),
    ),
    KeyedExample(
        N_("Double for less"),
        _one_decision((6, 5), (7, 10), _for_less),
        N_("The hand gets one card, and is settled on the stake and what was added."),
    ),
    KeyedExample(
        N_("Undo, and a double"),
        _undo,
        N_("− takes back one entry at a time, and says which. No slip is ever final."),
    ),
)


def rounds_to_key(room: Classroom) -> Iterator[tuple[str, Keying]]:
    room.least_stake()
    for example in _EXAMPLES:
        with suppress(Refusal, NoSuchSituation):
            task = example.set_up(Situation(room, Random(example.title)), _(example.closing))
            yield _(example.title), task
