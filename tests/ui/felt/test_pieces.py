from itertools import combinations
from math import dist

from PySide6.QtGui import QColor

from tablemgr_ui.felt.pieces import chip_colour


def test_large_chips_that_one_house_may_have_differ_in_colour():
    chips = [step * 10**power for power in range(3, 9) for step in (1_00, 2_00, 2_50, 5_00)]
    colours = {chip: QColor(chip_colour(chip)).getRgb() for chip in (100_00, 500_00, *chips)}
    assert (
        min(dist(colours[low], colours[high]) for low, high in combinations(colours, 2) if high <= 1000 * low)
        > 50
    )
