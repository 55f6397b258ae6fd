"""The odds of a set of rules, worked out once."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from msgspec.structs import replace

from tablemgr.games import game
from tablemgr.games.blackjack.rules import INSURANCE_PAYS, Rules, rules_of
from tablemgr.games.state import Terms
from tablemgr.money import Ratio
from tablemgr.odds.chart import Chart
from tablemgr.odds.figures import MainBet, Odds, SideBet

Analysis: TypeAlias = tuple[MainBet, Chart]


@lru_cache(maxsize=64)
def analysed(rules: Rules) -> Analysis:
    from tablemgr.odds.analysis import analyse

    return analyse(rules)


def odds_for(terms: Terms, analyse: Callable[[Rules], Analysis] = analysed) -> Odds | None:
    """None for a game in which the house has no stake."""
    return odds_of(rules_of(terms.settings), analyse) if game(terms.game).house_banked else None


def odds_of(rules: Rules, analyse: Callable[[Rules], Analysis] = analysed) -> Odds:
    main, chart = analyse(as_played(rules))
    two_blackjacks = _blackjack(rules.decks) * _blackjack(rules.decks, dealt=1)
    return Odds(main, _bonus(rules), _insurance(rules), two_blackjacks, chart)


def as_played(rules: Rules) -> Rules:
    """Rules that differ only in who may bet what share one analysis."""
    return replace(
        rules,
        boxes=1,
        bettors_per_box=1,
        maximum_applies_to="box",
        smallest_chip=1,
        rounding="down",
        bonus_pays=None,
        bonus_cap=1,
        bonus_for="any",
    )


def bonus_edge(rules: Rules) -> Fraction | None:
    return bonus.edge if (bonus := _bonus(rules)) else None


def insurance_edge(rules: Rules) -> Fraction:
    """With only the dealer's ace seen."""
    return _insurance(rules).edge


def _blackjack(decks: int, dealt: int = 0) -> Fraction:
    """The chance of one, after `dealt` others."""
    cards = 52 * decks - 2 * dealt
    return Fraction(2 * (4 * decks - dealt) * (16 * decks - dealt), cards * (cards - 1))


def _side_bet(chance: Fraction, pays: Ratio) -> SideBet:
    return SideBet(chance, 1 + Fraction(*pays))


def _bonus(rules: Rules) -> SideBet | None:
    return _side_bet(_blackjack(rules.decks), rules.bonus_pays) if rules.bonus_pays else None


def _insurance(rules: Rules) -> SideBet:
    return _side_bet(Fraction(16 * rules.decks, 52 * rules.decks - 1), INSURANCE_PAYS)
