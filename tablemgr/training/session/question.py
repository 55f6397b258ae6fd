"""A question with one right answer, and the task of answering it."""

from msgspec.structs import replace

from tablemgr.games import dialogue as d
from tablemgr.games.base import Round
from tablemgr.games.commands import AnyCommand, Spot
from tablemgr.games.prompt import ESCAPE, UNDO, Prompt, PromptKey
from tablemgr.games.state import Wager
from tablemgr.games.view import FeltView
from tablemgr.i18n import _
from tablemgr.money import MINUS, Cut
from tablemgr.play.screen import Sound
from tablemgr.records import Record
from tablemgr.training.session.forms import AnswerForm, Reply
from tablemgr.training.session.tasks import Advice, Task, TaskView, Verdict, screen_of


class Question(Record, frozen=True):
    text: str
    form: AnswerForm
    answer: Reply
    working: tuple[str, ...]
    felt: FeltView
    state: Round
    """The round as the engine has it, which is where the answer came from."""
    about: Spot | Wager | AnyCommand | None = None
    story: tuple[str, ...] = ()
    """What has just happened at the table."""
    revealed: FeltView | None = None
    """The felt to show with the working."""
    stacks: Cut = ()
    right_stacks: Cut = ()
    waits_for_enter: bool = False
    entries: int = 1
    """How many times its skill's standard time it is given."""


class Answering:
    def __init__(self, question: Question) -> None:
        self.question, self.entries = question, question.entries
        self.verdict: Verdict | None = None
        self._line: tuple[str, ...] = ()

    @property
    def wants_undo(self) -> bool:
        return bool(self._line)

    def press(self, key: str) -> Sound:
        if key in (UNDO, ESCAPE):
            self._line = self._line[:-1] if key == UNDO else ()
            return "undone"
        outcome = self._run((*self._line, key))
        if isinstance(outcome, Prompt):
            self._line += (key,)
        else:
            self.verdict = self._mark(outcome)
        return "accepted"

    def _run(self, line: tuple[str, ...]) -> Prompt | Reply:
        return d.run(self.question.form.ask(self.question.text), line)

    def _mark(self, reply: Reply) -> Verdict:
        question = self.question
        right, answer = reply == question.answer, question.form.words(question.answer)
        heading = answer if right else _("The answer: {answer}").format(answer=answer)
        words = question.form.words(reply)
        given = () if right else (_("You answered: {reply}").format(reply=words),)
        view = TaskView(
            screen_of(question.revealed or question.felt),
            Advice(heading, (*given, *question.working), "pay" if right else "active"),
            question.right_stacks or question.stacks,
        )
        return Verdict(
            right, answer, view, question.waits_for_enter, question.text, words, str(question.answer)
        )

    def view(self) -> TaskView:
        question, prompt = self.question, self._run(self._line)
        assert isinstance(prompt, Prompt)
        if self._line:
            prompt = replace(prompt, actions=(*prompt.actions, PromptKey(UNDO, _("Back"), MINUS)))
        return TaskView(
            screen_of(question.felt, prompt),
            Advice(lines=question.story),
            question.stacks or question.form.stacks(self._line),
            question.form.tray(),
        )


def as_task(asked: Question | Task) -> Task:
    return Answering(asked) if isinstance(asked, Question) else asked
