"""Chooses which of a trainee's missed questions to go through, and opens them on the felt."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.pit.access import Permission
from tablemgr.reports.values import time_text
from tablemgr.store.rows import Staff
from tablemgr.training.progress.standing import Attempt
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.misses import Miss, MissReview, misses_in
from tablemgr_ui.kit import Dialog, ListColumn, TableView
from tablemgr_ui.shell.session import Session
from tablemgr_ui.training.page import school_of, training_page


class MissGroup(NamedTuple):
    title: str
    misses: list[Miss]


def _groups(misses: list[Miss]) -> list[MissGroup]:
    """All of them, the latest audition's, and then each drill's, with the most missed first."""
    audition = next((miss.attempt for miss in misses if miss.attempt.mode == "audition"), None)
    titles = [miss.title for miss in misses]
    drills = (
        MissGroup(title, [miss for miss, its in zip(misses, titles, strict=True) if its == title])
        for title in dict.fromkeys(titles)
    )
    groups = [MissGroup(_("All, the latest first"), misses)]
    if audition:
        title = _("Audition, paper {number}").format(number=audition.seed)
        groups.append(MissGroup(title, [miss for miss in misses if miss.attempt is audition]))
    return [*groups, *sorted(drills, key=lambda group: -len(group.misses))] if misses else []


class MissesDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, person: Staff) -> None:
        self._session, self._school, self._name = session, school_of(session), person.name
        self.groups = TableView[MissGroup](
            _("Missed questions"),
            [
                ListColumn(_("Questions"), lambda group: group.title, stretch=True),
                ListColumn(_("Wrong answers"), lambda group: str(len(group.misses)), figures=True),
                ListColumn(_("Most recent"), lambda group: self._when(group.misses[0].attempt)),
            ],
            _("There is no missed question to show."),
        )
        title = _("Missed questions: {name}").format(name=person.name)
        super().__init__(over, title, self.groups, accept=_("Show on the felt"), width=860, tall=True)
        # An audition's answers would give its paper away.
        teaches = session.pit.access.may(Permission.SUPERVISE)
        attempts = [one for one in self._school.attempts(person.id) if teaches or one.mode != "audition"]
        self.groups.records.set_rows(_groups(misses_in(attempts)))
        self.groups.selectRow(0)
        self.groups.opened.connect(self.accept)
        self.accept_button.setEnabled(bool(self.groups.records.rows))
        self.notice.say(str(self._school.error or ""), "warning")

    def _when(self, attempt: Attempt) -> str:
        return time_text(attempt.started, self._session.pit.house.zone, dated=True)

    def submit(self) -> None:
        school, zone = self._school, self._session.pit.house.zone

        def room_of(attempt: Attempt) -> Classroom:
            return school.read(lambda: school.store.classroom(attempt, school.room), school.room)

        if group := self.groups.current():
            review = MissReview(
                self._name, group.misses, room_of, lambda one: time_text(one.started, zone, dated=True)
            )
            page = training_page(self)
            for dialog in reversed(Dialog.all_open(self)):
                dialog.finish()
            page.sit(lambda: review)
