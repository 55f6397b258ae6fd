"""An audition's result, by skill, to print and sign."""

from datetime import UTC, datetime
from decimal import Decimal

from tablemgr import games
from tablemgr.i18n import _
from tablemgr.money import show
from tablemgr.reports import file_names
from tablemgr.reports.document import (
    Coded,
    Column,
    Document,
    Facts,
    Figure,
    Headlines,
    Listing,
    Paragraph,
    Row,
    Signatures,
)
from tablemgr.reports.pages.common import letterhead
from tablemgr.reports.requests import ReportRequest
from tablemgr.store.books import Books
from tablemgr.training.progress.skills import Skill
from tablemgr.training.progress.standing import Attempt, Grade, SkillTally
from tablemgr.training.session import wording


class AuditionResult(ReportRequest, frozen=True):
    attempt: Attempt
    earlier_tries: int | None = None
    """How often they had begun the same paper, which can be learnt by heart."""

    def compose(self, books: Books) -> Document:
        attempt, house, grade = self.attempt, books.house(), Grade.of(self.attempt)
        name, terms = books.person(attempt.staff).name, attempt.terms
        code = "passed" if grade.passed else "not-passed" if attempt.finished else "not-finished"
        headlines = (
            Figure("outcome", _("Result"), Coded(code, grade.outcome[0]), "text"),
            Figure("score", _("Score"), Decimal(grade.score), "percent"),
            Figure("pass_mark", _("Pass mark"), Decimal(grade.pass_mark), "percent"),
        )
        facts = (
            Figure("started", _("Date and time"), attempt.started, "moment"),
            Figure("paper", _("Paper number"), Coded(attempt.seed, str(attempt.seed)), "text"),
            Figure("earlier_tries", _("Earlier tries at this paper"), self.earlier_tries, "number"),
            Figure("rules", _("Rules"), _rules(attempt), "text"),
            Figure("limits", _("Limits"), f"{show(terms.minimum)} – {show(terms.maximum)}", "text"),
        )
        columns = (
            Column("skill", _("Skill")),
            Column("asked", _("Asked"), "number"),
            Column("right", _("Right"), "number"),
            Column("marks", _("Right and quick"), "number"),
            Column("seconds", _("Usual seconds"), "number"),
            Column("standard", _("Seconds allowed"), "number"),
            Column("score", _("Score"), "percent"),
            Column("remark", _("Remark")),
        )
        method = _(
            "An answer scores only if it is right and within the seconds allowed. In keying, each entry is "
            "timed. The score is the average of the skills. To pass, it must reach the pass mark, with no "
            "skill below {floor}. The same paper sets the same tasks under the same rules, limits and chips."
        ).format(floor=wording.percent(grade.floor))
        rows = [_row(attempt.skill(skill), tally, grade) for skill, tally in grade.tallies.items()]
        blocks = (
            Headlines("audition", headlines),
            Facts("audition", facts),
            Listing("skills", _("By skill"), columns, rows),
            Paragraph(method, "note"),
            Signatures(((_("Candidate"), name), (_("Examiner"), ""))),
        )
        title = _("Audition result")
        file = file_names.of_days(f"{title} {name}", house.local(attempt.started).date())
        return Document("audition", title, name, letterhead(house), datetime.now(UTC), blocks, file)


def _rules(attempt: Attempt) -> str:
    preset = games.game(attempt.terms.game).preset(attempt.terms.preset)
    title = _(preset.title)
    return title if preset.settings == attempt.terms.settings else _("{rules}, changed").format(rules=title)


def _row(skill: Skill, tally: SkillTally, grade: Grade) -> Row:
    if tally.score >= grade.pass_mark:
        remark = _("At pass level")
    elif tally.score < grade.floor:
        remark = _("Too low to pass")
    else:
        remark = _("Too many errors") if tally.accuracy < grade.pass_mark else _("Too slow")
    usual = Decimal(f"{tally.seconds:.1f}")
    title = Coded(skill.name, _(skill.title))
    return title, tally.asked, tally.right, tally.marks, usual, skill.seconds, Decimal(tally.score), remark
