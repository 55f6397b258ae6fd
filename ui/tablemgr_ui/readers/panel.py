"""The settings of a serial reader, an Angel Eye shoe or a keyboard scanner. Each takes effect at once."""

from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget
from serial.tools.list_ports import comports

from tablemgr.i18n import _, ngettext
from tablemgr.readers import codes
from tablemgr.readers.serial_port import checked_port
from tablemgr.readers.settings import Prefix
from tablemgr_ui.kit import Button, Choice, Dialog, Form, Label, NoticeBar, TextField, column, row
from tablemgr_ui.readers.teaching import TeachDialog
from tablemgr_ui.shell.session import Session

_BAUDS = (1200, 2400, 4800, 9600, 19200, 38400, 57600, 115200)
_LINGERS = (300, 500, 1000, 2000)  # milliseconds


class ScannerPanel(QWidget):
    """It has the fields of the kind that is chosen when it is made."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._link, kind = session.reader, session.reader.settings.kind
        self.notice, form = NoticeBar(), Form(2)
        self.port = TextField(placeholder="COM3, /dev/ttyUSB0, socket://HOST:4001")
        self.baud, self.linger = Choice[int]({}), Choice[float | None]({})
        self.prefix = Choice[Prefix]({sign: sign for sign in get_args(Prefix)})
        self.taught = Label(wrap=True)
        self.teach_button = Button(_("Teach a pack…"), self._teach)
        self.forget_button = Button(_("Forget the codes…"), self._ask_to_forget)
        about = {
            "serial": _("It takes one card a line, such as As or 10h. Teach it any other code."),
            "angel-eye": _("Made from public descriptions of its frames, and never tried on a real shoe."),
            "wedge": _("Set the scanner to type this sign before each code, and Enter after it."),
        }
        body = column(Label(about[kind], wrap=True), form, self.notice)
        if kind == "wedge":
            form.add(_("Prefix"), self.prefix)
        else:
            found = ", ".join(sorted(port.device for port in comports())) or "—"
            form.add(_("Port"), self.port, hint=_("Found here: {ports}").format(ports=found), span=2)
        if kind == "serial":
            form.add(_("Speed, in baud"), self.baud)
        if kind != "angel-eye":
            form.add(_("A repeated code is one card"), self.linger)
            body.addWidget(self.taught)
            body.addLayout(row(self.teach_button, self.forget_button, None))
        self._teaches = kind != "angel-eye"
        self.setLayout(body)
        self.port.editingFinished.connect(self._set_port)
        self.baud.activated.connect(lambda: self._set(baud=self.baud.value()))
        self.prefix.activated.connect(lambda: self._set(prefix=self.prefix.value()))
        self.linger.activated.connect(lambda: self._set(linger=self.linger.value()))

    def refresh(self) -> None:
        chosen = self._link.settings
        if not self.port.isModified():
            self.port.setText(chosen.port)
        self.prefix.set_value(chosen.prefix)
        self.baud.set_options({baud: str(baud) for baud in sorted({*_BAUDS, chosen.baud})}, chosen.baud)
        spans = {*_LINGERS, round((chosen.linger or codes.USUAL_LINGER) * 1000)}
        lingers: dict[float | None, str] = {
            None: _("Taught codes, within {time} ms").format(time=round(codes.USUAL_LINGER * 1000)),
            **{span / 1000: _("Any code, within {time} ms").format(time=span) for span in sorted(spans)},
            0: _("Never"),
        }
        self.linger.set_options(lingers, chosen.linger)
        if self._teaches:
            self._count_codes()

    def _count_codes(self) -> None:
        self.taught.setText("")
        self.forget_button.setEnabled(True)
        with self.notice.catching():
            taught = codes.load()
            text = ngettext(
                "{count} code is taught, for {cards} of the 52 cards.",
                "{count} codes are taught, for {cards} of the 52 cards.",
                len(taught),
            )
            counted = text.format(count=len(taught), cards=len(set(taught.values())))
            self.taught.setText(counted if taught else _("No code has been taught."))
            self.forget_button.setEnabled(bool(taught))

    def _set_port(self) -> None:
        if self.port.text().strip() != self._link.settings.port:
            with self.notice.catching():
                self._link.use(replace(self._link.settings, port=checked_port(self.port.text())))
                self.port.setModified(False)

    def _set(self, **changes: object) -> None:
        with self.notice.catching():
            self._link.use(replace(self._link.settings, **changes))

    def _teach(self) -> None:
        dialog = TeachDialog(self, self._link)
        dialog.closed.connect(self._count_codes)
        dialog.open()

    def _ask_to_forget(self) -> None:
        def forget() -> None:
            codes.save({})
            self._link.reopen()
            self._count_codes()

        text = Label(_("Every pack will have to be taught again."), wrap=True)
        Dialog(self, _("Forget the taught codes?"), text, accept=_("Forget them"), on_accept=forget).open()
