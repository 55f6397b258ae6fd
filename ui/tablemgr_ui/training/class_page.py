"""The class, for a supervisor or a manager, and the house's pass mark."""

from PySide6.QtWidgets import QWidget

from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr.pit.access import Permission
from tablemgr.store.training_file import Unusable
from tablemgr.training.progress.skills import DRILLS, Skill
from tablemgr.training.progress.standing import RECENT, Grade, SkillTally
from tablemgr.training.session import wording
from tablemgr.training.session.school import ClassMember
from tablemgr_ui.kit import (
    Button,
    Dialog,
    Form,
    Label,
    ListColumn,
    NoticeBar,
    NumberField,
    TableView,
    column,
    row,
)
from tablemgr_ui.shell.session import Session
from tablemgr_ui.training.page import school_of
from tablemgr_ui.training.progress import NO_FIGURE, Progress, audition_text, day_of


class ClassPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._school = session, school_of(session)
        self.members = TableView[ClassMember](
            _("The class"),
            [
                ListColumn(_("Name"), lambda member: member.person.name, stretch=True),
                *map(self._skill_column, DRILLS),
                ListColumn(
                    _("Audition"),
                    lambda member: audition_text(member.audition) if member.audition else NO_FIGURE,
                    tone=lambda member: Grade.of(member.audition).outcome[1] if member.audition else "plain",
                ),
                ListColumn(
                    _("Last trained"),
                    lambda member: day_of(session, member.last_seen) if member.last_seen else NO_FIGURE,
                ),
            ],
            _("Nobody has trained yet. Add trainees under Settings, Staff."),
        )
        self.members.opened.connect(self._show_member)
        self.notice, self.key = NoticeBar(), Label(kind="muted", wrap=True)
        self.open_button = Button(_("Progress and auditions"), self._show_member, "primary")
        self.mark_button = Button(_("Pass mark…"), self._ask_pass_mark)
        self.afresh_button = Button(_("Set it aside and start afresh"), self._start_afresh, "danger")
        foot = row(self.key, self.afresh_button, self.mark_button, self.open_button, stretch={self.key: 1})
        self.setLayout(column(self.notice, self.members, foot))
        self.setFocusProxy(self.members)

    def _skill_column(self, skill: Skill) -> ListColumn[ClassMember]:
        def text(member: ClassMember) -> str:
            tally = member.standing.get(skill.name)
            tick = "✓ " if tally and tally.meets(skill, self._school.pass_mark) else ""
            return tick + wording.percent(tally.score) if tally else NO_FIGURE

        def tone(member: ClassMember) -> Tone:
            return member.standing.get(skill.name, SkillTally()).standing(skill, self._school.pass_mark)[1]

        return ListColumn(_(skill.under(self._school.room.rules).short_title), text, figures=True, tone=tone)

    def refresh(self) -> None:
        self._school = school = school_of(self.session)
        members, manages = school.read(school.members, ()), self.session.pit.access.may(Permission.MANAGE)
        self.members.records.set_rows(members)
        self.members.selectRow(0)
        text = _("Right and in time, over the last {count} answers. ✓ is at the pass mark of {mark}.")
        self.key.setText(text.format(count=RECENT, mark=wording.percent(school.pass_mark)))
        self.notice.say(str(school.error or ""), "warning")
        self.open_button.setEnabled(bool(members))
        self.mark_button.setEnabled(manages)
        self.afresh_button.setVisible(manages and isinstance(school.error, Unusable))

    def _show_member(self) -> None:
        if member := self.members.current():
            progress = Progress(self.session, member.person.id)
            Dialog(self, member.person.name, progress, width=1320, tall=True).open()
            progress.refresh()

    def _ask_pass_mark(self) -> None:
        form = Form()
        hint = _("The share of answers that must be right and in time. Past auditions keep their own mark.")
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
