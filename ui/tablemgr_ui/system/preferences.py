"""What this station remembers about its display. None of it belongs to the records."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from tablemgr import home, settings_file
from tablemgr.games.read_back import Topic
from tablemgr.i18n import N_
from tablemgr.records import Record

TEXT_SCALES = {1.0: N_("Normal"), 1.15: N_("Large"), 1.3: N_("Larger")}


class Preferences(Record, frozen=True):
    palette: Literal["dark", "light"] = "dark"
    text_scale: Annotated[float, msgspec.Meta(ge=1, le=2)] = 1.0
    sounds: bool = True
    full_screen: bool = False
    table: str = ""
    """The id of the table that this station deals."""
    speech: bool = False
    """Off until asked for: it is meant for an earpiece, and a new computer has a loudspeaker."""
    speak_cards: bool = False
    speak_payouts: bool = False
    sign: bool = False
    """Whether a second screen shows the players' sign."""
    sign_screen: str = ""
    """The name of the screen for it, where there are several to choose from."""
    language: str = ""
    """As chosen on the first screen. Once there is a house, its language or a person's holds instead."""

    @property
    def spoken_topics(self) -> list[Topic]:
        wanted: dict[Topic, bool] = {"basic": True, "card": self.speak_cards, "payout": self.speak_payouts}
        return [topic for topic in wanted if self.speech and wanted[topic]]


def _path() -> Path:
    return home.settings_folder() / "station.json"


def load() -> Preferences:
    return settings_file.load(_path(), Preferences)


def save(preferences: Preferences) -> None:
    settings_file.save(_path(), preferences)
