"""The chance that luck goes as far as something observed."""

from collections.abc import Mapping
from math import exp, expm1, floor, gcd, lgamma, log, log1p, sqrt

MAIN_BET = {
    -8: 0.0002, -6: 0.0020, -4: 0.0425, -2: 0.4330, 0: 0.0865,
    2: 0.3265, 3: 0.0453, 4: 0.0608, 6: 0.0026, 8: 0.0006,
}  # fmt: skip
"""How a blackjack bet ends under good play, in half stakes. It is very nearly a fair bet."""
_MEAN = sum(halves / 2 * chance for halves, chance in MAIN_BET.items())
SWING = sqrt(sum((halves / 2) ** 2 * chance for halves, chance in MAIN_BET.items()) - _MEAN**2)
"""The standard deviation of that bet's result, in stakes."""
_GRID = 2**14
_LEAST = 1e-14


def among(chance: float, looked_at: int) -> float:
    """The chance that at least one of so many things goes that far."""
    return 1.0 if chance >= 1 else -expm1(looked_at * log1p(-max(chance, _LEAST)))


def count_tail(count: int, mean: float, doubt: float) -> float:
    """The chance of at least `count`, where `doubt` is the relative variance of the mean itself.

    This is the negative binomial's tail.
    """
    if count <= 0:
        return 1.0
    shape, odds = 1 / doubt, mean * doubt
    below = sum(
        exp(lgamma(shape + n) - lgamma(shape) - lgamma(n + 1) + n * log(odds) - (n + shape) * log1p(odds))
        for n in range(count)
    )
    return max(1 - below, 0.0)


def share_tail(count: int, out_of: int, share: float, weight: float) -> float:
    """The chance of at least `count`, where the share is only as sure as if `weight` cases had shown it.

    This is the beta-binomial's tail.
    """

    def log_beta(first: float, second: float) -> float:
        return lgamma(first) + lgamma(second) - lgamma(first + second)

    yes, no = share * weight, (1 - share) * weight
    scale = log_beta(yes, no) + log(out_of + 1)
    return sum(
        exp(log_beta(yes + n, no + out_of - n) - log_beta(n + 1, out_of - n + 1) - scale)
        for n in range(count, out_of + 1)
    )


def student_both_tails(score: float, freedom: int) -> float:
    """The chance of a score as far from 0 in Student's t. Odd degrees of freedom are rounded down."""
    freedom -= freedom % 2
    term, total, shrink = 1.0, 0.0, freedom / (freedom + score * score)
    for n in range(1, freedom // 2 + 1):
        total += term
        term *= shrink * (2 * n - 1) / (2 * n)
    return max(1 - sqrt(1 - shrink) * total, 0.0)


def spread_of(stakes: Mapping[int, int]) -> float:
    """The standard deviation of the result of so many bets of each stake."""
    return SWING * sqrt(sum(stake * stake * count for stake, count in stakes.items()))


def win_tail(win: float, stakes: Mapping[int, int]) -> float:
    """The chance of winning at least that much on so many bets of each stake. One below 0 is a bet against.

    The bets' distributions are convolved, since a bell curve misjudges few or unequal stakes. That is exact
    while the results fit the grid. Otherwise each is shared between two points, which keeps its mean.
    """
    import numpy as np

    reach = 10 * spread_of(stakes) + 8 * max(map(abs, stakes))
    if win > reach:
        return 0.0
    step = max(gcd(*stakes) / 2, 2 * reach / _GRID)
    results, chances = np.array(list(MAIN_BET)) / 2, np.array(list(MAIN_BET.values()))
    waves = np.ones(_GRID // 2 + 1, complex)
    for stake, count in stakes.items():
        places = results * stake / step
        below = np.floor(places).astype(int)
        one = np.zeros(_GRID)
        np.add.at(one, below, chances * (below + 1 - places))
        np.add.at(one, below + 1, chances * (places - below))
        waves *= np.fft.rfft(one) ** count
    by_result = np.fft.fftshift(np.fft.irfft(waves))
    return max(float(by_result[max(_GRID // 2 + floor(win / step), 0) :].sum()), 0.0)
