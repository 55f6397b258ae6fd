"""What a trainee is set, what the screen shows meanwhile, and how it went."""

from typing import Protocol

from tablemgr.cards import Card
from tablemgr.games import dialogue as d
from tablemgr.games.prompt import ENTER, Prompt
from tablemgr.games.view import FeltView, PayList, Tone
from tablemgr.money import Cents, Cut
from tablemgr.play.screen import Screen, Sound
from tablemgr.records import Record


class Advice(Record, frozen=True):
    """What the instructor says, beside the felt."""

    heading: str = ""
    lines: tuple[str, ...] = ()
    tone: Tone = "plain"
    card: Card | None = None
    """Just out of the shoe, to be keyed."""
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
    """To point out, in a lesson."""


class Verdict(Record, frozen=True):
    right: bool
    headline: str
    """The right answer, or how the task went."""
    page: TaskView
    """The table with nothing hidden, and the working."""
    lingers: bool = False
    """It is worth looking at even when right."""
    asked: str = ""


class Task(Protocol):
    @property
    def verdict(self) -> Verdict | None:
        """None until the task is done."""

    @property
    def entries(self) -> int:
        """The standard time is for each of these."""

    @property
    def wants_undo(self) -> bool:
        """Otherwise that key asks to stop."""

    def press(self, key: str) -> Sound:
        """Raises `Refusal` or `Unreadable` at a key that it has no use for."""

    def page(self) -> TaskView: ...


class Stop(Exception):
    """The trainee asked to stop, from inside a task."""


def still(felt: FeltView, prompt: Prompt | None = None, pays: PayList | None = None) -> Screen:
    return Screen(felt, pays or PayList(), prompt or Prompt(""))


class Briefing:
    """Something to read before the clock starts."""

    entries, wants_undo = 1, False

    def __init__(self, felt: FeltView, advice: Advice, text: str, button: str) -> None:
        self._page = TaskView(still(felt, Prompt(text, actions=(d.enter_button(button),))), advice)
        self.verdict: Verdict | None = None

    def press(self, key: str) -> Sound:
        if key != ENTER:
            raise d.unexpected(self._page.screen.prompt)
        self.verdict = Verdict(True, "", self._page)
        return "accepted"

    def page(self) -> TaskView:
        return self._page
