"""Is this allowed? Each situation is set up near the edge of a rule, and the engine says which side."""

from collections.abc import Callable
from contextlib import suppress

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.blackjack.betting import most_insurance
from tablemgr.games.blackjack.rules import Rules
from tablemgr.games.commands import DEALER, AnyCommand, Spot
from tablemgr.games.state import TIP_BET
from tablemgr.training.blackjack import round_questions
from tablemgr.training.blackjack.situations import BLACKJACK, Situation, Values, find_hand, own_name
from tablemgr.training.session.question import Question


def _double(situation: Situation) -> AnyCommand:
    def near_the_edge(total: int, soft: bool, held: Values) -> bool:
        return soft == with_ace and len(held) <= (2 if soft else 3) and 8 <= sum(held) <= 12 and total < 21

    # Chance alone would seldom bring the soft hands, where houses differ most.
    with_ace = situation.random.random() < 0.35
    situation.one_hand(find_hand(situation.random, near_the_edge))
    return c.Double()


def _split(situation: Situation) -> AnyCommand:
    value = situation.random.randint(1, 9)
    situation.one_hand(situation.random.choice(((10, 10), (10, 10), (value, value), (9, 10), (2, 2, 2))))
    return c.Split()


def _after_split(situation: Situation) -> AnyCommand:
    value = situation.random.choice((1, 1, 2, 3, 6, 7, 8))
    box = situation.one_hand((value, value))
    situation.do(c.Split())
    request = situation.random.choice((c.Split, c.Double, c.Deal))
    if request is c.Split:
        situation.draw(value)
        return c.Split(at=Spot(box))
    situation.draw(min(situation.random.randint(9, 11) - value, 9))
    return c.Double(at=Spot(box)) if request is c.Double else c.Deal(situation.card(), at=Spot(box))


def _surrender(situation: Situation) -> AnyCommand:
    held = situation.random.choice(((10, 6), (9, 7), (10, 5), (7, 5, 4)))
    up_card = situation.random.choice(((1, 7), (10, 7), ())) if situation.rules.surrender else ()
    situation.one_hand(held, up_card=up_card)
    return c.Surrender()


def _double_for_less(situation: Situation) -> AnyCommand:
    box = situation.one_hand(situation.random.choice(((6, 4), (6, 5), (8, 3))))
    situation.do(c.Double())
    stake = situation.state.bets[box, 1].amount
    return c.DoubleFor(1, _near(situation, situation.random.choice((stake // 2, stake))))


def _tip_bet(situation: Situation) -> AnyCommand:
    room = situation.room
    box = situation.one_bet(room.stake(situation.random, low=room.terms.maximum // 2))
    if situation.random.random() < 0.3:
        situation.do(c.Start())
        situation.draw()
    return c.SideBet(
        box, 1, _near(situation, situation.random.choice((room.unit, room.terms.maximum))), TIP_BET
    )


def _near(situation: Situation, limit: int) -> int:
    chip, unit = situation.rules.smallest_chip, situation.room.unit
    return max(limit - limit % chip + situation.random.choice((-5 * unit, -chip, 0, 0, chip, 5 * unit)), chip)


def _limits(situation: Situation) -> AnyCommand:
    terms, (box,) = situation.room.terms, situation.boxes(1)
    return situation.newcomer(box, _near(situation, situation.random.choice((terms.minimum, terms.maximum))))


def _back_bet(situation: Situation) -> AnyCommand:
    room = situation.room
    if situation.random.random() < 0.5:
        stake = room.stake(situation.random, 25 * room.unit, room.terms.maximum // 2)
        return situation.newcomer(situation.one_bet(stake), _near(situation, room.terms.maximum - stake))
    box = situation.one_bet(room.least_stake())
    with suppress(Refusal):
        for _bettor in range(situation.rules.bettors_per_box - situation.random.randint(1, 2)):
            situation.bet(box, room.least_stake())
    return situation.newcomer(box, room.usual_stake(situation.random))


def _changed_bet(situation: Situation) -> AnyCommand:
    box = situation.one_bet(situation.room.least_stake())
    if situation.random.random() < 0.6:
        situation.do(c.Start())
        situation.draw(situation.random.choice(BLACKJACK))
    bet = situation.state.bets[box, 1]
    return c.Bet(box, 1, bet.bettor, bet.amount * situation.random.randint(2, 5))


def _side_bet(situation: Situation) -> AnyCommand:
    box = situation.one_bet()
    with suppress(Refusal):
        if situation.random.random() < 0.4:
            situation.bet(box)
    side = situation.any_side_bet()
    amount = _near(situation, side.cap(situation.room.terms))
    return c.SideBet(box, len(situation.state.bets), amount, side.name)


def _insurance(situation: Situation) -> AnyCommand:
    box = situation.one_bet()
    up_card = situation.random.choice((1, 1, 1, 10))
    situation.deal({box: situation.random.choice((BLACKJACK, (10, 10))), DEALER.box: (up_card,)})
    if (up_card == 1 or situation.rules.even_money != "ace") and situation.random.random() < 0.4:
        return c.EvenMoney(box, 1)
    return c.Insure(
        box, 1, _near(situation, most_insurance(situation.state.bets[box, 1].amount, situation.rules))
    )


REQUESTS: dict[str, Callable[[Situation], AnyCommand]] = {
    "double": _double,
    "split": _split,
    "after-split": _after_split,
    "surrender": _surrender,
    "limits": _limits,
    "back-bet": _back_bet,
    "changed-bet": _changed_bet,
    "bonus": _side_bet,
    "insurance": _insurance,
    "double-for-less": _double_for_less,
    "tip-bet": _tip_bet,
}


def kinds(rules: Rules) -> tuple[str, ...]:
    wanted = {
        "after-split": rules.max_hands > 1,
        "double-for-less": rules.double_for_less,
        "tip-bet": rules.tip_bets,
    }
    return tuple(kind for kind in REQUESTS if wanted.get(kind, True))


def allowed(situation: Situation, kind: str) -> list[Question]:
    command = REQUESTS[kind](situation)
    return [round_questions.permission(situation.state, command, own_name)]
