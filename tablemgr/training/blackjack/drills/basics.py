"""The drills that follow a single chapter: who wins, doubling, splitting, and the table's own rules."""

from msgspec.structs import replace

from tablemgr.games import commands as c
from tablemgr.games.blackjack.rules import Rules
from tablemgr.games.commands import DEALER, Spot
from tablemgr.training.blackjack import round_questions
from tablemgr.training.blackjack.drills import hands, requests
from tablemgr.training.blackjack.situations import (
    BLACKJACK,
    Situation,
    Values,
    find_hand,
    own_name,
)
from tablemgr.training.session.question import Question

OUTCOMES = ("higher", "lower", "equal", "bust", "dealer-bust")
DOUBLES = ("double", "double", "doubled-total")


def _settled(situation: Situation) -> list[Question]:
    return [replace(asked, story=()) for asked in round_questions.settlement(situation.state, own_name)]


def winner(situation: Situation, kind: str) -> list[Question]:
    """One hand against the dealer's, with no ace and no rule but the first chapter's."""

    def hand(least: int, most: int, *, dealers: bool = False) -> Values:
        def wanted(total: int, soft: bool, values: Values) -> bool:
            return least <= total <= most and len(values) <= 3 and 1 not in values and set(values) != {7}

        return find_hand(situation.random, wanted, situation.rules.dealer_draws if dealers else None)

    bounds = {"higher": (17, 20), "dealer-bust": (23, 26)}.get(kind, (17, 21))
    total = sum(dealers := hand(*bounds, dealers=True))
    least, most = {
        "higher": (total + 1, 21),
        "lower": (total - 3, total - 1),
        "equal": (total, total),
        "bust": (22, 24),
        "dealer-bust": (13, 20),
    }[kind]
    situation.one_hand(hand(least, most), up_card=dealers)
    situation.play_out()
    return _settled(situation)


def doubling(situation: Situation, kind: str) -> list[Question]:
    if kind == "double":
        return requests.allowed(situation, kind)
    total = situation.random.randint(9, 11)
    first = situation.random.choice((1, 1, situation.random.randint(2, 5)))
    box = situation.one_hand((first, total - first))
    situation.do(c.Double())
    situation.draw()
    return [round_questions.total(situation.state, Spot(box), own_name)]


def splits(rules: Rules) -> tuple[str, ...]:
    return ("split", "after-split") if rules.max_hands > 1 else ()


def own_rules(rules: Rules) -> tuple[str, ...]:
    """The rules of this table that many tables lack."""
    in_force = {
        "surrender": rules.surrender,
        "double-for-less": rules.double_for_less,
        "even-money": rules.even_money_against(10),
        "tip-bet": rules.tip_bets,
        "charlie": rules.charlie,
        "three-sevens": rules.three_sevens,
        "dealer-22": rules.dealer_pushes(22),
        "original-bets": "original-bets" in hands.tables(rules),
    }
    return tuple(kind for kind, has_it in in_force.items() if has_it)


def play_own_rule(situation: Situation, box: int, kind: str) -> None:
    """Plays a round in which that rule decides the box's hand."""
    plans: dict[str, tuple[Values, Values]] = {
        "three-sevens": ((7, 7, 7), (9, 10)),
        "dealer-22": ((10, situation.random.randint(3, 10)), (6, 10, 6)),
        "original-bets": ((6, 5), (10, 1)),
    }
    own, dealers = (hands.charlie(situation), (9, 10)) if kind == "charlie" else plans[kind]
    situation.deal({box: own, DEALER.box: dealers})
    if kind == "original-bets":
        situation.do(c.Double())
    situation.play_out()


def own_rule(situation: Situation, kind: str) -> list[Question]:
    if kind in requests.REQUESTS:
        return requests.allowed(situation, kind)
    if kind == "even-money":
        box = situation.one_bet()
        situation.deal({box: BLACKJACK, DEALER.box: (situation.random.choice((9, 10)),)})
        return [round_questions.permission(situation.state, c.EvenMoney(box, 1), own_name)]
    play_own_rule(situation, situation.one_bet(), kind)
    return _settled(situation)
