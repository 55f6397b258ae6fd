"""The field that finds players, and the short list of those who match."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTableView

from tablemgr.i18n import _
from tablemgr.store.rows import Player
from tablemgr.store.text.timeline import joined
from tablemgr_ui.kit import ListColumn, TableView, TextField
from tablemgr_ui.kit.basics import ENTER_KEYS
from tablemgr_ui.system.theme import TOUCH, theme

OFFERED = 4
"""The rows that a `MatchList` shows at once."""


def name_and_card(player: Player) -> str:
    return joined(player.name, player.card)


def new_player_row(typed: str) -> Player:
    """The row that offers to add the typed name. It has no id."""
    return Player("", _("Add “{name}” as a new player").format(name=typed), "", erased=False)


class MatchList(TableView[Player]):
    def __init__(self, empty: str = "") -> None:
        columns: list[ListColumn[Player]] = [
            ListColumn(_("Name"), lambda player: player.name, stretch=True),
            ListColumn(_("Card number"), lambda player: player.card),
        ]
        super().__init__(_("Known players"), columns, empty)
        self.horizontalHeader().hide()
        self.setFixedHeight(theme.px(TOUCH) * OFFERED + 6)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab would pick the first player unasked


class PlayerSearch(TextField):
    """Its list follows the arrows, and Enter if that `opens` a player, while the field keeps the focus."""

    def __init__(self, found: QTableView, *, opens: bool = True) -> None:
        super().__init__(placeholder=_("Find a name or a card number"))
        self.setAccessibleName(self.placeholderText())
        self._found, self._for_list = found, (Qt.Key.Key_Down, Qt.Key.Key_Up, *(ENTER_KEYS if opens else ()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in self._for_list:
            self._found.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)
