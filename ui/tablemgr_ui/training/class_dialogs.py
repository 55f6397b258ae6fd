"""What an instructor sets: an assignment, and the audition's paper."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.pit.access import Permission
from tablemgr.training.progress.assignments import WHOLE_CLASS, Assignment
from tablemgr.training.progress.class_list import ClassAssignment, ClassMember
from tablemgr.training.session.path import PathStep, steps_of, topics_for
from tablemgr.training.session.school import LAST_PAPER
from tablemgr_ui.kit import Choice, Dialog, Form, Label, NumberField
from tablemgr_ui.reports.day_field import DayField
from tablemgr_ui.shell.session import Session
from tablemgr_ui.training.page import school_of


def _whom(members: Sequence[ClassMember]) -> Choice[str]:
    return Choice({WHOLE_CLASS: _("The whole class")} | {one.person.id: one.person.name for one in members})


def _day_to_come(session: Session, due: DayField) -> date | None:
    day = due.optional()
    if day and day < session.pit.house.local(datetime.now(UTC)).date():
        due.field.refuse(_("That day has passed"))
    return day


def _assign(session: Session, assignment: Assignment) -> None:
    school_of(session).store.assign(assignment, session.pit.access.require(Permission.SUPERVISE))


class AssignDialog(Dialog):
    def __init__(
        self,
        over: QWidget,
        session: Session,
        members: Sequence[ClassMember],
        saved: Callable[[Assignment], object],
    ) -> None:
        self._session, self._school, self._saved, form = session, school_of(session), saved, Form()
        self.whom = form.add(_("For whom"), _whom(members))
        self.topic = form.add(
            _("Part of the course"), Choice({one: _(one.title) for one in topics_for(self._school.room)})
        )
        hint = _("Only work begun from now on counts. Setting it again starts it afresh.")
        self.step = form.add(_("Assignment"), Choice[PathStep]({}), hint=hint)
        self.due = DayField(_("Due by"), None, _("No date"))
        super().__init__(over, _("Set an assignment"), form, self.due, accept=_("Assign"), width=640)
        self.topic.currentIndexChanged.connect(self._list_steps)
        self._list_steps()

    def _list_steps(self) -> None:
        steps = steps_of(self.topic.value(), self._school.room)
        self.step.set_options(
            {one: _("Read the chapter") if one.kind == "chapter" else one.title for one in steps}
        )

    def submit(self) -> None:
        now, due = datetime.now(UTC), _day_to_come(self._session, self.due)
        assignment = Assignment(self.step.value().name, self.whom.value(), now, due)
        _assign(self._session, assignment)
        self.finish()
        self._saved(assignment)


class DueDateDialog(Dialog):
    """Changes an assignment's date, and leaves done whatever has been done."""

    def __init__(self, over: QWidget, session: Session, chosen: ClassAssignment) -> None:
        self._session, self._assignment = session, chosen.assignment
        self.due = DayField(_("Due by"), chosen.assignment.due, _("No date"))
        super().__init__(over, chosen.title, self.due, accept=_("Save"))

    def submit(self) -> None:
        _assign(self._session, replace(self._assignment, due=_day_to_come(self._session, self.due)))


class PaperDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, members: Sequence[ClassMember]) -> None:
        self._session, self._store, form = session, school_of(session).store, Form()
        self._papers = self._store.papers()
        about = _("A paper's number decides the audition's questions: the same number sets the same ones.")
        self.whom = form.add(_("For whom"), _whom(members))
        hint = _("Leave it empty to set none. A trainee's own paper comes before the class's.")
        self.paper = form.add(_("Paper number"), NumberField(least=1, most=LAST_PAPER), hint=hint)
        super().__init__(over, _("The audition's paper"), Label(about, wrap=True), form, accept=_("Save"))
        self.whom.currentIndexChanged.connect(self._show_paper)
        self._show_paper()

    def _show_paper(self) -> None:
        self.paper.setText(str(self._papers.get(self.whom.value(), "")))

    def submit(self) -> None:
        paper = self.paper.value() if self.paper.text().strip() else None
        self._store.set_paper(
            self.whom.value(), paper, self._session.pit.access.require(Permission.SUPERVISE)
        )
