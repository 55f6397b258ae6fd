"""Names a bettor, completing from the house's players."""

import re

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr.errors import Refusal
from tablemgr.games.commands import Spot
from tablemgr.games.dialogue import NameBettor
from tablemgr.games.words import nobody
from tablemgr.i18n import _
from tablemgr.money import quoted
from tablemgr.pit.shift import Shift
from tablemgr_ui.kit import Dialog, Form, TextField
from tablemgr_ui.players.search import OFFERED, MatchList, new_player_row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.sounds import speaker


class NameDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, shift: Shift, seat: NameBettor) -> None:
        self._session, self._shift, self._bettor = session, shift, seat.bettor
        self._named = shift.name_of(seat.bettor) or ""
        self._slipped = False
        form = Form()
        hint = _("↑ and ↓ pick from the list, and − goes back. An empty name leaves the bettor unnamed.")
        self.name = form.add(_("Name or card number"), TextField(self._named), hint=hint)
        self.matches = MatchList(_("No players are known yet."))
        game = shift.table.game
        stand_in = game.bettor_name(nobody, seat.bettor, seat.box, seat.position)
        title = f"{game.spot_name(Spot(seat.box))} · {stand_in}" if seat.box else _("Waiting to bet")
        super().__init__(over, title, form, self.matches, accept=_("Save"))
        self.name.textChanged.connect(self._complete)
        self.name.installEventFilter(self)
        self.matches.clicked.connect(lambda: self.accept())
        self._complete()

    def _complete(self) -> None:
        """Lists the typed name as a new one and the players who match, and picks the only match."""
        typed = self.name.text().strip()
        self._found = found = self._session.pit.players.find(typed, OFFERED)
        new = new_player_row(typed)
        # The new name comes first, so that ↓ never leads from a known player to a twin.
        rows = [new, *found[: OFFERED - 1]] if typed and not self._is_known(typed) else found[:OFFERED]
        self.matches.records.set_rows(rows)
        # Digits that merely begin a card number may be a stake keyed after a slipped /.
        if len(found) == 1 and typed != self._named and _has_letter(typed):
            self.matches.selectRow(len(rows) - 1)

    def _step(self, by: int, wrap: bool) -> None:
        rows, at = self.matches.records.rows, self.matches.currentIndex().row()
        if at < 0 < by:
            self.matches.selectRow(next((index for index, row in enumerate(rows) if row.id), 0))
        elif rows:
            self.matches.selectRow((at + by) % len(rows) if wrap else max(at + by, 0))

    def _is_known(self, text: str) -> bool:
        return bool(self._found and self._session.pit.players.called(text))

    def _could_be_stake(self, text: str) -> bool:
        digits = len(str(self._shift.table.terms.maximum // 100))
        return bool(re.fullmatch(rf"[+*/]*\d{{0,{digits}}}([.,]\d*)?", text))

    def _check_meant(self, text: str) -> None:
        """Refuses to add a player whom the dealer has not picked, if the text may be a slip or too short."""
        if not _has_letter(text) and (self._slipped or self._could_be_stake(text) or not text.isdigit()):
            # What is keyed next by someone who has not looked up is no card number either.
            self._slipped = True
            self.name.selectAll()
            message = _("Nobody has the card number {text}. − goes back; to add it, pick it from the list.")
        elif self._found and _has_letter(text):
            message = _("Several players match {text}: pick one, or add a new one.")
        else:
            return
        speaker.play("refused")
        raise Refusal(message.format(text=quoted(text)), "name")

    def submit(self) -> None:
        picked, text = self.matches.current(), self.name.text().strip()
        if not picked and text == self._named:
            return
        if text and not picked and not self._is_known(text):
            self._check_meant(text)

        def name() -> None:
            player_id = picked.id if picked else ""
            if text and not player_id:
                player_id = self._session.pit.players.named(text).id
            self._shift.name_bettor(self._bettor, player_id)

        self._session.write(self, name)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.name and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            on_keypad, text = bool(event.modifiers() & Qt.KeyboardModifier.KeypadModifier), self.name.text()
            # The keyboard's own hyphen belongs to names such as Jean-Luc, once one has been begun.
            begun = self.name.selectedText() != text and not self._could_be_stake(text)
            if event.text() == "-" and (on_keypad or not begun):
                self.reject()
                return True
            steps: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
            if event.key() in steps or (on_keypad and event.text() == "+" and text):
                self._step(steps.get(event.key(), 1), wrap=event.key() not in steps)
                return True
        return super().eventFilter(watched, event)


def _has_letter(text: str) -> bool:
    return any(sign.isalpha() for sign in text)
