"""The one window. It opens the records, and shows the first start, the screens, or an error."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from tablemgr import i18n
from tablemgr.i18n import _
from tablemgr.journal.address import Address
from tablemgr.pit import upgrading
from tablemgr.pit.gateway import Pit
from tablemgr.store.events import EntriesLost
from tablemgr.store.text.words import lost_text
from tablemgr_ui.background.deliveries import deliveries
from tablemgr_ui.kit import Button, Dialog, EmptyState, NoticeBar, column
from tablemgr_ui.kit.basics import step_focus
from tablemgr_ui.kit.keyboard import TouchKeyboard
from tablemgr_ui.shell.main_view import MainView
from tablemgr_ui.shell.pin_prompt import PinPrompt
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system import errors, language
from tablemgr_ui.system.accessibility import PaintedControls
from tablemgr_ui.system.held_keys import HeldKeys
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.system.station import Station
from tablemgr_ui.table.help import show_keys

if TYPE_CHECKING:
    from tablemgr_ui.shell.idle_lock import IdleLock
    from tablemgr_ui.sign.window import SignWindow

USUAL_SIZE = QSize(1366, 768)


class Window(QWidget):
    def __init__(
        self, database: Path, size: QSize = USUAL_SIZE, server: Address | None = None, reader_port: str = ""
    ) -> None:
        self.station = Station()
        self.station.fit(size)
        super().__init__()
        self.setObjectName("window")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setWindowTitle("tablemgr")
        self.setMinimumSize(1024, 600)
        self.resize(size)
        self.database = database
        self._server, self._reader_port = server, reader_port
        self._active_staff: object = None
        self.pit: Pit | None = None
        self.session: Session | None = None
        self.content: QWidget | None = None
        self.failed = self._closing = self._loss_told = False
        self._built_for: tuple[str, bool, i18n.Display] | None = None
        self.sign_in: PinPrompt | None = None
        self.idle_lock: IdleLock | None = None
        self.players_sign: SignWindow | None = None

        self._dialog_area = QWidget()
        self._dialog_area.setObjectName("dialog_area")
        self._stack = QStackedLayout(self._dialog_area)
        self.notice = NoticeBar(closable=True)
        layout = column(self.notice, self._dialog_area, gap=0)
        layout.setStretch(1, 1)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self._held_keys = HeldKeys(self, by_time=QGuiApplication.platformName() == "xcb")
        self.painted_controls = PaintedControls(self)
        self.station.changed.connect(self._follow_preferences)
        deliveries.finished.connect(self._resume_closing)
        deliveries.failed.connect(self._stay_open)
        self.notice.say(self.station.unreadable, about="preferences")
        self.open_records()

    def open_records(self) -> None:
        """Opens the records, or the first start, which makes no file until its form is sent."""
        try:
            if upgrading.is_needed(self.database):
                self._upgrade_records()
            elif self.database.exists() and self.opened_pit().is_set_up:
                self.begin()
            else:
                self._first_start(self._first_language())
            self.failed = False
            self._tell_losses()
        except Exception as error:
            self._show_failure(errors.opening_failure(error, self.database))

    def _upgrade_records(self) -> None:
        from tablemgr_ui.start.upgrading import UpgradePage

        self.show_content(UpgradePage(self.database, self.open_records, self._show_failure))

    def _show_failure(self, text: str) -> None:
        self._close_records()
        self.failed = True
        again, leave = Button(_("Try again"), self.open_records, "primary"), Button(_("Quit"), self.close)
        self.show_content(EmptyState(_("The records cannot be opened"), text, again, leave))

    def _tell_losses(self) -> None:
        """Tells of this station's lost entries at every start, until a supervisor has answered for them."""
        if self.pit is not None and (loss := self._unanswered_loss()):
            self._loss_told = True
            advice = _("Tell a supervisor, and check the table against the screen before dealing on.")
            self.notice.say(f"{lost_text(loss.count, loss.until, self.pit.books)}. {advice}", about="loss")

    def _unanswered_loss(self) -> EntriesLost | None:
        assert self.pit is not None
        latest_first = reversed(self.pit.books.losses(waiting=True))
        return next((loss for loss in latest_first if loss.stream in self.pit.station.heads()), None)

    def _first_language(self) -> str:
        chosen = self.station.preferences.language
        return i18n.asked_for() or (chosen if chosen in i18n.LANGUAGES else i18n.display().language)

    def _choose_language(self, code: str) -> None:
        with self.notice.catching():
            self.station.prefer(replace(self.station.preferences, language=code))
        self._first_start(code)

    def _first_start(self, code: str) -> None:
        from tablemgr_ui.start.welcome import FirstStart

        language.use(code)
        start = FirstStart(
            self.database,
            self.opened_pit,
            self.begin,
            self._choose_language,
            self._release_file,
            self._joined,
            self._reader_port,
        )
        self.show_content(start)
        if self._server:
            start.join(self._server)

    def _release_file(self) -> Path:
        self._close_records()
        return self.database

    def _joined(self, address: Address, warning: str) -> None:
        self._server = address
        self.open_records()
        if warning:
            self.notice.say(warning, "warning")

    def opened_pit(self) -> Pit:
        self.pit = self.pit or Pit.open(self.database)
        return self.pit

    def begin(self) -> None:
        self.session = Session(self.opened_pit(), self.station)
        self.session.changed.connect(self._follow_session)
        self.session.scheduler.warned.connect(lambda text: self.notice.say(text, about="backups"))
        self.session.picture_expiry.warned.connect(lambda text: self.notice.say(text, about="pictures"))
        self.session.server.warned.connect(lambda text: self.notice.say(text, about="server"))
        if self._server:
            self.session.server.use(self._server)
        self._follow_session()
        self.session.reader.warned.connect(lambda text: self.notice.say(text, "warning", about="reader"))
        self.session.reader.start(self._reader_port)
        self._start_players_sign()

    def _start_players_sign(self) -> None:
        if self.station.preferences.sign and self.session and not self.players_sign:
            from tablemgr_ui.sign.window import SignWindow

            self.players_sign = SignWindow(self, self.session)

    def show_content(self, content: QWidget) -> None:
        before, self.content = self.content, content
        self._stack.addWidget(content)
        self._stack.setCurrentWidget(content)
        self._dialog_area.setFocusProxy(content)
        TouchKeyboard.hide_in(self)
        if before is not None:
            self._stack.removeWidget(before)
            before.deleteLater()
        content.setFocus()
        for dialog in Dialog.all_open(self):
            dialog.raise_()
            dialog.take_focus()

    def _follow_session(self) -> None:
        """Builds the screens afresh for each person, so that none shows what only the last could see."""
        assert self.session is not None
        pit, main_view = self.session.pit, self.content if isinstance(self.content, MainView) else None
        user = pit.access.user
        language.use(pit.access.language)
        i18n.use(currency=pit.house.currency, region=pit.house.region)
        before, self._built_for = (
            self._built_for,
            (user.id if user else "", pit.access.reads_only, i18n.display()),
        )
        staff_before, self._active_staff = self._active_staff, pit.books.staff(active_only=True)
        if staff_before != self._active_staff:
            self.sign_in = None  # the staff was changed at another station, so the prompt is made again
        if user is None and self.sign_in is None:
            for dialog in reversed(Dialog.all_open(self)):
                dialog.finish()
        if main_view is None or before not in (self._built_for, ("", False, i18n.display())):
            self.show_content(MainView(self.session, main_view.pages.name if main_view and user else "table"))
        if user and user.role == "trainee" and before != self._built_for:
            self.session.screen_wanted.emit("training")
        if (
            pit.access.reads_only
            and isinstance(self.content, MainView)
            and self.content.pages.name == "table"
        ):
            self.session.screen_wanted.emit("shift")
        self.setWindowTitle(f"{self.session.table.name} · {pit.house.name} · tablemgr")
        if self._loss_told and not self._unanswered_loss():
            self._loss_told = False
            self.notice.say("", about="loss")
        if user is None and self.sign_in is None:
            self._ask_sign_in(self.session)
        if user and pit.house.idle_lock and self.idle_lock is None and self.windowHandle():
            from tablemgr_ui.shell.idle_lock import IdleLock

            self.idle_lock = IdleLock(self, self.session)

    def _ask_sign_in(self, session: Session) -> None:
        def check(staff_id: str, pin: str) -> None:
            with session.saving():
                session.pit.access.sign_in(staff_id, pin)
            prompt.finish()
            self.sign_in = None
            session.reload()

        self.sign_in = prompt = PinPrompt(
            self,
            _("Sign in"),
            session.pit.books.staff(active_only=True),
            check,
            text=session.pin_hint,
            accept=_("Sign in"),
            first=session.shift.row.dealer if session.shift else "",
            cancellable=False,
        )
        prompt.buttons.insertWidget(0, Button(_("Forgotten PIN?"), self._show_recovery, "quiet"))
        prompt.open()

    def _show_recovery(self) -> None:
        from tablemgr_ui.staff.pins import show_recovery

        show_recovery(self, self.database)

    def show_as_preferred(self) -> None:
        if self.station.preferences.full_screen:
            self.showFullScreen()
        else:
            self.showMaximized()

    def _follow_preferences(self) -> None:
        speaker.start()
        self._start_players_sign()
        if self.station.preferences.full_screen != self.isFullScreen():
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat():
            return
        if event.key() == Qt.Key.Key_F11:
            with self.notice.catching():
                self.station.prefer(replace(self.station.preferences, full_screen=not self.isFullScreen()))
        elif event.key() == Qt.Key.Key_F1:
            show_keys(self)

    def focusNextPrevChild(self, next: bool) -> bool:
        return step_focus(self, next)

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self._held_keys)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.station.fit(self.size())

    def closeEvent(self, event: QCloseEvent) -> None:
        if deliveries.busy and not self._closing:
            self._closing = True
            waiting = _("The window closes once the report is saved or printed. Close it again to give up.")
            self.notice.say(waiting, "warning", about="closing")
            event.ignore()
            return
        self._closing = False
        deliveries.cancel()
        self._close_records()

    def _resume_closing(self) -> None:
        if self._closing:
            self.close()

    def _stay_open(self, cause: str) -> None:
        """Gives up closing, so that whoever asked for the report learns that it failed."""
        if self._closing:
            self._closing = False
            self.notice.say(cause, about="closing")

    def _close_records(self) -> None:
        if self.idle_lock is not None:
            self.idle_lock.stop()
            self.idle_lock = None
        if self.players_sign is not None:
            self.players_sign.close()
            self.players_sign = None
        if self.session is not None:
            self.session.scheduler.stop()
            self.session.picture_expiry.stop()
            self.session.server.close()
            self.session.reader.close()
        if self.pit is not None:
            self.pit.close()
        self.pit = None
