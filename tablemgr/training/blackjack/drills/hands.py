"""Calling totals, the dealer's draw, and settling a full table."""

from collections.abc import Callable
from contextlib import suppress

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.blackjack.rules import Rules
from tablemgr.games.commands import DEALER, Spot
from tablemgr.training.blackjack import round_questions
from tablemgr.training.blackjack.situations import (
    BLACKJACK,
    NoSuchSituation,
    Situation,
    Values,
    count,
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


def tables(rules: Rules) -> tuple[str, ...]:
    """`TABLES`, and one for each of the house's own rules that chance would seldom bring up."""
    own = {
        "charlie": rules.charlie,
        "three-sevens": rules.three_sevens,
        "original-bets": rules.dealer_blackjack_takes == "original" and not rules.peeks_under(10),
    }
    return *TABLES, *(kind for kind, in_force in own.items() if in_force)


def charlie(situation: Situation) -> Values:
    """The cards of a Charlie that would lose on its total."""
    while True:
        values = situation.random.choices(range(1, 5), k=situation.rules.charlie or 0)
        if sum(values) <= 17 and all(count(values[:cards])[0] < 21 for cards in range(len(values) + 1)):
            return values


def totals(situation: Situation, kind: str) -> list[Question]:
    values = find_hand(situation.random, lambda *hand: 10 not in hand[2] and TOTALS[kind](*hand))
    box = situation.one_hand(values, situation.room.least_stake())
    return [round_questions.total(situation.state, Spot(box), own_name)]


def dealer(situation: Situation, kind: str) -> list[Question]:
    values = find_hand(situation.random, DEALER_HANDS[kind], situation.rules.dealer_draws)
    plans: dict[int, Values] = {DEALER.box: values}
    for box in situation.boxes(2):
        situation.bet(box)
        plans[box] = (10, situation.random.randint(3, 10))
    situation.deal(plans)
    situation.play_boxes()
    situation.play_dealer(planned_only=True)
    return [round_questions.dealer_draws(situation.state, own_name)]


def full_table(situation: Situation, kind: str) -> list[Question]:
    boxes = situation.boxes(7)
    situation.crowd(boxes, behind=0.35)
    if situation.rules.bettors_per_box > 1 and len(situation.state.bets) == len(boxes):
        with suppress(Refusal):
            situation.bet(boxes[0], situation.room.least_stake())
    plans: dict[int, Values] = {}
    if kind == "blackjack":
        plans[boxes[0]] = BLACKJACK
    elif kind == "insurance":
        plans[DEALER.box] = situation.random.choice((BLACKJACK, (1,)))
    elif kind == "dealer-bust":
        plans[DEALER.box] = find_hand(
            situation.random, lambda total, *_: total in (22, 23), situation.rules.dealer_draws
        )
    elif kind == "charlie":
        plans[boxes[0]] = charlie(situation)
    elif kind == "three-sevens":
        plans[boxes[0]] = (7, 7, 7)
    elif kind == "original-bets":
        plans = {min(boxes): (6, 5), DEALER.box: (10, 1)}
    situation.deal(plans)
    if kind == "original-bets":
        situation.do(c.Double())
    if situation.state.offers_even_money and situation.random.random() < 0.5:
        bet = situation.state.unpaid_blackjacks()[0]
        situation.do(c.EvenMoney(bet.box, bet.position))
    if situation.state.phase == "insurance":
        for box in boxes[:2]:
            with suppress(Refusal):
                situation.do(
                    c.EvenMoney(box, 1) if situation.state.hands[box][0].blackjack else c.Insure(box, 1)
                )
    situation.play_out()
    if not situation.state.complete:
        raise NoSuchSituation
    return list(round_questions.settlement(situation.state, own_name))
