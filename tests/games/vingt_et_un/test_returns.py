"""The engine's returns on a unit staked, against closed-form figures."""

from fractions import Fraction
from itertools import permutations
from random import Random
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from tablemgr import games
from tablemgr.cards import PACK
from tablemgr.games import commands as c
from tablemgr.games.base import run

_ROUNDS = 4000


def staked(number, call=""):
    game = games.game("french")
    opening = game.first_opening(game.terms(1_00, 1_00))
    opening = replace(opening, seats={1: "Dora", 2: "Anna"}, dealer="Dora", dealt=number - 1)
    return run(game.open(opening), (c.Start(), c.Stake("Anna", 1_00, call)))


def outcome(state, pack):
    for card in pack:
        if (state := state.apply(c.Deal(card))).complete:
            return state.result().nets()["Anna"] // 1_00
    raise AssertionError("The round never ended")


@pytest.mark.parametrize(
    ("call", "expected"), [("sympathy", Fraction(-1, 51)), ("antipathy", Fraction(1, 51))]
)
def test_sympathy_and_antipathy_over_every_pair_of_cards(call, expected):
    state = staked(4, call)
    assert Fraction(sum(outcome(state, pair) for pair in permutations(PACK, 2)), 52 * 51) == expected


@pytest.mark.parametrize(
    ("number", "call", "expected"), [(5, "red", 0), (6, "", -1 / 17), (7, "", 0), (8, "", -0.28613)]
)
def test_seeded_play_agrees_within_three_standard_errors(number, call, expected):
    random, state = Random(number), staked(number, call)
    results = [outcome(state, random.sample(PACK, 52)) for _round in range(_ROUNDS)]
    assert fmean(results) == pytest.approx(expected, abs=3 * stdev(results) / _ROUNDS**0.5)
