"""Reading a chapter: its pages in turn, forwards or back, and then the way to its drill."""

from collections.abc import Callable, Iterator, Sequence

from tablemgr.games import dialogue as d
from tablemgr.games.prompt import ENTER, ESCAPE, UNDO, Prompt, PromptKey
from tablemgr.i18n import _
from tablemgr.money import MINUS
from tablemgr.play.screen import Sound
from tablemgr.training.blackjack import lesson
from tablemgr.training.blackjack.chapters import bets, choices, game, mending, own_rules, table
from tablemgr.training.blackjack.chapters.example import ChapterPage, ChapterPages, TitledTask
from tablemgr.training.progress.standing import Answer, Attempt
from tablemgr.training.session import wording
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.courses import Course, CourseStep, Onward
from tablemgr.training.session.path import Topic, steps_of
from tablemgr.training.session.tasks import Advice, Stop, TaskView, Verdict, screen_of


def _keys(room: Classroom) -> ChapterPages:
    yield ChapterPage(
        _("The screen follows the table"),
        (
            _("You key what happens on the real table, and the screen says what to pay and take."),
            _("Use the numeric keypad, or touch the keys below. Each step here names its keys."),
        ),
    )
    yield from (TitledTask(title, task) for title, task in lesson.rounds_to_key(room))
    yield ChapterPage(
        _("Key only what changes"),
        (
            _("Bets stay on the screen for the next round."),
            _("To change one, key its box, the new amount and Enter. An amount of 0 removes it."),
            _("F1 lists the keys at any time."),
        ),
    )


_PAGES: dict[str, Callable[[Classroom], ChapterPages]] = {
    "aim": game.aim,
    "chips": game.chips,
    "soft": game.soft_hands,
    "dealer": game.dealers_hand,
    "blackjack": game.blackjack,
    "doubling": choices.doubling,
    "splitting": choices.splitting,
    "insurance": bets.insurance,
    "side-bets": bets.side_bets,
    "own-rules": own_rules.own_rules,
    "bets": bets.bets,
    "signals": table.hand_signals,
    "paying": table.paying,
    "buy-ins": table.buy_ins,
    "supervisor": table.supervisor,
    "keys": _keys,
    "mend": mending.mending,
}


class PageTurning:
    """The task of reading one page."""

    entries = 1

    def __init__(self, page: ChapterPage, *, first: bool) -> None:
        self.wants_undo, self.went_back = not first, False
        self.verdict: Verdict | None = None
        back = () if first else (PromptKey(UNDO, _("Back"), MINUS),)
        prompt = Prompt(_("Press Enter to go on"), actions=(d.enter_button(_("Next")), *back))
        self._view = TaskView(screen_of(page.felt, prompt), Advice(page.heading, page.lines), page.stacks)

    def press(self, key: str) -> Sound:
        if key == ESCAPE:
            raise Stop
        if key not in (ENTER, UNDO):
            raise d.unexpected(self._view.screen.prompt)
        self.went_back, self.verdict = key == UNDO, Verdict(True, "", self._view)
        return "undone" if self.went_back else "accepted"

    def view(self) -> TaskView:
        return self._view


def chapter(room: Classroom, topic: Topic) -> Course:
    assert topic.chapter is not None
    first_reading, drill = list(_PAGES[topic.name](room)), steps_of(topic, room)[1]

    def steps(answers: Sequence[Answer]) -> Iterator[CourseStep]:
        pages, at = first_reading, 0
        while at < len(pages):
            page = pages[at]
            place = wording.out_of(at + 1, len(pages))
            if isinstance(page, TitledTask):
                place, page = f"{page.title} · {place}", page.task
            task = PageTurning(page, first=not at) if isinstance(page, ChapterPage) else page
            yield CourseStep(task, place, at / len(pages))
            if isinstance(task, PageTurning) and task.went_back:
                pages = list(_PAGES[topic.name](room))  # a task is done only once
                at = max(index for index in range(at) if isinstance(pages[index], ChapterPage))
            else:
                at += 1

    def summary(attempt: Attempt, seconds: float) -> Advice:
        lines = (_("Now practise it, with no clock."), _("F3 shows this table's rules at any time."))
        return Advice(_("Chapter complete"), lines, "pay")

    onward = Onward(ENTER, _("Practise"), drill.name)
    return Course("lesson", _(topic.title), room.terms, steps, summary, topic.chapter, lambda attempt: onward)
