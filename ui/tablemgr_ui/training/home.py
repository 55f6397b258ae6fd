"""The school's front page: what to do next, and one key for everything else."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr.games.prompt import DIGITS, DOT, ENTER, PLUS, SLASH, STAR, UNDO
from tablemgr.i18n import _
from tablemgr.training.progress.skills import DRILLS, SPOTTING, Skill, drills_for
from tablemgr.training.progress.standing import Grade, SkillTally, weakest
from tablemgr.training.session import wording
from tablemgr.training.session.school import LAST_PAPER, School, any_paper
from tablemgr.training.session.sitting import Sitting
from tablemgr_ui.kit import Dialog, Form, Label, NoticeBar, NumberField, column
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.keymap import table_key
from tablemgr_ui.training.page import school_of, training_page
from tablemgr_ui.training.tiles import Tile, Tiles


class HomePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.tiles, self.notice = Tiles(), NoticeBar()
        self._actions: dict[str, Callable[[], object]] = {}
        self.tiles.tapped.connect(self.press)
        self.setLayout(column(self.notice, self.tiles, stretch={self.tiles: 1}))
        self.setFocusProxy(self.tiles)

    def refresh(self) -> None:
        school = school_of(self.session)
        standing, offered = school.standing(), drills_for(school.room)
        keys = {skill.under(school.room.rules): key for skill, key in zip(DRILLS, DIGITS, strict=True)}
        self._actions = {keys[skill]: self._starter(partial(School.drill, skill=skill)) for skill in offered}
        self._actions |= {
            DOT: self._starter(School.lesson),
            PLUS: self._starter(School.shoe),
            SLASH: self._starter(partial(School.drill, skill=SPOTTING)),
            STAR: self._ask_paper,
            UNDO: lambda: training_page(self).pages.open("progress"),
        }
        if not school.has_begun():
            key, title = DOT, _("Start here: the first lesson")
            text = _("A few short rounds show you the keys.")
        elif skill := weakest(offered, standing, school.pass_mark):
            key, title, text = keys[skill], _("Next: {drill}").format(drill=_(skill.title)), _(skill.brief)
        else:
            key, title, text = STAR, _("You are ready for the audition"), _("Every drill is at standard.")
        self._actions[ENTER] = self._actions[key]
        met = sum(standing.get(skill.name, SkillTally()).meets(skill, school.pass_mark) for skill in offered)
        count = _("At standard in {met} of {count} drills").format(met=met, count=len(offered))
        rule = _("That is {mark} right and in time").format(mark=wording.percent(school.pass_mark))
        drills = [
            _drill_tile(key, skill, standing.get(skill.name, SkillTally()), school.pass_mark)
            if skill in offered
            else Tile(key, _(skill.title), _("Not at this table"), enabled=False)
            for skill, key in keys.items()
        ]
        first = Tile(ENTER, title, text, count, score=rule, share=met / len(offered))
        self.tiles.show_tiles(first, (*drills, *_other_tiles(school, standing)))
        warning = _("You can train, but your progress is not being saved. {cause}")
        self.notice.say(warning.format(cause=school.error) if school.error else "", "warning")

    def _starter(self, start: Callable[[School], Sitting]) -> Callable[[], None]:
        return lambda: training_page(self).sit(lambda: start(school_of(self.session)))

    def _ask_paper(self) -> None:
        form = Form()
        hint = _("The same number sets the same tasks again.")
        paper = form.add(_("Paper"), NumberField(any_paper(), least=1, most=LAST_PAPER), hint=hint)
        text = _("Every drill in turn, against the clock and with no help. The pass mark is {mark}.")

        def begin() -> None:
            sitting = school_of(self.session).audition(paper.value())
            dialog.finish()
            training_page(self).sit(lambda: sitting)

        about = Label(text.format(mark=wording.percent(school_of(self.session).pass_mark)), wrap=True)
        dialog = Dialog(self, _("Audition"), about, form, accept=_("Begin"), on_accept=begin)
        dialog.open()

    def press(self, key: str) -> None:
        with self.notice.catching():
            self._actions[key]()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (key := table_key(event)) not in self._actions:
            event.ignore()
        elif not event.isAutoRepeat():
            self.press(key)


def _drill_tile(key: str, skill: Skill, tally: SkillTally, pass_mark: int) -> Tile:
    text = _("Standard: {time}").format(time=wording.standard(skill))
    score = wording.percent(tally.score) if tally.asked else ""
    return Tile(key, _(skill.title), text, *tally.standing(skill, pass_mark), score, tally.score / 100)


def _other_tiles(school: School, standing: dict[str, SkillTally]) -> list[Tile]:
    audition = Tile(STAR, _("Audition"), _("Every drill, against the clock and the pass mark"))
    for latest in school.read(lambda: school.store.attempts(school.staff, "audition", limit=1), ()):
        grade = Grade.of(latest)
        score = wording.percent(grade.score) if grade.finished else ""
        audition = audition._replace(status=grade.outcome[0], tone=grade.outcome[1], score=score)
    spotting = _drill_tile(SLASH, SPOTTING, standing.get(SPOTTING.name, SkillTally()), school.pass_mark)
    chapters = _("Bets, a round, a split, insurance, the Bonus and undo")
    if [side.name for side in school.room.rules.offered] != ["bonus"]:
        chapters = _("Bets, a round, this table's own rules, and undo")
    return [
        Tile(DOT, _("First lesson"), chapters),
        Tile(PLUS, _("Deal a shoe"), _("Computer players bet and play. You call, refuse and pay.")),
        spotting._replace(text=_("For supervisors: check a dealer's rounds")),
        audition,
        Tile(UNDO, _("My progress"), _("Accuracy and speed over time, against the standard")),
    ]
