"""Adds, corrects, marks and erases a player."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.store import cash, marks
from tablemgr.store.events import MarkKind
from tablemgr.store.rows import Player
from tablemgr.store.text.timeline import joined
from tablemgr.store.text.words import MARKS
from tablemgr_ui.kit import Choice, Dialog, Form, Label, TextField, Tick, restyle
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
            what = joined(self.title.text(), f"{joined(player.name, player.card)} → {joined(name, card)}")
            self._session.write(self, lambda: players.correct(player.id, name, card), self._done, what=what)


class MarkDialog(Dialog):
    def __init__(
        self, over: QWidget, session: Session, player: Player, done: Callable[[Player], object]
    ) -> None:
        self._session, self._player, self._done = session, player, done
        mark = marks.standing(session.pit.books, [player.id]).get(player.id)
        kinds: dict[MarkKind, str] = {kind: _(title) for kind, title in MARKS.items()}
        if mark:
            kinds[""] = _("Neither watched nor excluded")
        form = Form()
        self.kind = form.add(_("Status"), Choice(kinds, mark.kind if mark else None))
        self.reason = form.add(_("Reason"), TextField())
        text = _(
            "When this player is named at any table, supervisors are told. The table shows and says nothing,"
            " and play goes on."
        )
        super().__init__(over, player.label, form, Label(text, "muted", wrap=True), accept=_("Save"))

    def submit(self) -> None:
        players, player = self._session.pit.players, self._player
        mark = partial(players.mark, player.id, self.kind.value(), self.reason.required())
        self._session.write(self, mark, lambda _nothing: self._done(player))


class EraseDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, player: Player, done: Callable[[], object]) -> None:
        self._session, self._player, self._done = session, player, done
        text = _(
            "The name and the card number are removed for good. Every wager and total stays in the books."
            " Older backups, printouts and any note that mentions the name still have it."
        )
        if cash.is_used(session.pit.books):
            text += " " + _("The references of their identity checks are removed too.")
        if marks.standing(session.pit.books, [player.id]):
            text += " " + _("They are excluded or watched: once they are erased, no table will know that.")
        self.sure = Tick(_("I understand that this cannot be undone"))
        title = _("Erase {name}?").format(name=player.label)
        super().__init__(over, title, Label(text, wrap=True), self.sure, accept=_("Erase"))
        restyle(self.accept_button, "kind", "danger")

    def submit(self) -> None:
        if not self.sure.isChecked():
            raise Refusal(_("Tick the box to erase this player"))
        players = self._session.pit.players
        self._session.write(self, lambda: players.erase(self._player.id), lambda _nothing: self._done())
