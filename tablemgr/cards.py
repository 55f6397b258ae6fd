"""Playing cards. A card is its own short text (`K`, `10h`, `X`, `?`), so stored rounds stay readable."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import NewType

from tablemgr.errors import Unreadable
from tablemgr.i18n import _, pgettext
from tablemgr.money import quoted

Card = NewType("Card", str)

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("c", "d", "h", "s")
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
TEN_VALUE = Card("X")  # a ten, jack, queen or king whose rank was not keyed
FACE_DOWN = Card("?")
PACK = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
SPELLED_OUT = ContextVar("cards spelled out", default=False)

_PIPS = {rank: min(index + 1, 10) for index, rank in enumerate(RANKS)} | {"X": 10}
_PARTS = {Card(rank + suit): (rank, suit) for rank in _PIPS for suit in ("", *SUITS)} | {FACE_DOWN: ("?", "")}
_VALUES = {card: _PIPS.get(rank, 0) for card, (rank, _suit) in _PARTS.items()}
_SPELLINGS = {card.lower(): card for card in _PARTS}
# Phones and word processors add a variation selector after a suit sign.
_SIGNS_TO_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")


def read_card(text: str) -> Card:
    spelling = text.lower().translate(_SIGNS_TO_LETTERS)
    if spelling.startswith("t"):
        spelling = "10" + spelling[1:]
    if spelling not in _SPELLINGS:
        raise Unreadable(
            _("{text} is not a card: write A, 2 to 10, J, Q or K, then c, d, h or s for a suit").format(
                text=quoted(text)
            )
        )
    return _SPELLINGS[spelling]


def rank(card: Card) -> str:
    return _PARTS[card][0]


def suit(card: Card) -> str:
    """`c`, `d`, `h` or `s`; empty if it was not keyed."""
    return _PARTS[card][1]


def is_exact(card: Card) -> bool:
    """Whether both its rank and its suit are known."""
    return bool(suit(card)) and rank(card) != TEN_VALUE


def is_red(card: Card) -> bool:
    return suit(card) in ("d", "h")


def value(card: Card) -> int:
    """An ace is 1, a court card 10, and a face-down card 0."""
    return _VALUES[card]


def could_be(keyed: Card, exact: Card) -> bool:
    """Whether a card as keyed, perhaps without its suit or its exact rank, fits the exact one."""
    ranks = (rank(exact), TEN_VALUE) if value(exact) == 10 else (rank(exact),)
    return rank(keyed) in ranks and suit(keyed) in ("", suit(exact))


def face(card: Card) -> str:
    """The rank as people read it, where a ten-value card is a 10."""
    return "10" if rank(card) == TEN_VALUE else rank(card)


@contextmanager
def in_words() -> Iterator[None]:
    """Within it, every text spells its cards out, for a reader who does not know the felt's signs."""
    token = SPELLED_OUT.set(True)
    try:
        yield
    finally:
        SPELLED_OUT.reset(token)


def _spelled(card: Card) -> str:
    if card == FACE_DOWN:
        return _("a face-down card")
    suits = {
        "c": _("{rank} of clubs"),
        "d": _("{rank} of diamonds"),
        "h": _("{rank} of hearts"),
        "s": _("{rank} of spades"),
    }
    return suits.get(suit(card), "{rank}").format(rank=name(card))


def label(card: Card) -> str:
    if SPELLED_OUT.get():
        return _spelled(card)
    return face(card) + SUIT_SIGNS.get(suit(card), "")


def name(card: Card) -> str:
    """The rank in a sentence: `ace`, `king`, `7`."""
    names = {"A": _("ace"), "J": _("jack"), "Q": _("queen"), "K": _("king"), "X": _("ten-value card")}
    if SPELLED_OUT.get():
        numbers = pgettext("cards", "two three four five six seven eight nine ten").split()
        names |= dict(zip(RANKS[1:10], numbers, strict=True), X=numbers[-1])
    return names.get(rank(card), rank(card))


def count(cards: Iterable[Card], start: int = 0) -> tuple[int, bool]:
    """The best total of the cards on top of `start`, and whether it is soft (counts an ace as 11)."""
    values = [_VALUES[card] for card in cards]
    total = start + sum(values)
    return (total + 10, True) if total <= 11 and 1 in values else (total, False)


@lru_cache(maxsize=1024)
def is_blackjack(two: tuple[Card, ...]) -> bool:
    return len(two) == 2 and count(two)[0] == 21
