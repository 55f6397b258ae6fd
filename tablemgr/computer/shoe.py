"""A shoe that the product shuffles and deals itself."""

from collections.abc import Iterable
from random import Random

from tablemgr.cards import PACK, Card, rank

# The cut card goes in a quarter of the way from the back.
_BEHIND_CUT_CARD = 0.25


class ShuffledShoe:
    def __init__(self, random: Random, decks: int) -> None:
        self._random, self.decks = random, decks
        self.shuffle()

    def __len__(self) -> int:
        return len(self._cards)

    def shuffle(self, on_table: Iterable[Card] = ()) -> None:
        self._cards = list(PACK * self.decks)
        for card in on_table:
            self._cards.remove(card)
        self._random.shuffle(self._cards)

    @property
    def before_cut_card(self) -> float:
        return len(PACK) * self.decks * (1 - _BEHIND_CUT_CARD)

    @property
    def past_cut_card(self) -> bool:
        return len(PACK) * self.decks - len(self._cards) > self.before_cut_card

    def draw(self) -> Card:
        return self._cards.pop()

    def exchange(self, drawn: Card, wanted: str) -> Card:
        """A card of the wanted rank, whose place the drawn one takes. With none left, the drawn one."""
        for index, card in enumerate(self._cards):
            if rank(card) == wanted:
                self._cards[index] = drawn
                return card
        return drawn
