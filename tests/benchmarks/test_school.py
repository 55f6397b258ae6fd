"""Every drill, the lesson, the audition and a shoe, under each preset and under random mixtures of rules."""

from functools import partial

import pytest

from tablemgr.games import game
from tests.training.blackjack import test_drills as drills
from tests.training.test_houses import check_lesson_and_audition, check_shoe, mixed_room, preset_room

ROOMS = {name: preset_room(name) for name in game("blackjack").presets}
ROOMS |= {f"mixture-{seed}": mixed_room(seed) for seed in range(20)}
CHECKS = [
    check for check in vars(drills).values() if drills.every_room.mark in getattr(check, "pytestmark", ())
]


@pytest.mark.parametrize("name", ROOMS)
def test_the_whole_school(name, monkeypatch):
    monkeypatch.setattr(drills, "questions", partial(drills.questions, seeds=3))
    assert CHECKS
    for check in CHECKS:
        check(ROOMS[name])
    check_lesson_and_audition(ROOMS[name], len(name))
    check_shoe(ROOMS[name], len(name))
