"""An evening of each format must carry on in every later release. Never change the stored ones."""

import shutil
from pathlib import Path

import pytest

from tablemgr.evening.log import FORMAT, EveningLog, LaterEvening
from tablemgr.evening.party import Evening
from tests.evening.test_evening import key

FOLDER = Path(__file__).parent / "evenings"


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_stored_evening_carries_on_in_mid_round(number, tmp_path):
    path = Path(shutil.copy(FOLDER / f"{number}.jsonl", tmp_path))
    evening = Evening(EveningLog(path))
    counters = {"Maximiliane": 11, "Enzo": 3, "Chloé": 2, "Bruno": 0, "Anna": -2, "Mei": -2, "Dora": -12}
    assert evening.totals == {name: 100 * count for name, count in counters.items()}
    assert (evening.counter_value, evening.table.state.variation.title) == (50, "Blind")
    key(evening, "// " * 6)
    assert Evening(EveningLog(path)).totals["Enzo"] == -2_00  # his stake had been mended from 3 to 5


def test_an_evening_of_a_later_format_is_told_from_a_damaged_one(tmp_path):
    path = tmp_path / "0001.jsonl"
    path.write_text(f'{{"evening_format": {FORMAT + 1}, "more": 1}}\n[{{"type": "evening.unheard-of"}}]\n')
    with pytest.raises(LaterEvening):
        Evening(EveningLog(path))
