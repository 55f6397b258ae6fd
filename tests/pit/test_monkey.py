"""Nothing that can be keyed crashes, is lost by a restart, spoils the records or spoils the export.

For a longer run, give a number of seeds in `TABLEMGR_MONKEY_SEEDS`.
"""

import os

import pytest

from tablemgr.review.verification import verify
from tests.pit.helpers import new_pit
from tests.pit.monkey import GAMES, Monkey


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(100, 100 + int(os.environ.get("TABLEMGR_MONKEY_SEEDS", 2))))
def test_keys_touches_menus_and_remedies_at_random(tmp_path, game, seed):
    monkey = Monkey(new_pit(tmp_path / "records.db"), game, seed)
    try:
        for _spell in range(6):
            monkey.play(100)
            monkey.restart()
        verification = verify(monkey.pit.books)
        assert (verification.finding, verification.differing) == (None, 0)
        assert monkey.assert_export_settles()
    finally:
        monkey.pit.close()
