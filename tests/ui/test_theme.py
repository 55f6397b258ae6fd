import pytest
from PySide6.QtGui import QColor

from tablemgr_ui.felt import GREEN, TRAINING, inks
from tablemgr_ui.theme import DARK, LIGHT

TONES = ("plain", "muted", "pay", "take", "push", "active", "warning")


def contrast(*names):
    def luminance(name):
        parts = QColor(name).getRgbF()[:3]
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, names))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("palette", [DARK, LIGHT])
def test_contrast_meets_wcag_aa(palette):
    for tone in TONES:
        for ground in (palette.window, palette.panel, palette.raised, palette.control, palette.wash(tone)):
            assert contrast(palette.ink(tone), ground) >= 4.5, (tone, ground)
    assert contrast(palette.on_accent, palette.accent_fill) >= 4.5
    for outline in (palette.edge, palette.focus):
        assert min(contrast(outline, palette.window), contrast(outline, palette.panel)) >= 3


@pytest.mark.parametrize("cloth", [GREEN, TRAINING])
def test_words_on_the_brightest_cloth_meet_it_too(cloth):
    assert min(contrast(ink, cloth.middle) for ink in (inks.SOFT, inks.MOTTO, inks.WHITE)) >= 4.5
    shaded = QColor(cloth.middle).darker(round(100 / (1 - QColor(inks.BOX).alphaF()))).name()
    assert min(contrast(inks.tone(tone), shaded) for tone in TONES) >= 4.5
