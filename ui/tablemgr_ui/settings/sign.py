"""Turns the players' sign on, says where it is, and shows how it looks."""

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from tablemgr.i18n import _
from tablemgr_ui.kit import Button, Card, Choice, Dialog, Label, NoticeBar, Tick, row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.displays import other_screens

_POLL = 1000  # milliseconds: a screen may be plugged in, or the window moved, while this card is in view


class SignCard(Card):
    def __init__(self, session: Session) -> None:
        shown, screens = Tick(_("Show the sign on a second screen")), Choice[str]({})
        preview_button, notice = Button(_("See the sign"), self._preview), NoticeBar()
        about = _("It gives this table's limits, prices and main rules, in the house's language.")
        super().__init__(
            _("Sign for the players"),
            Label(about, wrap=True),
            row(shown, screens, None, preview_button, gap=24),
            notice,
        )
        self.shown, self.screens, self.preview_button, self.notice = shown, screens, preview_button, notice
        self._session, self._listed = session, dict[str, str]()
        screens.setAccessibleName(_("The screen for the sign"))
        screens.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        shown.clicked.connect(lambda: self._prefer(session.station.preferences.sign_screen))
        screens.activated.connect(lambda: self._prefer(screens.value()))
        self._watch = QTimer(self, interval=_POLL)
        self._watch.timeout.connect(self.refresh)

    def refresh(self) -> None:
        chosen = self._session.station.preferences
        self.shown.setChecked(chosen.sign)
        listed = {
            screen.name(): f"{screen.name()} · {screen.size().width()} × {screen.size().height()}"
            for screen in other_screens(self.window())
        }
        if listed != self._listed:
            self._listed = listed
            self.screens.set_options(listed, chosen.sign_screen)
        self.screens.setVisible(chosen.sign and len(listed) > 1)
        waiting = _(
            "There is no second screen, or it mirrors this one."
            " The sign appears once the desktop extends to one."
        )
        self.notice.say(waiting if chosen.sign and not listed else "", "warning", about="screens")

    def _prefer(self, screen: str) -> None:
        station = self._session.station
        with self.notice.catching():
            station.prefer(replace(station.preferences, sign=self.shown.isChecked(), sign_screen=screen))

    def _preview(self) -> None:
        from tablemgr_ui.sign.board import SignBoard, sign_of

        board = SignBoard(sign_of(self._session))
        Dialog(self, _("Sign for the players"), board, width=1100, tall=True).open()

    def showEvent(self, event: QShowEvent) -> None:
        self._watch.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._watch.stop()
