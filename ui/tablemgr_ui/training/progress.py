"""One trainee's accuracy and speed over time, and their auditions."""

from collections.abc import Callable
from datetime import datetime
from math import ceil

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr.games.prompt import DIGITS, PLUS, SLASH, STAR, UNDO
from tablemgr.i18n import _
from tablemgr.regions import day_text
from tablemgr.training.progress.skills import SKILLS, Skill, kinds_of
from tablemgr.training.progress.standing import Attempt, Grade, SkillTally, by_skill
from tablemgr.training.session import wording
from tablemgr_ui.kit import Button, Label, ListColumn, NoticeBar, TableView, column, row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.keymap import table_key
from tablemgr_ui.system.theme import theme
from tablemgr_ui.training.misses import MissesDialog
from tablemgr_ui.training.page import school_of, show_result, training_page
from tablemgr_ui.training.trend import Series, Trend

NO_FIGURE = "—"
_SITTINGS_SHOWN = 30
_KEYS = dict(zip((*DIGITS, SLASH), SKILLS, strict=False))
"""Each skill's key, as on the school's front page."""


def day_of(session: Session, at: datetime) -> str:
    return day_text(session.pit.house.local(at).date(), "medium")


def _on_two_lines(title: str) -> str:
    """A heading over short figures, which would otherwise take the room of the skills' names."""
    return title.replace(" ", "\n", 1)


class Progress(QWidget):
    def __init__(self, session: Session, staff: str = "") -> None:
        """`staff` is whose progress to show: by default, the signed-in person's."""
        super().__init__()
        self.session, self._school = session, school_of(session)
        self._staff, self._standing = staff or self._school.staff, dict[str, SkillTally]()
        self.skills = TableView[Skill](
            _("Skills"),
            [
                ListColumn(_("Skill"), lambda skill: _(skill.title), stretch=True),
                self._column(_("Right"), lambda tally: wording.percent(tally.accuracy)),
                self._column(_("Right and quick"), lambda tally: wording.percent(tally.score)),
                self._column(_("Usual time"), lambda tally: wording.seconds(tally.seconds)),
                ListColumn(
                    _("Status"),
                    lambda skill: self._tally(skill).standing(skill, self._school.pass_mark)[0],
                    tone=lambda skill: self._tally(skill).standing(skill, self._school.pass_mark)[1],
                ),
            ],
        )
        # Qt measures a heading of two lines as one long line, and would cut it short.
        self.skills.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideNone)
        self.skills.setMinimumWidth(theme.px(630))
        self.auditions = TableView[Attempt](
            _("Auditions"),
            [
                ListColumn(_("Date"), lambda one: day_of(session, one.started)),
                ListColumn(_("Paper"), lambda one: str(one.seed), figures=True),
                ListColumn(
                    _("Audition"), lambda one: Grade.of(one).text, tone=lambda one: Grade.of(one).outcome[1]
                ),
            ],
            _("No audition yet."),
        )
        self.auditions.setFixedHeight(theme.px(138))
        self.accuracy, self.speed, self.notice = Trend(_("Accuracy")), Trend(_("Speed")), NoticeBar()
        self.result_button = Button(_("Result sheet"), self._show_result)
        self.misses_button = Button(_("Missed questions"), self._show_misses)
        self.hint = Label(kind="small", wrap=True)
        self.skills.chosen.connect(self._show_trends)
        self.auditions.opened.connect(self._show_result)
        met = Label("● " + _("At pass level"), "small", tone="pay")
        legend = row(None, met, Label("● " + _("Below pass level"), "small", tone="warning"), None)
        charts = self.accuracy, self.speed
        right = column(*charts, legend, self.auditions, gap=6, stretch=dict.fromkeys(charts, 1))
        sides = row(self.skills, right, gap=12, stretch={self.skills: 1, right: 1})
        foot = row(self.hint, self.misses_button, self.result_button, stretch={self.hint: 1})
        self.setLayout(column(self.notice, sides, foot, stretch={sides: 1}))

    def refresh(self) -> None:
        self._school = school = school_of(self.session)
        self._standing, at = school.standing(self._staff), max(self.skills.currentIndex().row(), 0)
        taught = (skill for skill in SKILLS.values() if kinds_of(skill, school.room))
        self.skills.records.set_rows([skill.under(school.room.rules) for skill in taught])
        self.skills.selectRow(at)
        auditions = school.read(lambda: school.store.attempts(self._staff, "audition"), ())
        self.auditions.records.set_rows(auditions[::-1])
        self.auditions.selectRow(0)
        self.result_button.setEnabled(bool(auditions))
        self.notice.say(str(school.error or ""), "warning")

    def _tally(self, skill: Skill) -> SkillTally:
        return self._standing.get(skill.name, SkillTally())

    def _column(self, title: str, text: Callable[[SkillTally], str]) -> ListColumn[Skill]:
        def cell(skill: Skill) -> str:
            return text(tally) if (tally := self._tally(skill)).asked else NO_FIGURE

        return ListColumn(_on_two_lines(title), cell, figures=True)

    def _show_trends(self, skill: Skill) -> None:
        school, mark = self._school, self._school.pass_mark
        attempts = school.read(
            lambda: school.store.attempts(self._staff, skill=skill.name, limit=_SITTINGS_SHOWN), ()
        )
        days = [(day_of(self.session, one.started), by_skill(one.answers)[skill.name]) for one in attempts]
        right = [(day, float(tally.accuracy), tally.accuracy >= mark) for day, tally in days]
        times = [(day, tally.seconds, tally.seconds <= skill.seconds) for day, tally in days]
        low = min([50, mark, *(tally.accuracy for _day, tally in days)]) // 10 * 10
        high = ceil(max([skill.seconds * 1.5, *(tally.seconds for _day, tally in days)]))
        title = _("{skill}: right").format(skill=_(skill.title))
        self.accuracy.show_series(Series(title, right, mark, low, 100, wording.percent))
        title = _("{skill}: usual time").format(skill=_(skill.title))
        self.speed.show_series(Series(title, times, skill.seconds, 0, high, wording.seconds))

    def _show_misses(self) -> None:
        MissesDialog(self, self.session, self.session.pit.books.person(self._staff)).open()

    def _show_result(self) -> None:
        if audition := self.auditions.current():
            show_result(self.session, self, audition)


class ProgressPage(Progress):
    """The signed-in person's progress, with keys for a keypad."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.hint.setText(
            _("A drill's key shows its chart, + the missed questions, and * the result sheet. − goes back.")
        )
        self.setFocusProxy(self.skills)
        self.skills.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Takes the page's keys from the list, which would search with them."""
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and table_key(event) in (*_KEYS, PLUS, STAR, UNDO):
            self.keyPressEvent(event)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = table_key(event)
        names = [skill.name for skill in self.skills.records.rows]
        if _KEYS.get(key) in names:
            self.skills.selectRow(names.index(_KEYS[key]))
        elif key == PLUS:
            self._show_misses()
        elif key == STAR:
            self._show_result()
        elif key == UNDO:
            training_page(self).pages.open("school")
        else:
            event.ignore()
