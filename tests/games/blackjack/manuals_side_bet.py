"""The architecture page's side bet. `test_wager_kinds.py` runs this in a process of its own.

As a pytest plugin, it puts the bet in the list before anything reads that, as a real one would be.
"""

import re
from pathlib import Path

from tablemgr.games import side_bets

PAGE = (Path(__file__).parents[3] / "docs" / "architecture.md").read_text(encoding="utf-8")
DEFINITION, RECORD = re.findall(r"```\w+\n(.*?)```", PAGE.partition("## Adding a side bet")[2], re.DOTALL)[:2]
exec(DEFINITION, vars(side_bets))


def test_the_royal_match_settles_as_the_page_says():
    from tablemgr import api

    (settled,) = api.settle(RECORD)["rounds"]
    assert settled["net"] == {"Anna": f"{RECORD.split()[-1]}.00"}
