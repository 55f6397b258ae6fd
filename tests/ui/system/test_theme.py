import subprocess
import sys

import pytest
from PySide6.QtGui import QColor

from tablemgr_ui.felt import GREEN, TRAINING, colours
from tablemgr_ui.kit import Button, Card, Label, ListColumn, TableView
from tablemgr_ui.system.theme import DARK, LIGHT, theme
from tests.ui.faults import contrast

TONES = ("plain", "muted", "pay", "take", "push", "active", "warning")


def over(wash, ground):
    *top, alpha = QColor(wash).getRgbF()
    under = QColor(ground).getRgbF()[:3]
    return QColor.fromRgbF(*(alpha * a + (1 - alpha) * b for a, b in zip(top, under, strict=True)))


@pytest.mark.parametrize("palette", [DARK, LIGHT])
def test_contrast_meets_wcag_aa(palette):
    for tone in TONES:
        for ground in (
            palette.window,
            palette.panel,
            palette.raised,
            palette.control,
            palette.well,
            palette.wash(tone),
        ):
            assert contrast(palette.ink(tone), ground) >= 4.5, (tone, ground)
    assert contrast(palette.on_accent, palette.accent_fill) >= 4.5
    assert (
        min(contrast(palette.focus_on_accent, ground) for ground in (palette.accent_fill, palette.panel)) >= 3
    )
    for outline in (palette.edge, palette.focus):
        assert min(contrast(outline, palette.window), contrast(outline, palette.panel)) >= 3


@pytest.mark.parametrize("cloth", [GREEN, TRAINING])
def test_words_on_the_brightest_cloth_meet_it_too(cloth):
    assert min(contrast(ink, cloth.middle) for ink in (colours.SOFT, colours.MOTTO, colours.WHITE)) >= 4.5
    shaded = over(colours.BOX, cloth.middle)
    assert min(contrast(colours.tone(tone), shaded) for tone in TONES) >= 4.5
    selected = over(colours.SELECTED, shaded)
    assert (
        min(contrast(ink, selected) for ink in (colours.WHITE, colours.GOLD, *map(colours.tone, TONES[2:])))
        >= 4.5
    )
    assert min(contrast(colours.tone(tone), over(colours.PILL, cloth.middle)) for tone in TONES) >= 4.5


def test_a_change_of_text_size_reaches_what_is_already_on_screen(qtbot):
    parts = Label("Words"), Button("Press"), TableView("List", [ListColumn("Name", str)])
    card = Card("", *parts)
    qtbot.addWidget(card)
    parts[-1].records.set_rows(["Anna"])
    card.show()
    for scale, pixels, row in ((1.3, 18, 57), (1, 14, 44)):
        theme.apply(scale=scale)
        assert [part.font().pixelSize() for part in parts] == [pixels] * 3
        assert parts[-1].rowHeight(0) == row


_FONT_SIZES = """
from PySide6.QtWidgets import QApplication, QListView, QMenu, QTableView
from tablemgr_ui.system.theme import theme

app = QApplication(["", "-platform", "windows"])
theme.apply()
for widget in (QListView(), QTableView(), QMenu()):
    widget.ensurePolished()
    print(widget.font().pixelSize())
"""


@pytest.mark.skipif(sys.platform != "win32", reason="It needs Windows's own fonts for lists and menus")
def test_lists_and_menus_take_the_theme_s_font_and_not_the_system_s():
    assert subprocess.check_output([sys.executable, "-c", _FONT_SIZES], text=True).split() == ["14"] * 3
