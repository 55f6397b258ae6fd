"""The pieces from which a game says what its keys mean.

A dialogue is a generator: it yields a prompt, is sent a key, and so on until it returns an action. It raises
`Refusal` at a key that it has no use for. The keypad runs it afresh over the whole line at every key, so it
must have no side effects; in return, taking a key back needs no code of its own.
"""

from collections.abc import Callable, Generator, Sequence
from typing import TypeAlias, TypeVar

from msgspec.structs import replace

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.errors import Refusal
from tablemgr.games.commands import Acknowledge, AnyCommand, Script
from tablemgr.games.prompt import DIGITS, DOT, ENTER, PLUS, SLASH, Prompt, PromptKey
from tablemgr.games.read_keys import card_read
from tablemgr.games.state import AwayBettor
from tablemgr.games.taps import tapped_bettor
from tablemgr.games.view import Names
from tablemgr.i18n import _, labelled
from tablemgr.money import USUAL_CHIPS, Cents, as_typed, read_amount
from tablemgr.records import Record

T = TypeVar("T")


class Play(Record, frozen=True):
    commands: Script
    warning: str = ""
    """Something that they do which the dealer may not have meant."""
    then: object = None
    """What to ask of the screen once they are recorded, as in a `Request`."""


class Mend(Record, frozen=True):
    """Puts `commands` in place of `removes` commands of the round's script, from `index`."""

    index: int
    removes: int
    commands: Script
    reroute: bool = False
    """Later keys go where the rules now send them, rather than staying with their hands."""
    was: Script = ()
    """For the exception, where the commands override others that stay in the script: those others."""
    exact_cards: tuple[tuple[int, Card], ...] = ()
    """Cards that now need their rank and suit, each by its index among the later commands."""


class Request(Record, frozen=True):
    """An action that the screen carries out, such as asking for a name. The round does not change."""

    what: object
    """None only ends the line."""


class NameBettor(Record, frozen=True):
    bettor: str
    box: int
    position: int


Action: TypeAlias = Play | Mend | Request
Asking: TypeAlias = Generator[Prompt, str, T]
Dialogue: TypeAlias = Asking[Action]


class Context(Record, frozen=True):
    names: Names
    new_bettor: Callable[[], str]
    suits: bool = False
    """The house wants every card's rank and suit."""
    confirms_touch: bool = False
    """At a live table, a card brushed on the screen must not turn the next card keyed into a mend."""
    chips: tuple[Cents, ...] = USUAL_CHIPS
    away: Callable[[], Sequence[AwayBettor]] = tuple
    last_movement: Callable[[], str] = str
    """In words, the latest buy-in, tip, colour-up or leaving. Empty if there is none to take back."""


class MenuItem(Record, frozen=True):
    key: str
    label: str
    dialogue: Callable[[], Dialogue]
    enabled: bool = True


def play(*commands: AnyCommand) -> Play:
    return Play(commands)


def at_once(action: T) -> Asking[T]:
    """A dialogue that asks nothing."""
    yield from ()
    return action


def run(asking: Asking[T], line: Sequence[str]) -> Prompt | T:
    """The prompt to which a line of keys leads, or else its answer."""
    try:
        prompt = next(asking)
        for key in line:
            prompt = asking.send(key)
    except StopIteration as end:
        value: T = end.value
        return value
    return prompt


def unexpected(prompt: Prompt) -> Refusal:
    return Refusal(_("That key does nothing here. {hint}").format(hint=prompt.hint or prompt.text), "key")


def enter_button(label: str) -> PromptKey:
    return PromptKey(ENTER, label, _("Enter"))


def face_down_button() -> PromptKey:
    return PromptKey(SLASH, _("Face down"), SLASH)


_KEYED_RANKS = dict(zip(DIGITS, (*cards.RANKS[:9], cards.TEN_VALUE), strict=True)) | {
    "A": "A", "T": "10", "J": "J", "Q": "Q", "K": "K",
}  # fmt: skip
CARD_PAD = tuple(
    PromptKey(key, label, key, style="card")
    for key, label in zip((*DIGITS, *"JQK"), cards.RANKS, strict=True)
)
_DIGIT_KEYS = tuple(PromptKey(key, key, style="digit") for key in DIGITS)
AMOUNT_PAD = (*_DIGIT_KEYS, PromptKey(DOT, DOT, style="digit"))
# The point keeps its place, greyed, so that the digits do not move between a box and its amount.
DIGIT_PAD = (*_DIGIT_KEYS, PromptKey("point", DOT, enabled=False, style="digit"))
_SUIT_PAD = tuple(
    PromptKey(key, sign, key, style="card")
    for key, sign in zip("1234", cards.SUIT_SIGNS.values(), strict=True)
)
_TEN_RANKS = {"0": "10", "1": "J", "2": "Q", "3": "K"}
_TENS_PAD = tuple(PromptKey(key, rank, key, style="card") for key, rank in _TEN_RANKS.items())


def is_card(key: str) -> bool:
    return key in _KEYED_RANKS or card_read(key) is not None


def card_of(key: str) -> Card:
    """As much of a card as its first key gives. A reader's key may give all of it."""
    read = card_read(key)
    return read[0] if read else Card(_KEYED_RANKS[key])


def key_of(card: Card) -> str:
    """The keypad's first key for a card."""
    return str(cards.value(card) % 10)


def finish_card(key: str, context: Context, *, rank: bool = False, suit: bool = False) -> Asking[Card]:
    """The card that a key begins. A second key gives its exact rank or its suit, where they matter."""
    return complete_card(card_of(key), rank=rank or context.suits, suit=suit or context.suits)


def complete_card(given: Card, *, rank: bool, suit: bool, whose: str = "") -> Asking[Card]:
    """Asks for as much of a card's exact rank and suit as is wanted and not given."""

    def titled(question: str) -> str:
        return labelled(whose, question) if whose else question

    keyed = cards.rank(given)
    if keyed == cards.TEN_VALUE and rank:
        prompt = Prompt(
            titled(_("Which ten-value card?")),
            hint=_("0 is a 10, 1 a jack, 2 a queen, 3 a king"),
            pad=_TENS_PAD,
        )
        key = yield prompt
        if key not in (*_TEN_RANKS, *"TJQK"):
            raise unexpected(prompt)
        keyed = _TEN_RANKS.get(key) or _KEYED_RANKS[key]
    if cards.suit(given) or not suit:
        return Card(keyed + cards.suit(given))
    prompt = Prompt(
        titled(_("Which suit?")), line=cards.face(Card(keyed)), hint="1 ♣   2 ♦   3 ♥   4 ♠", pad=_SUIT_PAD
    )
    key = yield prompt
    suits = dict(zip("1234CDHS", cards.SUITS * 2, strict=True))
    if key not in suits:
        raise unexpected(prompt)
    return Card(keyed + suits[key])


def ask_card(text: str, context: Context, *, rank: bool = False, suit: bool = False) -> Asking[Card]:
    prompt = Prompt(text, pad=CARD_PAD)
    key = yield prompt
    if not is_card(key):
        raise unexpected(prompt)
    return (yield from finish_card(key, context, rank=rank, suit=suit))


def acknowledge(what: str, actions: tuple[PromptKey, ...]) -> Dialogue:
    """A dialogue that waits for the Enter after a hand that ended by itself."""
    pad = tuple(replace(button, enabled=False) for button in CARD_PAD)
    if (yield Prompt(_("{what}: Enter").format(what=what), pad=pad, actions=actions)) != ENTER:
        raise Refusal(_("{what}: press Enter first").format(what=what), "key")
    return play(Acknowledge())


def ask_digits(prompt: Prompt, ends: Sequence[str] = (ENTER,)) -> Asking[tuple[str, str]]:
    """Asks for an amount, and returns the text typed and the key that ended it."""
    typed = ""
    while True:
        key = yield replace(prompt, line=as_typed(typed), pad=AMOUNT_PAD)
        if key in ends:
            return typed, key
        if key not in DIGITS and (key != DOT or DOT in typed):
            raise unexpected(prompt)
        if len(typed.partition(DOT)[2]) == 2:
            raise Refusal(_("An amount has at most two decimals"), "key")
        typed += key
        amount_of(typed)  # refuses an amount that has grown too large


def amount_of(typed: str) -> Cents:
    if not typed:
        raise Refusal(_("Key the amount first"), "key")
    return read_amount(f"0{typed}".removesuffix(DOT))


def ask_amount(text: str, hint: str = "") -> Asking[Cents]:
    typed, _key = yield from ask_digits(Prompt(text, hint=hint, actions=(enter_button(_("Record")),)))
    return amount_of(typed)


def choose(text: str, options: Sequence[tuple[str, str, T]], hint: str = "") -> Asking[T]:
    """Asks for one of some (key, label, value) options, and returns its value. Enter never answers."""
    prompt = Prompt(
        text, hint=hint, choices=tuple(PromptKey(key, label, key) for key, label, _value in options)
    )
    key = yield prompt
    for option in options:
        if option[0] == key:
            return option[2]
    raise unexpected(prompt)


def confirm(question: str, label: str, value: T) -> Asking[T]:
    """Asks a question that + answers with `value`. Going back is the only no."""
    return choose(question, [(PLUS, label, value)], _("+ for yes, − for no"))


def choose_box(text: str, options: Sequence[tuple[str, str, T]]) -> Asking[tuple[T, int]]:
    """Asks for a box, by its key or by a touch on the felt. With it comes the position touched, or 0."""
    asking = choose(text, options)
    key = yield next(asking)
    box, position = tapped_bettor(key) or (0, 0)
    return answer(asking, str(box % 10) if box else key), position


def answer(asking: Asking[T], key: str) -> T:
    """Sends the last key to a question that is already showing, and returns its answer."""
    try:
        raise unexpected(asking.send(key))
    except StopIteration as end:
        value: T = end.value
        return value


PAGE, NEXT_PAGE = 9, "0"


def choose_from(text: str, options: Sequence[tuple[str, T]]) -> Asking[T]:
    """One of any number of (label, value) options, numbered nine to a page."""
    if not options:
        raise Refusal(_("There is nothing to choose from"), "key")
    start = 0
    while True:
        page: list[tuple[str, str, int | None]] = [
            (key, options[index][0], index)
            for key, index in zip(DIGITS[:PAGE], range(start, len(options)), strict=False)
        ]
        if len(options) > PAGE:
            page.append((NEXT_PAGE, _("More…"), None))
        if (index := (yield from choose(text, page))) is not None:
            return options[index][1]
        start = start + PAGE if start + PAGE < len(options) else 0


def _caption(key: str) -> str:
    return "↵" if key == ENTER else key


def menu(text: str, items: Sequence[MenuItem]) -> Dialogue:
    items = sorted(items, key=lambda item: (item.key == ENTER, (*DIGITS, item.key).index(item.key)))
    prompt = Prompt(
        text,
        hint=_("Key a number, or − to go back"),
        choices=tuple(PromptKey(item.key, item.label, _caption(item.key), item.enabled) for item in items),
    )
    key = yield prompt
    for item in items:
        if item.key == key and item.enabled:
            return (yield from item.dialogue())
    raise unexpected(prompt)
