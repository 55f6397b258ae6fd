"""The server's status in the top bar."""

from PySide6.QtCore import Qt

from tablemgr.games.view import Tone
from tablemgr.i18n import _, ngettext
from tablemgr.journal.errors import NoPassword, ServerNewer, ServerNotSetUp, WrongPassword
from tablemgr_ui.kit import Label
from tablemgr_ui.shell.server_link import ServerLink

IN_TRANSIT = 50
"""How many entries may be on their way to the server unremarked. Counting them would only flicker."""


class ServerBadge(Label):
    def __init__(self, server: ServerLink) -> None:
        super().__init__(kind="small")
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._server, self._tone = server, ""
        server.changed.connect(self.refresh)

    def refresh(self) -> None:
        server = self._server
        self.setVisible(server.joined)
        count = server.waiting
        tone: Tone = "warning"
        if server.online and count <= IN_TRANSIT:
            text, tone = _("✓ Server"), "pay"
        elif server.online:
            text = ngettext("↑ {count} waiting", "↑ {count} waiting", count)
        elif server.connecting:
            text, tone = _("Connecting…"), "plain"
        elif isinstance(server.error, NoPassword | WrongPassword):
            text = ngettext(
                "⚠ Server’s password needed: {count} waiting",
                "⚠ Server’s password needed: {count} waiting",
                count,
            )
        elif isinstance(server.error, ServerNotSetUp):
            text = ngettext(
                "⚠ Server not upgraded: {count} waiting", "⚠ Server not upgraded: {count} waiting", count
            )
        elif isinstance(server.error, ServerNewer):
            text = ngettext(
                "⚠ Upgrade this station: {count} waiting", "⚠ Upgrade this station: {count} waiting", count
            )
        elif server.waits_for:
            text = _("⚠ Held up: see Settings, Server")
        elif count:
            text = ngettext("⚠ Offline: {count} waiting", "⚠ Offline: {count} waiting", count)
        else:
            text = _("⚠ Offline")
        self.setText(text.format(count=count))
        self.setToolTip(server.trouble)
        if tone != self._tone:
            self._tone = tone
            self.set_tone(tone)
