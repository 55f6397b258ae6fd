"""The count that somebody's bets would imply if they were counting. It is worked out without seeing a card.

This smooths a hidden Markov model: the count wanders from 0 at each shuffle, and a higher bet mostly
means a higher count. A poor guess here can hide a counter, but cannot accuse anybody.
"""

import numpy as np

from tablemgr.odds.hands import Flags, Floats, Ints

_COUNTS = np.linspace(-4, 4, 41)
"""In units of the count's spread at the middle of a shoe."""
_SPREADS = np.geomspace(0.05, 4, 32)
_MOVES = np.exp(-(((_COUNTS[:, None] - _COUNTS) / _SPREADS[:, None, None]) ** 2) / 2)
_MOVES /= _MOVES.sum(axis=2, keepdims=True)
"""For each of `_SPREADS`, the chance of going from each count to each other."""
_SLACK = 0.25
"""How far from the true count a counter's own may be."""
_SLIPS = 0.1
"""The share of a counter's bets that are any of their usual ones, whatever the count."""
_STRAYS = 0.12
"""Some counters make this share at random for cover, a large bet as often as a small one."""
_SMALL = 0.25
"""Some counters vary their bets at random within this lowest part of their range."""


def implied_count(amounts: Floats, known: Flags, shoe: Ints, depth: Floats) -> Floats:
    """For each round, from the `amounts` in the rounds where they are `known`."""
    variance = depth / (1 - depth)
    staked = amounts[known]
    small = staked.min() + _SMALL * np.ptp(staked)
    usual = _below(_COUNTS[:, None] / np.sqrt(variance[known] + _SLACK**2)).mean(axis=1)
    ways = _fit(staked, usual), _fit(staked, usual, strays=True), _fit(np.maximum(staked, small), usual)
    fits = np.ones((len(amounts), len(ways), len(_COUNTS)))
    fits[known] = np.stack(ways, axis=1)
    chances, likelihoods = _smoothed(fits, shoe, variance)
    implied: Floats = chances[:, likelihoods.argmax()] @ _COUNTS
    return implied


def _below(deviations: Floats) -> Floats:
    """Close to the normal distribution function."""
    share: Floats = (1 + np.tanh(0.85 * deviations)) / 2
    return share


def _fit(amounts: Floats, usual: Floats, *, strays: bool = False) -> Floats:
    """How much likelier each amount is at each count, given the `usual` share of rounds below each count.

    The top tenth of the amounts goes with the top tenth of the counts, and so on, so no ramp is assumed.
    """
    _amounts, which, times = np.unique(amounts, return_inverse=True, return_counts=True)
    shares = times / len(amounts)
    idle = np.minimum(_STRAYS / len(shares), 0.7 * shares) if strays else _SLIPS * shares
    meant = (shares - idle).cumsum()
    steps = np.r_[-np.inf, np.interp(meant[:-1] / meant[-1], usual, _COUNTS), np.inf]
    chances = idle[:, None] + meant[-1] * np.diff(_below((steps[:, None] - _COUNTS) / _SLACK), axis=0)
    fit: Floats = (chances / shares[:, None])[which]
    return fit


def _smoothed(fits: Floats, shoe: Ints, variance: Floats) -> tuple[Floats, Floats]:
    """The chance of each count, by round and way of reading the bets; and each way's log likelihood."""
    place = np.arange(len(shoe)) - np.searchsorted(shoe, shoe)
    gained = variance - np.where(place, np.roll(variance, 1), 0)
    move = np.searchsorted(_SPREADS[:-1], np.sqrt(gained))
    by_place = [np.flatnonzero(place == each) for each in range(place.max() + 1)]
    forward, backward, likelihoods = np.empty_like(fits), np.ones_like(fits), np.zeros(fits.shape[1])
    for rows in by_place:  # every shoe at once
        moves = _MOVES[move[rows]]
        before = forward[rows - 1] @ moves if place[rows[0]] else moves[:, None, len(_COUNTS) // 2]
        chances = before * fits[rows]
        total = chances.sum(axis=2, keepdims=True)
        forward[rows] = chances / total
        likelihoods += np.log(total).sum(axis=(0, 2))
    for rows in by_place[:0:-1]:
        chances = (backward[rows] * fits[rows]) @ _MOVES[move[rows]].transpose(0, 2, 1)
        backward[rows - 1] = chances / chances.sum(axis=2, keepdims=True)
    both = forward * backward
    return both / both.sum(axis=2, keepdims=True), likelihoods
