"""What has left the shoe since it was shuffled, so that a card it cannot hold is noticed."""

from collections.abc import Iterable

from msgspec import field

from tablemgr import cards
from tablemgr.cards import FACE_DOWN, TEN_VALUE, Card
from tablemgr.errors import Refusal
from tablemgr.i18n import _, ngettext
from tablemgr.records import Record

SUIT_RULE = "suit"
SHOE_RULE = "shoe"


def _spellings(card: Card) -> tuple[tuple[Card, ...], int]:
    """The spellings that are certainly such a card, and how many such cards a pack has."""
    rank, suit = cards.rank(card), cards.suit(card)
    ranks = ("10", "J", "Q", "K", "X") if rank == TEN_VALUE else (rank,)
    suits = (suit,) if suit else ("", *cards.SUITS)
    in_pack = (4 if rank == TEN_VALUE else 1) * (1 if suit else 4)
    return tuple(Card(r + s) for r in ranks for s in suits), in_pack


def _groups(card: Card) -> list[Card]:
    """The groups that a card counts in: a king of hearts is also a king, a ten-value heart and so on."""
    ranks = [cards.rank(card), TEN_VALUE] if cards.value(card) == 10 else [cards.rank(card)]
    return list(dict.fromkeys(Card(rank + suit) for rank in ranks for suit in (cards.suit(card), "")))


_LIMITS: dict[Card, list[tuple[Card, tuple[Card, ...], int]]] = {
    card: [(kind, *_spellings(kind)) for kind in _groups(card)]
    for card in (Card(rank + suit) for rank in (*cards.RANKS, TEN_VALUE) for suit in ("", *cards.SUITS))
} | {FACE_DOWN: []}


class Shoe(Record, frozen=True):
    decks: int
    number: int = 1
    drawn: dict[Card, int] = field(default_factory=dict)

    @property
    def left(self) -> int:
        return 52 * self.decks - sum(self.drawn.values())

    def check(self, card: Card) -> None:
        if self.left <= 0:
            raise Refusal(_("No card is left since the last shuffle"), SHOE_RULE, waivable=True)
        for kind, spellings, in_pack in _LIMITS[card]:
            most = in_pack * self.decks
            if sum(filter(None, map(self.drawn.get, spellings))) >= most:
                name = _("ten-value card") if kind == TEN_VALUE else cards.label(kind)
                message = ngettext(
                    "There cannot be another {card}: the only one has been dealt since the last shuffle",
                    "There cannot be another {card}: all {count} have been dealt since the last shuffle",
                    most,
                )
                raise Refusal(message.format(card=name, count=most), SHOE_RULE, waivable=True)

    def draw(self, card: Card, waive: tuple[str, ...] = ()) -> "Shoe":
        if SHOE_RULE not in waive:
            self.check(card)
        return Shoe(self.decks, self.number, {**self.drawn, card: self.drawn.get(card, 0) + 1})

    def shuffled(self, on_table: Iterable[Card] = ()) -> "Shoe":
        shoe = Shoe(self.decks, self.number + 1)
        for card in on_table:
            shoe = shoe.draw(card, (SHOE_RULE,))
        return shoe
