"""The three views of the class: its trainees, their scores by drill, and their assignments."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr.regions import day_text
from tablemgr.store.rows import Staff
from tablemgr.training.progress.assignments import AssignedStep, summary
from tablemgr.training.progress.class_list import ClassAssignment, ClassMember, score_legend
from tablemgr.training.progress.skills import Skill, drills_for
from tablemgr.training.progress.standing import Grade
from tablemgr.training.session import wording
from tablemgr.training.session.school import School
from tablemgr_ui.kit import Label, ListColumn, TableView, clear, column, row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.theme import theme
from tablemgr_ui.training.progress import NO_FIGURE, day_of

_NAME = ListColumn[ClassMember]("", lambda member: member.person.name, stretch=True)


def _nobody() -> str:
    return _("Nobody has trained yet. Add trainees under Settings, Staff.")


class TraineeList(TableView[ClassMember]):
    def __init__(self, session: Session) -> None:
        self._skills: Sequence[Skill] = ()
        self._pass_mark = 0
        columns: list[ListColumn[ClassMember]] = [
            replace(_NAME, title=_("Name")),
            ListColumn(_("Course done"), lambda one: wording.percent(one.percent_done), figures=True),
            ListColumn(_("Drills passed"), lambda one: one.at_standard(self._skills, self._pass_mark)),
            ListColumn(
                _("Assignments done"),
                lambda one: summary(one.assigned)[0] if one.assigned else NO_FIGURE,
                tone=lambda one: summary(one.assigned)[1],
            ),
            ListColumn(
                _("Audition"),
                lambda one: Grade.of(one.audition).text if one.audition else NO_FIGURE,
                tone=lambda one: Grade.of(one.audition).outcome[1] if one.audition else "plain",
            ),
            ListColumn(
                _("Last trained"), lambda one: day_of(session, one.last_seen) if one.last_seen else NO_FIGURE
            ),
        ]
        super().__init__(_("The class"), columns, _nobody())

    def show_class(self, school: School, members: Sequence[ClassMember]) -> None:
        self._skills, self._pass_mark = drills_for(school.room), school.pass_mark
        self.records.set_rows(members)


class DrillScores(QWidget):
    """Where the drills' names would be cut short, their columns are numbered, and the legend names them."""

    def __init__(self) -> None:
        super().__init__()
        self._named: list[ListColumn[ClassMember]] = []
        self.scores = TableView[ClassMember](_("Drills"), [replace(_NAME, title=_("Name"))], _nobody())
        self.names, self.about, self._signs = Label(wrap=True), Label(kind="muted", wrap=True), row(gap=24)
        self.setLayout(column(self.scores, self.names, self.about, self._signs, gap=6))
        self.setFocusProxy(self.scores)

    def show_class(self, school: School, members: Sequence[ClassMember]) -> None:
        def scores(skill: Skill) -> ListColumn[ClassMember]:
            return ListColumn(
                _(skill.short_title),
                lambda one: one.score(skill, school.pass_mark)[0] or NO_FIGURE,
                figures=True,
                tone=lambda one: one.score(skill, school.pass_mark)[1],
            )

        skills = drills_for(school.room)
        self._named = list(map(scores, skills))
        numbered = (f"{number} {_(skill.title)}" for number, skill in enumerate(skills, 1))
        self.names.setText("  ·  ".join(text.replace(" ", "\N{NO-BREAK SPACE}") for text in numbered))
        (about, _plain), *signs = score_legend(school.pass_mark)
        self.about.setText(about)
        clear(self._signs)
        for text, tone in signs:
            self._signs.addWidget(Label(text, tone=tone))
        self._signs.addStretch()
        self._head(members)

    def _head(self, members: Sequence[ClassMember]) -> None:
        table, name, at = self.scores, self.scores.records.columns[0], self.scores.currentIndex().row()
        table.records.columns = [name, *self._named]
        table.records.set_rows(members)
        header = table.horizontalHeader()
        wanted = [max(header.sectionSizeHint(n), table.sizeHintForColumn(n)) for n in range(header.count())]
        wanted[0] = max(wanted[0], theme.px(table.least_stretch))
        is_crowded = sum(wanted) > self.width() - table.verticalScrollBar().sizeHint().width()
        if is_crowded:
            table.records.columns = [
                name,
                *(replace(one, title=str(n)) for n, one in enumerate(self._named, 1)),
            ]
            table.records.set_rows(members)
        self.names.setVisible(is_crowded)
        table.selectRow(at)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._head(self.scores.records.rows)


def _done(one: ClassAssignment) -> tuple[str, Tone]:
    return summary([assigned for _person, assigned in one.people])


class AssignmentList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.assignments = TableView[ClassAssignment](
            _("Assignments"),
            [
                ListColumn(_("Assignment"), lambda one: one.step.title, stretch=True),
                ListColumn(_("For whom"), lambda one: one.whom),
                ListColumn(
                    _("Due by"), lambda one: day_text(due) if (due := one.assignment.due) else NO_FIGURE
                ),
                ListColumn(_("Who has done it"), lambda one: _done(one)[0], tone=lambda one: _done(one)[1]),
            ],
            _("Nothing is assigned. Any chapter or drill can be set, for one trainee or for the class."),
        )
        self.people = TableView[tuple[Staff, AssignedStep]](
            _("Trainees"),
            [
                ListColumn(_("Name"), lambda one: one[0].name),
                ListColumn(_("Status"), lambda one: one[1].status[0], tone=lambda one: one[1].status[1]),
            ],
            _("This lists who has done the chosen assignment."),
        )
        self.assignments.chosen.connect(lambda one: self.people.records.set_rows(one.people))
        self.setLayout(column(self.assignments, self.people))
        self.setFocusProxy(self.assignments)

    def show_assignments(self, assignments: Sequence[ClassAssignment], chosen: str = "") -> None:
        """`chosen` names the one to select. By default the selection stays."""
        names, current = [one.assignment.name for one in assignments], self.assignments.current()
        chosen = chosen or (current.assignment.name if current else "")
        self.people.records.set_rows(())
        self.assignments.records.set_rows(assignments)
        self.assignments.selectRow(names.index(chosen) if chosen in names else 0)
