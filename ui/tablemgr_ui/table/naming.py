"""Names a bettor, completing from the house's players."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr.games.commands import Spot
from tablemgr.games.dialogue import NameBettor
from tablemgr.games.words import nobody
from tablemgr.i18n import _
from tablemgr.pit.shift import Shift
from tablemgr.store.rows import Player
from tablemgr_ui.kit import Dialog, Form, ListColumn, TableView, TextField
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.theme import TOUCH, theme

_OFFERED = 4


class NameDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, shift: Shift, seat: NameBettor) -> None:
        self._session, self._shift, self._bettor = session, shift, seat.bettor
        self._named = shift.name_of(seat.bettor) or ""
        form = Form()
        hint = _("↓ picks from the list. An empty name leaves the bettor unnamed.")
        self.name = form.add(_("Name or card number"), TextField(self._named), hint=hint)
        columns: list[ListColumn[Player]] = [
            ListColumn(_("Name"), lambda player: player.name, stretch=True),
            ListColumn(_("Card number"), lambda player: player.card),
        ]
        self.matches = TableView(_("Known players"), columns)
        self.matches.horizontalHeader().hide()
        self.matches.setFixedHeight(theme.px(TOUCH) * _OFFERED + 6)
        self.matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        game = shift.table.game
        stand_in = game.bettor_name(nobody, seat.bettor, seat.box, seat.position)
        title = f"{game.spot_name(Spot(seat.box))} · {stand_in}"
        super().__init__(over, title, form, self.matches, accept=_("Save"))
        self.name.textChanged.connect(self._complete)
        self.name.installEventFilter(self)
        self.matches.clicked.connect(lambda: self.accept())
        self._complete()

    def _complete(self) -> None:
        typed = self.name.text().strip()
        self.matches.empty = _("A new name: it will be added.") if typed else _("No players are known yet.")
        self.matches.records.set_rows(self._session.pit.books.players(typed, _OFFERED))

    def submit(self) -> None:
        player, text = self.matches.current(), self.name.text().strip()

        def name() -> None:
            chosen = player or (self._session.pit.players.named(text) if text else None)
            self._shift.name_bettor(self._bettor, chosen.id if chosen else "")

        if player or text != self._named:
            self._session.write(self, name)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.name and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            steps: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
            if event.key() in steps:
                self.matches.selectRow(self.matches.currentIndex().row() + steps[event.key()])
                return True
        return super().eventFilter(watched, event)
