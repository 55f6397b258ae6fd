"""The class on paper: where each trainee stands, their scores by drill, and their assignments."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

from tablemgr.i18n import _
from tablemgr.regions import day_text
from tablemgr.reports import file_names
from tablemgr.reports.document import Block, Coded, Column, Document, Listing, PaperOnly, Paragraph, Row
from tablemgr.reports.pages.common import letterhead
from tablemgr.reports.requests import ReportRequest
from tablemgr.store.books import Books
from tablemgr.store.house import House
from tablemgr.training.progress.class_list import ClassMember, members_of, score_legend
from tablemgr.training.progress.skills import Skill, drills_for
from tablemgr.training.progress.standing import Grade
from tablemgr.training.progress.store import ProgressStore
from tablemgr.training.session.classroom import Classroom

_DRILLS_ACROSS = 5


class ClassSheet(ReportRequest, frozen=True):
    records: Path
    room: Classroom

    def compose(self, books: Books) -> Document:
        store, house, now = ProgressStore(self.records), books.house(), datetime.now(UTC)
        members, pass_mark = members_of(books, store, self.room), store.pass_mark()
        skills, today = drills_for(self.room), house.local(now).date()
        columns = (
            Column("name", _("Name")),
            Column("course", _("Course done"), "percent"),
            Column("at_standard", _("Drills passed")),
            Column("audition", _("Audition")),
            Column("last_trained", _("Last trained"), "date"),
            Column("next", _("Next step"), own_line=True),
        )
        rows = [_standing(member, skills, pass_mark, house) for member in members]
        blocks = (
            Listing("trainees", _("Trainees"), columns, rows, empty=_("Nobody has trained yet.")),
            *_drills(members, skills, pass_mark),
            _assignments(members),
        )
        title = _("The class")
        name = file_names.of_days(title, today)
        return Document("class", title, day_text(today, "long"), letterhead(house), now, blocks, name)


def _standing(member: ClassMember, skills: Sequence[Skill], pass_mark: int, house: House) -> Row:
    step = member.path.next
    return (
        member.person.name,
        Decimal(member.percent_done),
        member.at_standard(skills, pass_mark),
        Grade.of(member.audition).text if member.audition else None,
        house.local(member.last_seen).date() if member.last_seen else None,
        Coded(step.name, _("Next: {drill}").format(drill=step.title)) if step else "",
    )


def _drills(members: Sequence[ClassMember], skills: Sequence[Skill], pass_mark: int) -> Iterator[Block]:
    """On paper, scores with their signs, a few drills to a table. In a spreadsheet, one table of figures."""
    name = Column("name", _("Name"))

    def signed(some: Sequence[Skill], title: str) -> Listing:
        rows = [
            (one.person.name, *(one.score(skill, pass_mark)[0] or None for skill in some)) for one in members
        ]
        return Listing("drills", title, (name, *(Column(skill.name, _(skill.title)) for skill in some)), rows)

    def figures(one: ClassMember) -> Row:
        tallies = (one.standing.get(skill.name) for skill in skills)
        return one.person.name, *(Decimal(tally.score) if tally else None for tally in tallies)

    starts = range(0, len(skills), _DRILLS_ACROSS)
    tables = (signed(skills[at : at + _DRILLS_ACROSS], "" if at else _("Drills")) for at in starts)
    legend = Paragraph(" ".join(f"{text.rstrip('.')}." for text, _tone in score_legend(pass_mark)), "note")
    columns = (name, *(Column(skill.name, _(skill.title), "percent") for skill in skills))
    yield Listing("drills", _("Drills"), columns, list(map(figures, members)), on_paper=False)
    if members:
        yield PaperOnly((*tables, legend))


def _assignments(members: Sequence[ClassMember]) -> Listing:
    columns = (
        Column("name", _("Name")),
        Column("step", _("Assignment")),
        Column("due", _("Due by"), "date"),
        Column("status", _("Status")),
    )
    rows = [
        (member.person.name, Coded(one.step.name, one.step.title), one.assignment.due, one.status[0])
        for member in members
        for one in member.assigned
    ]
    return Listing("assignments", _("Assignments"), columns, rows)
