"""Is this allowed? Each situation is set up near the edge of a rule, and the engine says which side."""

from collections.abc import Callable
from contextlib import suppress

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.blackjack.betting import bonus_cap, most_insurance
from tablemgr.games.commands import DEALER, AnyCommand, Spot
from tablemgr.training.blackjack import round_questions
from tablemgr.training.blackjack.situations import BLACKJACK, Situation, Values, find_hand, own_name
from tablemgr.training.session.question import Question


def _in_turn(stage: Situation, values: Values) -> int:
    box = stage.one_bet()
    stage.deal({box: values, DEALER.box: stage.plain_up_card()})
    for _value in values[2:]:
        stage.draw()
    return box


def _double(stage: Situation) -> AnyCommand:
    def near_the_edge(total: int, soft: bool, held: Values) -> bool:
        return soft == with_ace and len(held) <= (2 if soft else 3) and 8 <= sum(held) <= 12 and total < 21

    # Chance alone would seldom bring the soft hands, where houses differ most.
    with_ace = stage.random.random() < 0.35
    _in_turn(stage, find_hand(stage.random, near_the_edge))
    return c.Double()


def _split(stage: Situation) -> AnyCommand:
    value = stage.random.randint(1, 9)
    _in_turn(stage, stage.random.choice(((10, 10), (10, 10), (value, value), (9, 10), (2, 2, 2))))
    return c.Split()


def _after_split(stage: Situation) -> AnyCommand:
    value = stage.random.choice((1, 1, 2, 3, 6, 7, 8))
    box = _in_turn(stage, (value, value))
    stage.do(c.Split())
    wish = stage.random.choice((c.Split, c.Double, c.Deal))
    if wish is c.Split:
        stage.draw(value)
        return c.Split(at=Spot(box))
    stage.draw(min(stage.random.randint(9, 11) - value, 9))
    return c.Double(at=Spot(box)) if wish is c.Double else c.Deal(stage.card(), at=Spot(box))


def _surrender(stage: Situation) -> AnyCommand:
    _in_turn(stage, stage.random.choice(((10, 6), (9, 7), (10, 5), (7, 5, 4))))
    return c.Surrender()


def _near(stage: Situation, limit: int) -> int:
    chip, unit = stage.rules.smallest_chip, stage.room.unit
    return max(limit - limit % chip + stage.random.choice((-5 * unit, -chip, 0, 0, chip, 5 * unit)), chip)


def _limits(stage: Situation) -> AnyCommand:
    terms, (box,) = stage.room.terms, stage.boxes(1)
    return stage.newcomer(box, _near(stage, stage.random.choice((terms.minimum, terms.maximum))))


def _back_bet(stage: Situation) -> AnyCommand:
    room = stage.room
    if stage.random.random() < 0.5:
        stake = room.stake(stage.random, 25 * room.unit, room.terms.maximum // 2)
        return stage.newcomer(stage.one_bet(stake), _near(stage, room.terms.maximum - stake))
    box = stage.one_bet(room.least_stake())
    with suppress(Refusal):
        for _bettor in range(stage.rules.bettors_per_box - stage.random.randint(1, 2)):
            stage.bet(box, room.least_stake())
    return stage.newcomer(box, room.usual_stake(stage.random))


def _changed_bet(stage: Situation) -> AnyCommand:
    box = stage.one_bet(stage.room.least_stake())
    if stage.random.random() < 0.6:
        stage.do(c.Start())
        stage.draw(stage.random.choice(BLACKJACK))
    bet = stage.state.bets[box, 1]
    return c.Bet(box, 1, bet.bettor, bet.amount * stage.random.randint(2, 5))


def _bonus(stage: Situation) -> AnyCommand:
    box = stage.one_bet()
    with suppress(Refusal):
        if stage.random.random() < 0.4:
            stage.bet(box)
    return c.Bonus(box, len(stage.state.bets), _near(stage, bonus_cap(stage.room.terms, stage.rules)))


def _insurance(stage: Situation) -> AnyCommand:
    box = stage.one_bet()
    up_card = stage.random.choice((1, 1, 1, 10))
    stage.deal({box: stage.random.choice((BLACKJACK, (10, 10))), DEALER.box: (up_card,)})
    if up_card == 1 and stage.random.random() < 0.4:
        return c.EvenMoney(box, 1)
    return c.Insure(box, 1, _near(stage, most_insurance(stage.state.bets[box, 1].amount, stage.rules)))


REQUESTS: dict[str, Callable[[Situation], AnyCommand]] = {
    "double": _double,
    "split": _split,
    "after-split": _after_split,
    "surrender": _surrender,
    "limits": _limits,
    "back-bet": _back_bet,
    "changed-bet": _changed_bet,
    "bonus": _bonus,
    "insurance": _insurance,
}


def allowed(stage: Situation, kind: str) -> list[Question]:
    command = REQUESTS[kind](stage)
    return [round_questions.permission(stage.state, command, own_name)]
