"""A server's address, with its connection test. Settings and the first start both show it."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QLineEdit, QWidget

from tablemgr.errors import Unreadable
from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr.journal.address import Address
from tablemgr.server.joining import Findings, try_server
from tablemgr_ui.background.jobs import Job
from tablemgr_ui.kit import Button, Form, NoticeBar, TextField, column, row


class ServerForm(QWidget):
    def __init__(self, accept: str, on_accept: Callable[[Address, str], object], *buttons: QWidget) -> None:
        """`on_accept` is given the address and the station's name, and must lead to a call of `finish`."""
        super().__init__()
        self._on_accept = on_accept
        self.known: Address | None = None
        """The address in use, whose password need not be typed again."""
        form = Form(2)
        self.url = form.add(
            _("Server’s address"),
            TextField(placeholder="postgresql://tablemgr_station@host/pit", longest=1000),
            hint=_("Options such as ?sslmode=verify-full are passed on to PostgreSQL."),
            span=2,
        )
        self.password = form.add(
            _("Password"), TextField(), hint=_("Kept in this computer’s key store, never in a settings file.")
        )
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self.name = form.add(_("This station’s name"), TextField(), hint=_("As the pit screen will show it."))
        self.notice = NoticeBar()
        self.test_button = Button(_("Test the connection"), self._test)
        self.accept_button = Button(accept, self._accept, "primary")
        self.setLayout(column(form, self.notice, row(*buttons, None, self.test_button, self.accept_button)))
        self.setFocusProxy(self.url)
        self.url.editingFinished.connect(self._hide_password)
        self._key_password, self._busy = "", False

    def show_address(self, address: Address) -> None:
        self.url.setText(address.url)
        self.url.setCursorPosition(0)
        self._key_password = address.key_password or self._key_password
        if address.password:
            self.password.setText(address.password)

    def _hide_password(self) -> None:
        """Moves a password that was pasted with the address to its own field."""
        with suppress(Unreadable):
            self.show_address(Address.read(self.url.text()))

    def _address(self) -> Address:
        self.show_address(self.url.read(Address.read))
        if self.known and self.known.url == self.url.text() and not self.password.text():
            return self.known
        return Address(self.url.text(), self.password.text(), self._key_password)

    def _begin(self, text: str) -> None:
        self.notice.say(text, "plain")
        self._busy = True

    def finish(self, text: str, tone: Tone = "take") -> None:
        self.notice.say(text, tone)
        self._busy = False

    def _test(self) -> None:
        with self.notice.catching():
            if not self._busy:
                Job(self, try_server, self._address(), done=self._show_findings, failed=self.finish)
                self._begin(_("Trying the server…"))

    def _show_findings(self, found: Findings) -> None:
        self.finish(
            "\n".join([" ".join(found.lines), *found.warnings]), "warning" if found.warnings else "pay"
        )

    def _accept(self) -> None:
        with self.notice.catching():
            if not self._busy:
                self._on_accept(self._address(), self.name.text())
                self._begin(_("Joining the server…"))
