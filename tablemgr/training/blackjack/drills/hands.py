"""Calling totals, the dealer's draw, and settling a full table."""

from collections.abc import Callable
from contextlib import suppress

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.commands import DEALER, Spot
from tablemgr.training.blackjack import round_questions
from tablemgr.training.blackjack.situations import (
    BLACKJACK,
    NoSuchSituation,
    Situation,
    Values,
    find_hand,
    own_name,
)
from tablemgr.training.session.question import Question

Wanted = Callable[[int, bool, Values], bool]

# Tens make a total too easy, so a school takes them out.
TOTALS: dict[str, Wanted] = {
    "hard": lambda total, soft, values: len(values) in (3, 4) and total <= 21 and 1 not in values,
    "soft": lambda total, soft, values: soft,
    "hard-ace": lambda total, soft, values: 1 in values and not soft and total <= 21,
    "many-cards": lambda total, soft, values: len(values) >= 5 and total <= 21,
    "bust": lambda total, soft, values: 22 <= total <= 24,
}
DEALER_HANDS: dict[str, Wanted] = {
    "close": lambda total, soft, values: total in (16, 17) and not soft,
    "soft": lambda total, soft, values: soft and 15 <= total <= 19,
    "soft-17": lambda total, soft, values: soft and total == 17,
    "hard-ace": lambda total, soft, values: 1 in values and not soft and 14 <= total <= 18,
    "many-cards": lambda total, soft, values: len(values) >= 5 and 15 <= total <= 18,
}
TABLES = ("any", "blackjack", "insurance", "dealer-bust")


def totals(stage: Situation, kind: str) -> list[Question]:
    values = find_hand(stage.random, lambda *hand: 10 not in hand[2] and TOTALS[kind](*hand))
    box = stage.one_bet(stage.room.least_stake())
    stage.deal({box: values, DEALER.box: stage.plain_up_card()})
    for _value in values[2:]:
        stage.draw()
    return [round_questions.total(stage.state, Spot(box), own_name)]


def dealer(stage: Situation, kind: str) -> list[Question]:
    values = find_hand(stage.random, DEALER_HANDS[kind], stage.rules.dealer_draws)
    plans: dict[int, Values] = {DEALER.box: values}
    for box in stage.boxes(2):
        stage.bet(box)
        plans[box] = (10, stage.random.randint(3, 10))
    stage.deal(plans)
    stage.play_boxes()
    stage.play_dealer(planned_only=True)
    return [round_questions.dealer_draws(stage.state, own_name)]


def full_table(stage: Situation, kind: str) -> list[Question]:
    boxes = stage.boxes(7)
    stage.crowd(boxes, behind=0.35)
    if stage.rules.bettors_per_box > 1 and len(stage.state.bets) == len(boxes):
        with suppress(Refusal):
            stage.bet(boxes[0], stage.room.least_stake())
    plans: dict[int, Values] = {}
    if kind == "blackjack":
        plans[boxes[0]] = BLACKJACK
    elif kind == "insurance":
        plans[DEALER.box] = stage.random.choice((BLACKJACK, (1,)))
    elif kind == "dealer-bust":
        plans[DEALER.box] = find_hand(
            stage.random, lambda total, *_: total in (22, 23), stage.rules.dealer_draws
        )
    stage.deal(plans)
    if stage.state.phase == "insurance":
        for box in boxes[:2]:
            with suppress(Refusal):
                stage.do(c.EvenMoney(box, 1) if stage.state.hands[box][0].blackjack else c.Insure(box, 1))
    stage.play_out()
    if not stage.state.complete:
        raise NoSuchSituation
    return list(round_questions.settlement(stage.state, own_name))
