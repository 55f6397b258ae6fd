"""Settings for the pit's server, and how this station stands with it."""

from PySide6.QtWidgets import QWidget

from tablemgr.games.view import Tone
from tablemgr.i18n import _, ngettext
from tablemgr.journal.address import Address
from tablemgr.pit.access import Permission
from tablemgr.server.joining import password_advice
from tablemgr_ui.kit import Button, Card, Dialog, Form, Label, TextField, column, row, scrolled
from tablemgr_ui.settings.server_form import ServerForm
from tablemgr_ui.shell.session import Session


class LostStationDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, station: str, stream: str) -> None:
        self._session, self._stream, form = session, stream, Form()
        text = _(
            "Do this only if {station} cannot send its entries: its disk has failed, it is gone, or it was "
            "restored from an older backup. The other stations then send the copies that they hold of its "
            "entries, and their own follow. Your name and the reason go on the record."
        )
        self.reason = form.add(_("Reason"), TextField(longest=1000))
        super().__init__(
            over,
            _("Declare {station} lost?").format(station=station),
            Label(text.format(station=station), wrap=True),
            form,
            accept=_("Declare it lost"),
            width=620,
        )

    def submit(self) -> None:
        session = self._session
        session.write(self, lambda: session.pit.station.declare_lost(self._stream, self.reason.required()))


class ServerPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._server = session, session.server
        self.form = ServerForm(_("Join the server"), self._join)
        self.state, self.detail = Label(kind="heading"), Label(wrap=True)
        self.advice = Label(kind="muted", wrap=True)
        self.lost_button = Button(_("Declare it lost…"), self._ask_whether_lost)
        self.lost_button.hide()
        cards = row(
            Card(_("Connection"), self.form, None),
            Card(_("This station"), self.state, self.detail, row(self.lost_button, None), self.advice, None),
        )
        cards.setStretch(0, 3)
        cards.setStretch(1, 2)
        self.setLayout(column(scrolled(column(cards, None))))
        self.setFocusProxy(self.form)
        if self._server.address:
            self.form.show_address(Address(self._server.address.url))
            self.form.name.setText(session.pit.station.name)
        self._server.changed.connect(self.refresh)

    def refresh(self) -> None:
        server = self._server
        self.form.known = server.address
        self.form.accept_button.setText(_("Save and connect") if server.joined else _("Join the server"))
        self.lost_button.setVisible(server.waits_for is not None)
        if not server.joined:
            self._say(_("No server"), "plain", _("One table on one computer needs none."))
            self.advice.setText(
                _(
                    "Joining sends this house’s records to an empty server, with their seals unchanged, so "
                    "that other stations can share them. From then on, changing staff or rules needs the "
                    "server. It cannot be undone."
                )
            )
            return
        waiting = ngettext(
            "{count} entry is safe on this station’s disk, waiting to be sent.",
            "{count} entries are safe on this station’s disk, waiting to be sent.",
            server.waiting,
        ).format(count=server.waiting)
        sent = waiting if server.waiting else _("The server has every entry of this station.")
        if server.online:
            self._say(_("Connected"), "pay", sent)
        elif server.connecting:
            self._say(_("Connecting…"), "plain", sent)
        elif server.waits_for:
            state = _("Waiting for {station}").format(station=server.waits_for.station)
            self._say(state, "warning", f"{server.trouble}\n{sent}")
        else:
            why = server.trouble or _("The server is not answering.")
            self._say(_("Offline"), "warning", f"{why}\n{sent}")
        self.advice.setText(
            _(
                "Dealing, approvals, guests, fills and closing go on without the server. "
                "Changing staff or rules, moving a table and reviewing other tables need it."
            )
        )

    def _say(self, state: str, tone: Tone, detail: str) -> None:
        self.state.setText(state)
        self.state.set_tone(tone)
        self.detail.setText(detail)

    def _ask_whether_lost(self) -> None:
        if waits_for := self._server.waits_for:
            LostStationDialog(self, self._session, waits_for.station, waits_for.stream).open()

    def _join(self, address: Address, name: str) -> None:
        known, pit = self._server.address, self._session.pit
        if known and known.url == address.url and name == pit.station.name:
            pit.access.require(Permission.SUPERVISE)  # only the password is new
        else:
            pit.access.require(Permission.MANAGE)
        self._server.join(self, address, name, self._joined, self.form.finish)

    def _joined(self, remembered: bool) -> None:
        self.form.password.clear()
        text = _("This station has joined the server.")
        self.form.finish(*((text, "pay") if remembered else (f"{text}\n{password_advice()}", "warning")))
        self._session.reload()
