"""Settings that belong to this computer. Each takes effect at once."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr_ui.kit import Card, Choice, Form, Label, NoticeBar, Tick, column, row, scrolled
from tablemgr_ui.settings.sign import SignCard
from tablemgr_ui.settings.speech import SpeechCard
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system import errors
from tablemgr_ui.system.preferences import TEXT_SCALES
from tablemgr_ui.system.sounds import speaker


class StationPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        form = Form(2)
        self.colours = form.add(_("Colours"), Choice({"dark": _("Dark"), "light": _("Light")}))
        self.text_size = form.add(
            _("Text size"), Choice({scale: _(name) for scale, name in TEXT_SCALES.items()})
        )
        self.sounds, self.full_screen = Tick(_("A sound for each key")), Tick(_("Full screen (F11)"))
        self.notice = NoticeBar()
        place = Form()
        self.table = place.add(_("This station deals"), Choice[str]({}))
        files = [
            Label(_("Records: {path}").format(path=session.pit.path), "small", wrap=True),
            Label(_("Log: {path}").format(path=errors.log_path()), "small", wrap=True),
        ]
        cards = row(
            Card(_("Display and sound"), form, self.sounds, self.full_screen, None),
            Card(_("Table and files"), place, *files, None),
        )
        cards.setStretch(0, 1)
        cards.setStretch(1, 1)
        self.speech = SpeechCard(session.station)
        self.sign = SignCard(session)
        self.setLayout(column(scrolled(column(self.notice, cards, self.speech, self.sign, None))))
        self.setFocusProxy(self.colours)
        for choice in (self.colours, self.text_size):
            choice.activated.connect(self._prefer)
        for tick in (self.sounds, self.full_screen):
            tick.clicked.connect(self._prefer)
        self.sounds.clicked.connect(lambda: speaker.play("settled"))
        self.table.activated.connect(lambda: session.move_to(self.table.value()))
        session.station.changed.connect(self.refresh)

    def refresh(self) -> None:
        session, chosen = self._session, self._session.station.preferences
        self.notice.say(session.station.unreadable)
        self.colours.set_value(chosen.palette)
        self.text_size.set_value(chosen.text_scale)
        self.sounds.setChecked(chosen.sounds)
        self.full_screen.setChecked(chosen.full_screen)
        self.speech.refresh()
        self.sign.refresh()
        self.table.set_options(
            {row.id: row.name for row in session.pit.books.tables() if row.active}, session.table.id
        )

    def _prefer(self) -> None:
        station = self._session.station
        with self.notice.catching():
            station.prefer(
                replace(
                    station.preferences,
                    palette=self.colours.value(),
                    text_scale=self.text_size.value(),
                    sounds=self.sounds.isChecked(),
                    full_screen=self.full_screen.isChecked(),
                )
            )
