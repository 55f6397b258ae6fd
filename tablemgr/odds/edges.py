"""The odds of a set of rules, worked out once."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from msgspec.structs import replace

from tablemgr.games import game
from tablemgr.games.blackjack.rules import INSURANCE_PAYS, Rules, SideBetRules, rules_of
from tablemgr.games.state import Terms
from tablemgr.odds.chart import Chart
from tablemgr.odds.figures import BetOdds, MainBet, Odds

Analysis: TypeAlias = tuple[MainBet, Chart]


@lru_cache(maxsize=64)
def analysed(rules: Rules) -> Analysis:
    from tablemgr.odds.analysis import analyse

    return analyse(rules)


def odds_for(terms: Terms, analyse: Callable[[Rules], Analysis] = analysed) -> Odds | None:
    """The odds under some terms; None for a game in which the house has no stake."""
    return odds_of(rules_of(terms.settings), analyse) if game(terms.game).house_banked else None


def odds_of(rules: Rules, analyse: Callable[[Rules], Analysis] = analysed) -> Odds:
    main, chart = analyse(as_played(rules))
    bets = {
        "main": BetOdds(main.edge, main.variance, main.with_other_box),
        **{side.name: _side_bet(side, rules, main) for side in rules.offered},
        "insurance": _insurance(rules, main),
    }
    return Odds(bets, chart)


def as_played(rules: Rules) -> Rules:
    """The rules less those on who may bet what, so that tables which differ only there share an analysis."""
    return replace(
        rules,
        boxes=1,
        bettors_per_box=1,
        maximum_applies_to="box",
        smallest_chip=1,
        rounding="down",
        side_bets=(),
    )


def _side_bet(side: SideBetRules, rules: Rules, main: MainBet) -> BetOdds:
    """A side bet's odds. Only one on the box's blackjack is not taken as independent of the main bets."""
    chances, returns = [win.chance(rules) for win in side.kind.wins], [1 + Fraction(*p) for p in side.prices]
    mean = sum(chance * each for chance, each in zip(chances, returns, strict=True))
    variance = float(sum(chance * each**2 for chance, each in zip(chances, returns, strict=True)) - mean**2)
    if side.kind.on_blackjack:
        with_other_box = mean * returns[0] * rules.blackjack_chance(dealt=1) - mean**2
        return BetOdds(1 - mean, variance, float(with_other_box), returns[0] * main.with_own_blackjack)
    return BetOdds(1 - mean, variance, variance if side.kind.cards == "dealer" else 0.0)


def _insurance(rules: Rules, main: MainBet) -> BetOdds:
    """Insurance's odds, with only the dealer's ace seen. It wins on every box at once."""
    chance, returns = Fraction(16 * rules.decks, 52 * rules.decks - 1), 1 + Fraction(*INSURANCE_PAYS)
    variance, with_main = float(returns**2 * (chance - chance**2)), returns * main.with_insured_blackjack
    return BetOdds(1 - chance * returns, variance, variance, with_main, with_main)
