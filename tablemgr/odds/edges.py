"""The odds of a set of rules, worked out once."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from tablemgr.games import game
from tablemgr.games.blackjack.rules import INSURANCE_PAYS, Rules, SideBetRules, rules_of
from tablemgr.games.state import TIP_BET, Terms
from tablemgr.odds.covariances import covariances
from tablemgr.odds.figures import Analysis, BetOdds, HandBet, Odds


@lru_cache(maxsize=64)
def analysed(rules: Rules) -> Analysis:
    from tablemgr.odds.analysis import analyse

    return analyse(rules)


def odds_for(terms: Terms, analyse: Callable[[Rules], Analysis] = analysed) -> Odds | None:
    """The odds under some terms; None for a game in which the house has no stake."""
    return odds_of(rules_of(terms.settings), analyse) if game(terms.game).house_banked else None


def odds_of(rules: Rules, analyse: Callable[[Rules], Analysis] = analysed) -> Odds:
    return _odds(rules, analyse(as_played(rules)))


@lru_cache(maxsize=64)
def _odds(rules: Rules, found: Analysis) -> Odds:
    bets = {
        "main": _hand_bet(found.main),
        **{side.name: _side_bet(side, rules) for side in rules.offered},
        "insurance": _insurance(rules),
        **({TIP_BET: _hand_bet(found.tip)} if found.tip else {}),
    }
    return Odds(bets, covariances(rules, found, bets), found.chart)


def as_played(rules: Rules) -> Rules:
    """The rules less those that change no analysis, so that tables which differ only there share one."""
    return replace(
        rules,
        boxes=1,
        bettors_per_box=1,
        maximum_applies_to="box",
        smallest_chip=1,
        rounding="down",
        shuffler="shoe",
        double_for_less=False,
        even_money="ace",
        side_bets=(),
    )


def _hand_bet(bet: HandBet) -> BetOdds:
    mean = sum(map(sum, bet.by_dealer))
    return BetOdds(-mean, bet.square - mean**2)


def _side_bet(side: SideBetRules, rules: Rules) -> BetOdds:
    chances, returns = [win.chance(rules) for win in side.kind.wins], [1 + Fraction(*p) for p in side.prices]
    mean = sum(chance * each for chance, each in zip(chances, returns, strict=True))
    square = sum(chance * each**2 for chance, each in zip(chances, returns, strict=True))
    return BetOdds(1 - mean, float(square - mean**2))


def _insurance(rules: Rules) -> BetOdds:
    """Insurance's odds, with only the dealer's ace seen."""
    chance, returns = Fraction(16 * rules.decks, 52 * rules.decks - 1), 1 + Fraction(*INSURANCE_PAYS)
    return BetOdds(1 - chance * returns, float(returns**2 * (chance - chance**2)))
