"""The class, for its instructor: a supervisor or a manager."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.pit.access import Permission
from tablemgr.store.training_file import Unusable
from tablemgr.training.progress.assignments import WHOLE_CLASS, Assignment
from tablemgr.training.progress.class_list import ClassMember, by_assignment
from tablemgr.training.session import wording
from tablemgr_ui.kit import Button, Dialog, Form, Label, NoticeBar, NumberField, Pages, column, row
from tablemgr_ui.shell.session import Session
from tablemgr_ui.training.class_dialogs import AssignDialog, DueDateDialog, PaperDialog
from tablemgr_ui.training.class_views import AssignmentList, DrillScores, TraineeList
from tablemgr_ui.training.misses import MissesDialog
from tablemgr_ui.training.page import school_of
from tablemgr_ui.training.progress import Progress


class ClassPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._school, self._chosen = session, school_of(session), ""
        self.members, self.drills, self.work = TraineeList(session), DrillScores(), AssignmentList()
        self.views, self.notice, self.settings = Pages(), NoticeBar(), Label(kind="muted", wrap=True)
        self.views.add("trainees", _("Trainees"), lambda: self.members)
        self.views.add("drills", _("Drills"), lambda: self.drills)
        self.views.add("assignments", _("Assignments"), lambda: self.work)
        for name in reversed(self.views.buttons):
            self.views.open(name)
        for table in (self.members, self.drills.scores):
            table.chosen.connect(self._choose)
            table.opened.connect(self._show_member)
        self.work.assignments.opened.connect(self._ask_date)
        self.open_button = self._button(_("Progress and auditions"), self._show_member)
        self.misses_button = self._button(_("Missed questions"), self._show_misses)
        self.assign_button = Button(_("Assign…"), self._ask_assignment, "primary")
        self.date_button = self._button(_("Change the date…"), self._ask_date)
        self.withdraw_button = self._button(_("Withdraw the assignment"), self._ask_to_withdraw)
        self.paper_button = self._button(_("Audition paper…"), self._ask_paper)
        self.mark_button = self._button(_("Pass mark…"), self._ask_pass_mark)
        self.print_button = self._button(_("Print…"), self._print)
        self.afresh_button = Button(_("Set it aside and start afresh"), self._start_afresh, "danger")
        head = row(self.views.tabs, None, self.paper_button, self.mark_button, self.print_button)
        actions = (
            self.afresh_button,
            self.withdraw_button,
            self.date_button,
            self.misses_button,
            self.open_button,
        )
        foot = row(self.settings, *actions, self.assign_button, stretch={self.settings: 1})
        self.setLayout(column(self.notice, head, self.views, foot, stretch={self.views: 1}))
        self.setFocusProxy(self.views)
        self.views.currentChanged.connect(self._show_choice)

    def _button(self, text: str, action: Callable[[], object]) -> Button:
        def act() -> None:
            with self.notice.catching():
                action()

        return Button(text, act)

    def refresh(self, assignment: str = "") -> None:
        """`assignment` names one to select."""
        self._school = school = school_of(self.session)
        members, manages = school.read(school.members, []), self.session.pit.access.may(Permission.MANAGE)
        chosen = self._chosen
        self.members.show_class(school, members)
        self.drills.show_class(school, members)
        self._chosen = chosen
        self.work.show_assignments(
            school.read(partial(by_assignment, school.store, members, school.room), []), assignment
        )
        self.settings.setText(self._settings_text(school.read(school.store.papers, dict[str, int]())))
        self.notice.say(str(school.error or ""), "warning")
        for button in (self.open_button, self.misses_button):
            button.setEnabled(bool(members))
        for button in (self.date_button, self.withdraw_button):
            button.setEnabled(self.work.assignments.current() is not None)
        self.mark_button.setEnabled(manages)
        self.afresh_button.setVisible(manages and isinstance(school.error, Unusable))
        self._show_choice()

    def _settings_text(self, papers: dict[str, int]) -> str:
        names = {WHOLE_CLASS: _("The whole class")} | {
            one.person.id: one.person.name for one in self.members.records.rows
        }
        parts = [_("Pass mark {mark}").format(mark=wording.percent(self._school.pass_mark))]
        parts += [
            _("{name}: paper {number}").format(name=name, number=papers[staff])
            for staff, name in names.items()
            if staff in papers
        ]
        return "  ·  ".join(parts)

    def _choose(self, member: ClassMember) -> None:
        self._chosen = member.person.id

    def _show_choice(self) -> None:
        """Selects the same trainee in both lists of them, and offers the buttons that suit the view."""
        ids = [member.person.id for member in self.members.records.rows]
        at = ids.index(self._chosen) if self._chosen in ids else 0
        self.members.selectRow(at)
        self.drills.scores.selectRow(at)
        of_work = self.views.currentWidget() is self.work
        self.date_button.setVisible(of_work)
        self.withdraw_button.setVisible(of_work)
        self.open_button.setVisible(not of_work)
        self.misses_button.setVisible(not of_work)

    @property
    def _member(self) -> ClassMember | None:
        return next((one for one in self.members.records.rows if one.person.id == self._chosen), None)

    def _show_member(self) -> None:
        if member := self._member:
            progress = Progress(self.session, member.person.id)
            Dialog(self, member.person.name, progress, width=1320, tall=True).open()
            progress.refresh()

    def _show_misses(self) -> None:
        if member := self._member:
            MissesDialog(self, self.session, member.person).open()

    def _ask_assignment(self) -> None:
        def saved(assignment: Assignment) -> None:
            self.refresh(assignment.name)
            self.views.open("assignments")

        AssignDialog(self, self.session, self.members.records.rows, saved).open()

    def _ask_date(self) -> None:
        if chosen := self.work.assignments.current():
            dialog = DueDateDialog(self, self.session, chosen)
            dialog.closed.connect(self.refresh)
            dialog.open()

    def _ask_to_withdraw(self) -> None:
        if (chosen := self.work.assignments.current()) is None:
            return

        def withdraw() -> None:
            self._school.store.withdraw(
                chosen.assignment, self.session.pit.access.require(Permission.SUPERVISE)
            )
            self.refresh()

        what = Label(chosen.title, "strong", wrap=True)
        note = Label(_("Whatever has been learnt stays in each trainee's progress."), wrap=True)
        title = _("Withdraw the assignment")
        Dialog(self, title, what, note, accept=title, on_accept=withdraw).open()

    def _ask_paper(self) -> None:
        dialog = PaperDialog(self, self.session, self.members.records.rows)
        dialog.closed.connect(self.refresh)
        dialog.open()

    def _print(self) -> None:
        from tablemgr.training.progress.class_sheet import ClassSheet
        from tablemgr_ui.reports.preview import show_report

        show_report(self, self.session.pit.path, ClassSheet(self.session.pit.path, self._school.room))

    def _ask_pass_mark(self) -> None:
        form = Form()
        hint = _(
            "The share of answers that must be both right and quick enough. "
            "Past auditions keep their own pass mark."
        )
        mark = form.add(
            _("Pass mark, per cent"), NumberField(self._school.pass_mark, least=1, most=100), hint=hint
        )

        def save() -> None:
            self._school.store.set_pass_mark(mark.value(), self.session.pit.access.require(Permission.MANAGE))
            self.refresh()

        Dialog(self, _("Pass mark"), form, accept=_("Save"), on_accept=save).open()

    def _start_afresh(self) -> None:
        with self.notice.catching():
            aside = self._school.store.start_afresh(self.session.pit.access.require(Permission.MANAGE))
            self.refresh()
            self.notice.say(_("The damaged file is kept as {path}.").format(path=aside), "plain")
