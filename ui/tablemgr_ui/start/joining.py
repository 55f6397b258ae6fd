"""A new station joins a house that is already on a server."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.journal.address import Address
from tablemgr.server.joining import join_file, password_advice
from tablemgr_ui.background.jobs import Job
from tablemgr_ui.kit import Button, Card, Label, column, row
from tablemgr_ui.settings.server_form import ServerForm


class JoinPage(QWidget):
    def __init__(
        self,
        release_file: Callable[[], Path],
        joined: Callable[[Address, str], object],
        back: Callable[[], object],
    ) -> None:
        """`release_file` closes the station's file and returns its path. `joined` is given any warning."""
        super().__init__()
        self._release_file, self._joined = release_file, joined
        self.form = ServerForm(_("Join the server"), self._join, Button(_("Back"), back, "quiet"))
        text = _(
            "This computer takes the house, its staff and its tables from the server. Then sign in as usual."
        )
        card = Card(_("Join a pit’s server"), Label(text, "muted", wrap=True), self.form)
        centred = row(None, card, None)
        centred.setStretch(1, 3)
        self.setLayout(column(None, centred, None, margin=20))
        self.setFocusProxy(self.form)

    def _join(self, address: Address, name: str) -> None:
        def done(remembered: bool) -> None:
            self._joined(address, "" if remembered else password_advice())

        Job(self, join_file, self._release_file(), address, name, done=done, failed=self.form.finish)
