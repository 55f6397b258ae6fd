"""Merges a duplicate into another player, and takes a merge back."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.store.rows import Player
from tablemgr.store.text.timeline import joined
from tablemgr_ui.kit import Choice, Dialog, Form, Label, TextField
from tablemgr_ui.players.search import OFFERED, MatchList, PlayerSearch, name_and_card
from tablemgr_ui.shell.session import Session


class MergeDialog(Dialog):
    def __init__(
        self, over: QWidget, session: Session, duplicate: Player, done: Callable[[Player], object]
    ) -> None:
        self._session, self._duplicate, self._done = session, duplicate, done
        self.matches = MatchList(_("No player matches"))
        form = Form()
        self.search: TextField = form.add(_("The player to keep"), PlayerSearch(self.matches, opens=False))
        self.outcome = Label(wrap=True)
        title = _("Merge {name} into another player").format(name=name_and_card(duplicate))
        super().__init__(over, title, form, self.matches, self.outcome, accept=_("Merge"), width=620)
        self.search.textChanged.connect(self._find)
        self.matches.chosen.connect(self._describe)
        self._find()

    def _find(self) -> None:
        found = self._session.pit.players.find(self.search.text(), 5 * OFFERED)
        self.matches.records.set_rows([each for each in found if each.id != self._duplicate.id])
        self.outcome.setText(_("Find the player to keep, and pick them with ↓ or a touch."))

    def _describe(self, kept: Player) -> None:
        text = _(
            "The play, cash and any exclusion or watch of {duplicate} will count as those of {name}, whom"
            " either name or card will find. It can be taken back."
        )
        self.outcome.setText(text.format(duplicate=name_and_card(self._duplicate), name=name_and_card(kept)))

    def submit(self) -> None:
        if (kept := self.matches.current()) is None:
            raise Refusal(_("Pick the player to keep"))
        merge = partial(self._session.pit.players.merge, self._duplicate.id, kept.id)
        self._session.write(self, merge, self._done, what=self.outcome.text())


class SeparateDialog(Dialog):
    def __init__(
        self, over: QWidget, session: Session, player: Player, done: Callable[[Player], object]
    ) -> None:
        self._session, self._done = session, done
        form, merged = Form(), session.pit.books.duplicates_of(player.id)
        self.duplicate = form.add(
            _("Merged by mistake"), Choice({each.id: name_and_card(each) for each in merged})
        )
        text = _("They get back what was theirs. What was recorded since the merge stays with {name}.")
        note = Label(text.format(name=player.label), wrap=True)
        super().__init__(over, _("Take a merge back"), form, note, accept=_("Separate"))

    def submit(self) -> None:
        separate = partial(self._session.pit.players.separate, self.duplicate.value())
        what = joined(_("Take a merge back"), self.duplicate.currentText())
        self._session.write(self, separate, self._done, what=what)
