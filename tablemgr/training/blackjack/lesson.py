"""The guided first lesson. A chapter that this table's rules have no use for is left out."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.commands import DEALER
from tablemgr.i18n import N_, _
from tablemgr.training.blackjack.keying import Keying, KeyingSlip
from tablemgr.training.blackjack.situations import BLACKJACK, NoSuchSituation, Situation, Values
from tablemgr.training.session.classroom import Classroom


def _middle_box(stage: Situation) -> int:
    return (stage.rules.boxes + 1) // 2


def _stake(stage: Situation, times: int) -> int:
    least = stage.room.least_stake()
    return least * times if least * (times + 1) <= stage.room.terms.maximum else least


def _first_round(stage: Situation, closing: str) -> Keying:
    start, box = stage.state, _middle_box(stage)
    plans: dict[int, Values] = {DEALER.box: (7, 10), box: (5, 6, 9)}
    if box > 1:
        stage.bet(1, _stake(stage, 1))
        plans[1] = (10, 4, 8)
    stage.bet(box, _stake(stage, 2))
    stage.deal(plans)
    stage.play_out()
    return Keying(stage.room, start, stage.script, lesson=closing)


def _split(stage: Situation, closing: str) -> Keying:
    box = _middle_box(stage)
    stage.bet(box, _stake(stage, 2))
    start = stage.state
    with suppress(Refusal):
        stage.bet(box, _stake(stage, 1))
    stage.deal({box: (8, 8, 10, 9), DEALER.box: (7, 10)})
    stage.do(c.Split())
    with suppress(Refusal):
        stage.do(c.Decline(2))
    stage.draw()
    stage.do(c.Stand())
    stage.play_out()
    return Keying(stage.room, start, stage.script[1:], lesson=closing)


def _insurance(stage: Situation, closing: str) -> Keying:
    stage.bet(box := _middle_box(stage), _stake(stage, 2))
    start = stage.state
    stage.deal({box: (10, 9), DEALER.box: BLACKJACK})
    stage.do(c.Insure(box, 1))
    stage.play_out()
    return Keying(stage.room, start, stage.script[1:], lesson=closing)


def _bonus(stage: Situation, closing: str) -> Keying:
    stage.bet(box := _middle_box(stage), _stake(stage, 1))
    start = stage.state
    stage.do(c.Bonus(box, 1, stage.room.least_stake()))
    stage.deal({box: BLACKJACK, DEALER.box: (6,)})
    stage.play_out()
    return Keying(stage.room, start, stage.script[1:], lesson=closing)


def _undo(stage: Situation, closing: str) -> Keying:
    stage.bet(box := _middle_box(stage), _stake(stage, 1))
    start = stage.state
    stage.deal({box: (6, 4), DEALER.box: (9, 9)})
    stage.do(c.Double())
    stage.draw(10)
    stage.play_out()
    return Keying(stage.room, start, stage.script[1:], KeyingSlip(3, stage.card(7), 4), closing)


class Chapter(NamedTuple):
    title: str
    stage: Callable[[Situation, str], Keying]
    closing: str


_CHAPTERS = (
    Chapter(
        N_("Bets and a round"),
        _first_round,
        N_("The list says what to pay and take, highest box first. Bets stay for the next round."),
    ),
    Chapter(
        N_("A split with a back bettor"),
        _split,
        N_("Each split hand is settled by itself, for each bettor who has a stake on it."),
    ),
    Chapter(
        N_("Insurance"),
        _insurance,
        N_("The dealer's blackjack takes the bet, and the insurance is paid at 2:1."),
    ),
    Chapter(
        N_("The Bonus"),
        _bonus,
        N_("A blackjack wins the Bonus too. The list shows which chips to cut for each payment."),
    ),
    Chapter(
        N_("Undo, and a double"),
        _undo,
        N_("− takes back one entry at a time, and says which. No slip is ever final."),
    ),
)


def chapters(room: Classroom) -> Iterator[tuple[str, Keying]]:
    room.least_stake()
    for chapter in _CHAPTERS:
        with suppress(Refusal, NoSuchSituation):
            yield _(chapter.title), chapter.stage(Situation(room, Random(chapter.title)), _(chapter.closing))
