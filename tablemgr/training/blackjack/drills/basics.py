"""The drills that follow a single chapter: who wins, doubling, splitting, and the table's own rules."""

from msgspec.structs import replace

from tablemgr.games import commands as c
from tablemgr.games.blackjack.rules import Rules
from tablemgr.games.commands import DEALER, Spot
from tablemgr.training.blackjack import round_questions
from tablemgr.training.blackjack.drills import hands, requests
from tablemgr.training.blackjack.situations import (
    BLACKJACK,
    NoSuchSituation,
    Situation,
    Values,
    find_hand,
    own_name,
)
from tablemgr.training.session.question import Question

OUTCOMES = ("higher", "lower", "equal", "bust", "dealer-bust")
DOUBLES = ("double", "double", "doubled-total")


def _settled(situation: Situation) -> list[Question]:
    situation.play_out()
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


def deal_own_rule(situation: Situation, kind: str, stake: int = 0) -> int:
    """Deals a hand that the rule decides, and returns its box."""
    if kind == "charlie":
        return situation.one_hand(hands.charlie(situation), stake, (9, 10))
    if kind == "three-sevens":
        return situation.one_hand((7, 7, 7), stake, (9, 10))
    if kind == "dealer-22":
        return situation.one_hand((10, situation.random.randint(3, 10)), stake, (6, 10, 6))
    if kind != "original-bets":
        raise NoSuchSituation
    box = situation.one_hand((6, 5), stake, (10, 1))
    situation.do(c.Double())
    return box


def own_rule(situation: Situation, kind: str) -> list[Question]:
    if kind in requests.REQUESTS:
        return requests.allowed(situation, kind)
    if kind == "even-money":
        box = situation.one_bet()
        situation.deal({box: BLACKJACK, DEALER.box: (situation.random.choice((9, 10)),)})
        return [round_questions.permission(situation.state, c.EvenMoney(box, 1), own_name)]
    deal_own_rule(situation, kind)
    return _settled(situation)
