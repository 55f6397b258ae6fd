"""What a trainee is set, what the screen shows meanwhile, and how it went."""

from typing import Protocol

from tablemgr.cards import Card
from tablemgr.games import dialogue as d
from tablemgr.games.prompt import ENTER, Prompt
from tablemgr.games.view import FeltView, PayList, Tone
from tablemgr.money import Cents, Cut
from tablemgr.play.screen import Screen, Sound
from tablemgr.records import Record
from tablemgr.training.session.key_help import SCHOOL_KEYS


class Advice(Record, frozen=True):
    """What the instructor says, beside the felt."""

    heading: str = ""
    lines: tuple[str, ...] = ()
    tone: Tone = "plain"
    card: Card | None = None
    """A card just out of the shoe, to be keyed."""
    keys: tuple[str, ...] = ()
    """The names of the keys to press, where the trainee is told."""


class TaskView(Record, frozen=True):
    screen: Screen
    advice: Advice
    stacks: Cut = ()
    """Chips on the cloth."""
    tray: tuple[tuple[str, Cents], ...] = ()
    """Each chip that can be taken, and its key."""
    next_key: str = ""
    """The key to point out, in a lesson."""


class Verdict(Record, frozen=True):
    right: bool
    headline: str
    """The right answer, or how the task went."""
    view: TaskView
    """The table with nothing hidden, and the working."""
    waits_for_enter: bool = False
    """Even when right, since there is something to look at."""
    asked: str = ""
    given: str = ""
    """The trainee's reply, in words."""
    expected: str = ""
    """The right reply, the same in every language."""


class Task(Protocol):
    @property
    def verdict(self) -> Verdict | None:
        """None until the task is done."""

    @property
    def entries(self) -> int:
        """How many entries it takes. The standard time is for each."""

    @property
    def wants_undo(self) -> bool:
        """Whether it has a use for the undo key, which otherwise asks to stop."""

    def press(self, key: str) -> Sound:
        """Raises `Refusal` or `Unreadable` at a key that it has no use for."""

    def view(self) -> TaskView: ...


class Stop(Exception):
    """The trainee asked to stop, from inside a task."""


def screen_of(felt: FeltView, prompt: Prompt | None = None, pays: PayList | None = None) -> Screen:
    return Screen(felt, pays or PayList(), prompt or Prompt(""), key_help=SCHOOL_KEYS)


class Briefing:
    """Something to read before the clock starts."""

    entries, wants_undo = 1, False

    def __init__(self, felt: FeltView, advice: Advice, text: str, button: str) -> None:
        self._view = TaskView(screen_of(felt, Prompt(text, actions=(d.enter_button(button),))), advice)
        self.verdict: Verdict | None = None

    def press(self, key: str) -> Sound:
        if key != ENTER:
            raise d.unexpected(self._view.screen.prompt)
        self.verdict = Verdict(True, "", self._view)
        return "accepted"

    def view(self) -> TaskView:
        return self._view
