"""A field for a player's name or card number, over a list of those who match."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.money import quoted
from tablemgr.pit.gateway import Pit
from tablemgr.store.rows import Player
from tablemgr_ui.kit import Form, TextField, column
from tablemgr_ui.players.search import OFFERED, MatchList, new_player_row

_STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class PlayerField(QWidget):
    def __init__(
        self, pit: Pit, label: str, chosen: Player | None = None, likely: Sequence[Player] = ()
    ) -> None:
        """The `likely` players are listed until something is typed."""
        super().__init__()
        self._pit, self._chosen, self._likely = pit, chosen, likely
        form, hint = Form(), _("A name or a card number. ↑ and ↓ pick from the list.")
        self.name = form.add(label, TextField(chosen.label if chosen else ""), hint=hint)
        self.matches = MatchList()
        self.setLayout(column(form, self.matches))
        self.name.textChanged.connect(self._complete)
        self.name.installEventFilter(self)
        self._complete()

    def _complete(self) -> None:
        """Picks the only match. A new player is added only when picked, or when nobody has such a name."""
        players, typed = self._pit.players, self.name.text().strip()
        if self._chosen and typed == self._chosen.label:
            rows, picked = [self._chosen], [self._chosen]
        elif typed:
            found, exact = players.find(typed, OFFERED - 1), players.called(typed)
            new = new_player_row(typed)
            rows = exact or [*found, new]
            picked = exact or ([] if typed.isdigit() else found or [new])
        else:
            rows, picked = list(self._likely), []
        self.matches.records.set_rows(rows)
        if len(picked) == 1:
            self.matches.selectRow(rows.index(picked[0]))

    @property
    def is_empty(self) -> bool:
        return not self.name.text().strip() and self.matches.current() is None

    def player_id(self) -> str:
        """The player who is picked. One who is new is added now, so call it last, inside a write."""
        if (picked := self.matches.current()) is None:
            typed = quoted(self.name.required())
            self.name.refuse(_("Pick from the list who is meant by {text}").format(text=typed))
        return picked.id or self._pit.players.named(self.name.text()).id

    def step(self, by: int) -> None:
        """Picks the next player or the one before. Between the last and the first, nobody is picked."""
        at = (self.matches.currentIndex().row() + by + 1) % (len(self.matches.records.rows) + 1) - 1
        self.matches.setCurrentIndex(self.matches.records.index(at, 0))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _STEPS:
            self.step(_STEPS[event.key()])
            return True
        return False
