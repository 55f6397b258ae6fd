"""Adds, corrects and erases a player."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.store.rows import Player
from tablemgr_ui.kit import Dialog, Form, Label, TextField, Tick, restyle
from tablemgr_ui.shell.session import Session


class PlayerDialog(Dialog):
    def __init__(
        self, over: QWidget, session: Session, player: Player | None, done: Callable[[Player], object]
    ) -> None:
        self._session, self._player, self._done = session, player, done
        form = Form()
        self.name = form.add(_("Name"), TextField(player.name if player else ""))
        hint = _("A name or a card number is enough.")
        self.card = form.add(_("Card number"), TextField(player.card if player else ""), hint=hint)
        title = _("Correct a player's details") if player else _("Add a player")
        super().__init__(over, title, form, accept=_("Save"))

    def submit(self) -> None:
        players, player = self._session.pit.players, self._player
        name, card = self.name.text(), self.card.text()
        if player is None:
            self._session.write(self, lambda: players.add(name, card), self._done)
        elif (name, card) != (player.name, player.card):
            self._session.write(self, lambda: players.correct(player.id, name, card), self._done)


class EraseDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, player: Player, done: Callable[[], object]) -> None:
        self._session, self._player, self._done = session, player, done
        text = _(
            "The name and the card number are removed for good. Every wager and total stays in the books."
            " Older backups, printouts and any note that mentions the name still have it."
        )
        self.sure = Tick(_("I understand that this cannot be undone"))
        title = _("Erase {name}?").format(name=player.label)
        super().__init__(over, title, Label(text, wrap=True), self.sure, accept=_("Erase"))
        restyle(self.accept_button, "kind", "danger")

    def submit(self) -> None:
        if not self.sure.isChecked():
            raise Refusal(_("Tick the box to erase this player"))
        players = self._session.pit.players
        self._session.write(self, lambda: players.erase(self._player.id), lambda _nothing: self._done())
