"""The check of a whole pack, shown in any order. A wrong reading shows as a card that comes twice."""

from collections import Counter
from typing import Literal, NamedTuple

from tablemgr import cards
from tablemgr.cards import PACK, Card
from tablemgr.i18n import _

_MOST_DECLINED = 2  # of a pack: about the one card in twenty that the models are allowed


class PackVerdict(NamedTuple):
    tone: Literal["pay", "warning", "take"]
    text: str


def _listed(some: list[Card]) -> str:
    return " ".join(map(cards.label, some))


class PackCheck:
    def __init__(self) -> None:
        self.read: Counter[Card] = Counter()
        self.declined = 0

    def add(self, card: Card | None) -> None:
        """Counts a card that was read, or with None declined."""
        if card is None:
            self.declined += 1
        else:
            self.read[card] += 1

    @property
    def shown(self) -> int:
        return self.read.total() + self.declined

    def verdict(self) -> PackVerdict:
        """How it did, if the whole pack has now been shown."""
        unread = [card for card in PACK if not self.read[card]]
        if twice := [card for card in PACK if self.read[card] > 1]:
            text = _(
                "Read more than once: {cards}. Unless you showed a card twice, the camera read one wrongly: "
                "do not use it with this pack."
            )
            return PackVerdict("take", text.format(cards=_listed(twice)))
        if (missed := len(PACK) - self.shown) > 0:
            text = _(
                "Cards that it did not notice: {count}. Hold each card still inside the frame, and take it "
                "right out before the next."
            )
            return PackVerdict("take", text.format(count=missed))
        if any(all(Card(rank + suit) in unread for suit in cards.SUITS) for rank in "JQK"):
            text = _("None was read twice, but a whole rank was declined. Check the pack's letters.")
            return PackVerdict("warning", text)
        if self.declined > _MOST_DECLINED:
            text = _(
                "None was read twice, but too many were declined. Add light, or bring the camera nearer."
            )
            return PackVerdict("warning", text)
        return PackVerdict(
            "pay", _("The camera did well with this pack. A trial at the table will show more.")
        )
