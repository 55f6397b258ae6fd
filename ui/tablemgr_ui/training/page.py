"""The Training screen: its pages, or the sitting that has taken their place."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from tablemgr.i18n import N_, _
from tablemgr.odds import is_remembered, remembered_odds
from tablemgr.pit.access import Permission
from tablemgr.play.screen import Response
from tablemgr.readers.messages import ReaderMessage
from tablemgr.training.progress.standing import Attempt
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.learner import Learner
from tablemgr.training.session.path import PathStep
from tablemgr.training.session.school import School
from tablemgr.training.session.sitting import NextScreen, Sitting
from tablemgr_ui.background.jobs import Job
from tablemgr_ui.kit import Button, Label, NoticeBar, Pages, column, row
from tablemgr_ui.shell.screens import Tab, TabPages
from tablemgr_ui.shell.session import Session
from tablemgr_ui.training.sitting_console import SittingConsole

TRAINING_PAGES = (
    Tab("school", N_("Dealer school"), "training.house_home:HouseHomePage"),
    Tab("progress", N_("My progress"), "training.progress:ProgressPage"),
    Tab("class", N_("The class"), "training.class_page:ClassPage", Permission.SUPERVISE),
    Tab("rounds", N_("Vingt-et-un"), "training.round_practice:RoundPracticePage"),
    Tab("evening", N_("With friends"), "evening.page:evening_tab"),
)
_open_shoes: dict[tuple[Path, str], Sitting] = {}
"""By training file and person. Locking the station destroys the screen, and the shoe has to outlast it."""


def school_of(session: Session) -> School:
    return School(session.pit, session.terms)


def training_page(within: QWidget) -> "SchoolScreen":
    """The school on show. The last person's may not have been deleted yet."""
    return next(page for page in within.window().findChildren(SchoolScreen) if page.isVisible())


def show_result(session: Session, over: QWidget, audition: Attempt) -> None:
    from tablemgr.training.progress.result_sheet import AuditionResult
    from tablemgr_ui.reports.preview import show_report

    school = school_of(session)
    tries = school.read(lambda: school.store.earlier_tries(audition), None)
    show_report(over, session.pit.path, AuditionResult(audition, tries))


class SchoolScreen(QWidget):
    """The school's pages, in a house or with none. Whoever holds it lays out `rules_button`."""

    def __init__(self, pages: Pages, learner: Callable[[], Learner]) -> None:
        super().__init__()
        self.pages, self._learner, self.notice = pages, learner, NoticeBar()
        self.sitting_console: SittingConsole | None = None
        self._start: Callable[[], Sitting] | None = None
        self._back_to = ""
        self._prepared: Classroom | None = None
        self.rules_button = Button(_("Rules of the table   F3"), self.show_rules, "quiet")
        self._menu, self._stack = QWidget(), QStackedWidget()
        self._rows = column(pages, margin=12)
        self._menu.setLayout(self._rows)
        self._stack.addWidget(self._menu)
        self.setLayout(column(self.notice, self._stack, gap=0))
        self.setFocusProxy(pages)
        pages.open("school")
        who = learner()
        self._who = who.store.path, who.staff
        self._return_to_shoe()

    def _return_to_shoe(self) -> None:
        """Shows the summary of a shoe that this person left without stopping it."""
        if (shoe := _open_shoes.pop(self._who, None)) and shoe.interrupt():
            self.sit(lambda: shoe)
            self._start = lambda: self._learner().shoe()

    def refresh(self) -> None:
        if self.sitting_console is None:
            self.pages.refresh()
            self._prepare(self._learner().room)

    def _prepare(self, room: Classroom) -> None:
        """Works out the computer players' strategy in the background, before a drill asks for it."""
        if room != self._prepared and not is_remembered(room.rules):
            self._prepared = room
            Job(self, remembered_odds, room.terms)

    def show_rules(self) -> None:
        """The rules by which the sitting is dealt, if there is one. Its clock waits meanwhile."""
        from tablemgr_ui.training.rule_card import RuleCardDialog

        console = self.sitting_console
        dialog = RuleCardDialog(self, console.sitting.course.terms if console else self._learner().room.terms)
        if console:
            console.wait_for(dialog)
        dialog.open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_F3 or (self.rules_button.isHidden() and not self.sitting_console):
            event.ignore()
        elif not event.isAutoRepeat():
            self.show_rules()

    def begin(self, step: PathStep) -> None:
        self.sit(lambda: self._learner().begin(step))

    def sit(self, start: Callable[[], Sitting], back_to: str = "") -> None:
        """Starts a sitting. `back_to` is the screen to return to afterwards."""
        sitting_console = SittingConsole(start())
        self._close_sitting()
        self.sitting_console, self._start, self._back_to = sitting_console, start, back_to
        if sitting_console.sitting.course.mode == "shoe":
            _open_shoes[self._who] = sitting_console.sitting
        sitting_console.add_link("F3", _("Rules"), self.show_rules)
        sitting_console.refresh()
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
        elif response.request is NextScreen.ONWARD and (onward := sitting.course.onward(sitting.attempt)):
            with self.notice.catching():
                self.begin(self._learner().path().step(onward.step))
        elif response.request is NextScreen.LEAVE:
            self._close_sitting()
            self.pages.open(self.pages.name)
            if sitting.course.mode == "shoe":
                _open_shoes.pop(self._who, None)
            self._return_to_shoe()


class TrainingPage(SchoolScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(TabPages(TRAINING_PAGES, session), partial(school_of, session))
        self.session = session
        badge = Label(_("Nothing here reaches the books"), "badge")
        self._tools = row(None)
        self._rows.insertLayout(0, row(self.pages.tabs, self._tools, self.rules_button, badge))
        self.pages.currentChanged.connect(self._offer_tools)
        session.reader.borrow(self, self._read)
        session.server.training_arrived.connect(self._show_arrivals)
        session.idle_changed.connect(self._follow_idle_lock)

    def _follow_idle_lock(self) -> None:
        if self.sitting_console and self.session.idle_user and self.sitting_console.sitting.interrupt():
            self.sitting_console.refresh()
        elif self.sitting_console and self.sitting_console.isVisible() and not self.session.idle_user:
            self.sitting_console.sitting.resume()

    def _show_arrivals(self) -> None:
        """Shows what other stations have sent, unless someone is choosing a step on the path."""
        shows_it = self.isVisible() and self.pages.name in ("school", "progress", "class")
        is_choosing = getattr(self.pages.currentWidget(), "is_choosing", False)
        if shows_it and self.session.pit.access.user and not is_choosing:
            self.refresh()

    def _offer_tools(self) -> None:
        """A page's `tools` go beside the tabs, which leaves its felt the height."""
        for name, page in self.pages.built.items():
            if tools := getattr(page, "tools", None):
                self._tools.addWidget(tools, 100)
                tools.setVisible(name == self.pages.name)
        # The round games have rules of their own.
        self.rules_button.setHidden(self.pages.name in ("rounds", "evening"))

    def _read(self, message: ReaderMessage) -> None:
        from tablemgr_ui.readers.school import offer_at_school

        offer_at_school(self.sitting_console, self.notice, self.session.reader, message)

    def _answered(self, response: Response) -> None:
        back_to = self._back_to
        super()._answered(response)
        self.session.server.note_sitting(bool(self.sitting_console and self.sitting_console.sitting.step))
        if response.request is NextScreen.RESULT and self.sitting_console:
            show_result(self.session, self, self.sitting_console.sitting.attempt)
        elif response.request is NextScreen.LEAVE and back_to:
            self.session.screen_wanted.emit(back_to)
