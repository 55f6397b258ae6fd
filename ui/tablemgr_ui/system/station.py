"""Puts this station's preferences into effect."""

from PySide6.QtCore import QObject, QSize, Signal

from tablemgr_ui.system import preferences
from tablemgr_ui.system.preferences import Preferences
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.system.speech import voice
from tablemgr_ui.system.theme import PALETTES, theme


class Station(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.preferences = preferences.load()
        self._growth = 1.0
        self._apply()

    def prefer(self, chosen: Preferences) -> None:
        self.preferences = chosen
        self._apply()
        self.changed.emit()
        preferences.save(chosen)

    def fit(self, window: QSize) -> None:
        """Scales text and gaps to the window's size, in steps that stay a little behind the felt's growth."""
        ratio = min(window.width() / 1366, window.height() / 768)
        self._growth = max(round(ratio * 0.85 * 4) / 4, 1)
        self._apply()

    def _apply(self) -> None:
        theme.apply(PALETTES[self.preferences.palette], self.preferences.text_scale, self._growth)
        speaker.enabled = self.preferences.sounds
        speaker.speaks, voice.topics = self.preferences.speech, self.preferences.spoken_topics
