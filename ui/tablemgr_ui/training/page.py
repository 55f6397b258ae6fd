"""The Training screen: its pages, or the sitting that has taken their place."""

from collections.abc import Callable

from PySide6.QtWidgets import QStackedWidget, QWidget

from tablemgr.i18n import N_, _
from tablemgr.odds import is_remembered, remembered_odds
from tablemgr.pit.access import Permission
from tablemgr.play.screen import Response
from tablemgr.readers.messages import ReaderMessage
from tablemgr.training.progress.standing import Attempt
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.school import School
from tablemgr.training.session.sitting import NextScreen, Sitting
from tablemgr_ui.background.jobs import Job
from tablemgr_ui.kit import Label, NoticeBar, column, row
from tablemgr_ui.shell.screens import Tab, TabPages
from tablemgr_ui.shell.session import Session
from tablemgr_ui.training.sitting_console import SittingConsole

TRAINING_PAGES = (
    Tab("school", N_("Dealer school"), "training.home:HomePage"),
    Tab("progress", N_("My progress"), "training.progress:ProgressPage"),
    Tab("class", N_("The class"), "training.class_page:ClassPage", Permission.SUPERVISE),
    Tab("rounds", N_("Round games"), "training.round_practice:RoundPracticePage"),
    Tab("evening", N_("With friends"), "evening.page:evening_tab"),
)


def school_of(session: Session) -> School:
    return School(session.pit, session.terms)


def training_page(within: QWidget) -> "TrainingPage":
    """The Training screen on show. The last person's may not have been deleted yet."""
    return next(page for page in within.window().findChildren(TrainingPage) if page.isVisible())


def show_result(session: Session, over: QWidget, audition: Attempt) -> None:
    from tablemgr.training.progress.result_sheet import AuditionResult
    from tablemgr_ui.reports.preview import show_report

    school = school_of(session)
    tries = school.read(lambda: school.store.earlier_tries(audition), None)
    show_report(over, session.pit.path, AuditionResult(audition, tries))


class TrainingPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.sitting_console: SittingConsole | None = None
        self._start: Callable[[], Sitting] | None = None
        self._back_to = ""
        self._prepared: Classroom | None = None
        self.pages, self.notice = TabPages(TRAINING_PAGES, session), NoticeBar()
        badge = Label(_("Nothing here reaches the books"), "badge")
        self._menu, self._stack = QWidget(), QStackedWidget()
        self._menu.setLayout(column(row(self.pages.tabs, None, badge), self.pages, margin=12))
        self._stack.addWidget(self._menu)
        self.setLayout(column(self.notice, self._stack, gap=0))
        self.setFocusProxy(self.pages)
        self.pages.open(TRAINING_PAGES[0].name)
        session.reader.borrow(self, self._read)

    def _read(self, message: ReaderMessage) -> None:
        from tablemgr_ui.readers.school import offer_at_school

        offer_at_school(self.sitting_console, self.notice, self.session.reader, message)

    def refresh(self) -> None:
        if self.sitting_console is None:
            self.pages.refresh()
            self._prepare(school_of(self.session).room)

    def _prepare(self, room: Classroom) -> None:
        """Works out the computer players' strategy in the background, before a drill asks for it."""
        if room != self._prepared and not is_remembered(room.rules):
            self._prepared = room
            Job(self, remembered_odds, room.terms)

    def sit(self, start: Callable[[], Sitting], back_to: str = "") -> None:
        """Starts a sitting. `back_to` is the screen to return to afterwards."""
        sitting_console = SittingConsole(start())
        self._close_sitting()
        self.sitting_console, self._start, self._back_to = sitting_console, start, back_to
        sitting_console.answered.connect(self._answered)
        self._stack.setCurrentIndex(self._stack.addWidget(sitting_console))
        self.setFocusProxy(sitting_console)
        sitting_console.setFocus()

    def _close_sitting(self) -> None:
        self.notice.clear()
        self.setFocusProxy(self.pages)
        if self.sitting_console is not None:
            self._stack.removeWidget(self.sitting_console)
            self.sitting_console.deleteLater()
            self.sitting_console = None

    def _answered(self, response: Response) -> None:
        assert self.sitting_console is not None and self._start is not None
        sitting = self.sitting_console.sitting
        self.notice.say(sitting.unsaved, "warning")
        if response.request is NextScreen.AGAIN:
            self.sit(self._start, self._back_to)
        elif response.request is NextScreen.RESULT:
            show_result(self.session, self, sitting.attempt)
        elif response.request is NextScreen.LEAVE:
            self._close_sitting()
            self.pages.open(self.pages.name)
            if self._back_to:
                self.session.screen_wanted.emit(self._back_to)
