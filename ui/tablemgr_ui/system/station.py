"""Puts this station's preferences into effect."""

from PySide6.QtCore import QObject, QSize, Signal

from tablemgr.i18n import _
from tablemgr.settings_file import UnreadableSettings
from tablemgr_ui.system import preferences
from tablemgr_ui.system.preferences import Preferences
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.system.speech import voice
from tablemgr_ui.system.theme import PALETTES, theme


class Station(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.unreadable = ""
        """Why the file cannot be used. Meanwhile it is not written, and choices last until closing."""
        self.preferences = self._read()
        self._growth = 1.0
        self._apply()

    def _read(self) -> Preferences:
        try:
            stored, self.unreadable = preferences.load(), ""
        except UnreadableSettings as error:
            advice = _(
                "Until it is mended or deleted, this station's choices are not kept, "
                "nor which table it deals."
            )
            stored, self.unreadable = Preferences(), f"{error} {advice}"
        return stored

    def prefer(self, chosen: Preferences) -> None:
        self.preferences = chosen
        self._apply()
        self._read()
        self.changed.emit()
        if not self.unreadable:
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
