"""What the table screen shows at one moment, and the response to a key."""

from typing import Literal, TypeAlias

from tablemgr.games.prompt import KeyHelp, Prompt, PromptKey
from tablemgr.games.read_back import Phrase
from tablemgr.games.view import FeltView, PayList
from tablemgr.records import Record

Sound: TypeAlias = Literal[
    "accepted",
    "refused",
    "next-hand",
    "blackjack",
    "bust",
    "settled",
    "undone",
    "quick-stake",
    "warning",
    "people",
]


class Screen(Record, frozen=True):
    felt: FeltView
    pays: PayList
    prompt: Prompt
    facts: tuple[str, ...] = ()
    """For the top bar: `€10 – €500`, `Bonus up to €20`, `Shoe 3`, `Round 128`."""
    last_entry: str = ""
    """`Box 4, hand 1 stands on 20`, or `Undone: …`."""
    refusal: str = ""
    """Why the last key was refused. It stands until the next key."""
    offer: PromptKey | None = None
    """The button beside a refusal that can be recorded anyway."""
    key_help: KeyHelp = ()


class Response(Record, frozen=True):
    sound: Sound
    request: object = None
    """What a menu item asks of the screen that supplied it, such as a name or a supervisor's PIN."""
    warning: str = ""
    """What a mend did beyond what was asked: keys dropped, or results moved."""
    read_back: tuple[Phrase, ...] = ()
    """What the key recorded, to be spoken and shown. The school's drills leave it out."""
